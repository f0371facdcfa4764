"""How cards and the `next` key move a round through its steps."""

from controller import words
from controller.games.errata import ONE_HOLD_A_CARD, SHOWDOWN_STANDS
from controller.games.layout import BURN
from controller.poker.cards import UNREAD, Card
from controller.table.chips import stakes
from controller.table.holds import rejudge_duplicates, report
from controller.table.inputs import Draw, Press
from controller.table.round import Arrival, Entry, Incident, Progress, Read, Round
from controller.table.script import play
from controller.table.state import Refusal, Table
from controller.table.steps.kind import Turn, enter, kind_now


def begin(table: Table, round: Round) -> None:
    """Lock the opening wagers and start on the first step."""
    table.open_round = round
    round.bets.seats = round.script.seats or stakes.seats_to_deal(table)
    stakes.lock(table, table.setup.opening_spots)
    stakes.find_returned(table)
    stakes.judge_locked(table, table.setup.opening_spots)
    enter(table, Turn(table.game.steps[0], round.bets.seats))


def draw(table: Table, draw: Draw) -> None:
    play(table, draw, take_card)
    round = table.round
    round.script.arrivals.append(Arrival(draw.ms, draw.card, round.reads[-1].went))


def take_card(table: Table, draw: Draw, entry: Entry) -> None:
    progress, card, kind = table.round.progress, draw.card, kind_now(table)
    if entry.burned:
        kind.before_burn(table, draw.ms)
        read = Read(entry.id, card, "burn")
    elif not entry.entered and (claimed := kind.claim(table, entry, card)):
        progress.reads.append(claimed)
        return
    elif entry.aside:
        read = Read(entry.id, card, "extra")
    else:
        step = progress.step
        kind.before_card(table, draw.ms)
        read = _place(progress, entry, card)._replace(ended_step=progress.step is not step)
    progress.reads.append(read)
    _judge(table, read, parted=entry.burned and table.game.mends(ONE_HOLD_A_CARD))
    kind_now(table).after_card(table)


def press_next(table: Table, press: Press, entry: Entry) -> None:
    if table.round.at_showdown:
        return  # a ruling has brought the showdown forward, and this press has nothing left to end
    # Once the cards have been shown a bet can't be changed, so it locks, as it would by a card.
    kind, shown = kind_now(table), table.round.script.shown and table.game.mends(SHOWDOWN_STANDS)
    if why := kind.card_due(table) if shown else kind.why_not_next(table):
        raise Refusal(why)
    kind.end(table, None)


def report_duplicate(table: Table, read: Read) -> None:
    number = table.round.reads.index(read) + 1
    report(table, Incident("duplicate_card", "twice", {"number": number}, cause=read.entry))
    rejudge_duplicates(table.round)


def _place(progress: Progress, entry: Entry, card: Card) -> Read:
    if not progress.due:
        return Read(entry.id, card, "extra")
    place = progress.due.pop(0)
    if place.hand == BURN:
        return Read(entry.id, card, "burn")
    progress.cards[place] = card
    return Read(entry.id, card, "dealt", place)


def _judge(table: Table, read: Read, *, parted: bool) -> None:
    """Raise whatever is irregular about the latest card. `parted` is from any twin, by a ruling."""
    reads = table.round.reads
    facts: dict[str, object] = {"number": len(reads)}
    if read.use == "extra":
        report(table, Incident("extra_card", "none_due", facts, cause=read.entry))
    if read.card == UNREAD and read.place:
        seat = read.place.hand if isinstance(read.place.hand, int) else None
        facts["place"] = words.place_name(read.place)
        report(table, Incident("unread_card", "dealt", facts, seat, cause=read.entry))
    elif read.card == UNREAD:
        report(table, Incident("unread_card", "aside", facts, cause=read.entry))
    elif not parted and [each.card for each in reads].count(read.card) > 1:
        report_duplicate(table, read)
