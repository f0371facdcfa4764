"""Opening and closing rounds, and what happens between them."""

from controller import words
from controller.games.errata import VOID_NEEDS_ROUND
from controller.games.summary import round_summary
from controller.table import dealing, deck, outages
from controller.table.chips import assuming, paying, watch
from controller.table.chips.collected import collected, uncollected
from controller.table.chips.felt import Felt
from controller.table.chips.stakes import closed_wagers, seats_to_deal
from controller.table.day import players
from controller.table.events import ClosedEvent, DealtRound, Flag, staff
from controller.table.holds import dealer_can_mend, describe, holds, report
from controller.table.inputs import Close, Configure, Draw, Input, Press, SignIn, SignOut, Void
from controller.table.meters import books
from controller.table.results import returned
from controller.table.round import Incident, Round, Script
from controller.table.state import Gap, Refusal, Table
from controller.table.values import Spot

QUIET_MS = 10_000  # how long a stray card casts doubt, and how long a void waits for the last one
MOST_INHERITED = 1_000  # cards, and incidents: more than the daemon lets a round have


def draw_in_betting(table: Table, draw: Draw) -> None:
    if table.void_until is not None:
        table.void_until = table.now + QUIET_MS
        _set_aside(table, "after_void")
    elif not seats_to_deal(table):
        _set_aside(table, "no_ante")
    else:
        _open(table, draw)
        dealing.draw(table, draw)


def clear_strays(table: Table, input: Input) -> None:
    table.strays, table.last_stray, table.void_until = 0, None, None
    table.give_back = {}
    table.deck.clear_count()


def why_not_close(table: Table) -> str | None:
    round = table.round
    if holding := holds(table):
        return words.NOT_PUT_RIGHT if dealer_can_mend(holding) else words.HELD
    for question in (questions := round.showdown.questions).values():
        seats = [seat for seat in questions if questions[seat] == question]
        return words.UNANSWERED[question].format(seats=words.seats_name(seats))
    return None if round.is_settled else words.RESULT_MISSING


def close_by_key(table: Table, press: Press) -> None:
    if why := why_not_close(table):
        raise Refusal(why)
    if _close(table):
        clear_strays(table, press)


def close_by_card(table: Table, close: Close) -> None:
    if not why_not_close(table):
        _close(table)


def void(table: Table, ruling: Void) -> None:
    table.doubt, table.deck.count = None, None
    if table.open_round:
        table.give_back = collected(table)
        _finish(table, void=True)
    elif table.game.mends(VOID_NEEDS_ROUND):
        clear_strays(table, ruling)
        return
    table.felt.forget_keying()
    table.void_until = table.now + QUIET_MS


def hand_over(table: Table, input: SignIn | SignOut) -> None:
    dealer = input.dealer if isinstance(input, SignIn) else None
    if round := table.open_round:
        # In a round, a dealer may only sign in again, or at a table that has none.
        if dealer is None or (table.dealer and table.dealer.id != dealer.id):
            raise Refusal(words.HAND_OVER_LATER)
        round.handled_by = tuple(dict.fromkeys((*round.handled_by, dealer.id)))
    table.dealer = dealer


def configure(table: Table, input: Configure) -> None:
    old, setup, felt = table.setup, input.setup, table.felt
    if (old.spots, old.currency) != (setup.spots, setup.currency):
        closed = tuple(seat for seat in felt.closed_seats if seat <= setup.seats)
        table.felt = Felt(closed_seats=closed, lost=felt.lost, starting=felt.starting)
        table.last_stakes, table.sat_out, table.limits, table.give_back = {}, {}, {}, {}
    if old.currency != setup.currency:
        table.day.closer, table.day.lines, table.players.cash = None, (), {}
    for seat in range(setup.seats + 1, old.seats + 1):
        players.free(table, seat)
    if old.house.limits != setup.house.limits:
        table.limits = {}
    if (old.rules, old.currency) != (setup.rules, setup.currency):
        table.linked = {}  # the floor must take the new terms first
    table.setup = setup


def _set_aside(table: Table, code: str) -> None:
    table.strays += 1
    table.last_stray = table.now
    report(table, Incident("extra_card", code))


def _open(table: Table, draw: Draw) -> None:
    outages.doubt_if_blind(table)
    doubt = table.doubt
    if table.last_stray is not None and table.now - table.last_stray < QUIET_MS:
        doubt = doubt or Gap("stray")
    clear_strays(table, draw)
    table.doubt = None
    table.rounds += 1
    dealer = table.dealer
    handled_by = (dealer.id,) if dealer else ()
    script = Script(table.felt.copy(), closed_wagers(table))
    dealing.begin(table, Round(table.rounds, table.engine, dealer, handled_by, script))
    if doubt:
        report(table, doubt.incident(cause="opening"))


def _close(table: Table) -> bool:
    """Close a settled round, unless what is judged at the close holds it after all."""
    watch.judge_changes(table, closing=True)
    paying.check(table, closing=True)
    deck.judge_round(table)
    if holds(table):
        return False
    _finish(table, void=False)
    return True


def _finish(table: Table, *, void: bool) -> None:
    round = table.round
    books.close_round(table, void=void)
    arrivals = list(map(list, round.script.arrivals[: _most_listed(table)]))
    table.emit("round_closed", ClosedEvent(summary=_summary(table, void=void), arrivals=arrivals))
    assuming.remember_round(table)
    players.remember_round(table)
    deck.remember_round(table)
    table.felt.uncollected = () if void else uncollected(table)
    table.open_round = None
    table.felt.forget_keying()


def _most_listed(table: Table) -> int | None:
    """Release 0.1.0 let a round grow without end. One that it left open must still fit a record."""
    return MOST_INHERITED if table.round.engine != table.engine else None


def _summary(table: Table, *, void: bool) -> DealtRound:
    round, game = table.round, table.game
    playing, results = round.bets.playing, round.showdown.results
    if void:
        results = {seat: returned(table, seat) for seat in playing}
    seats = [(round.showing(seat), results[seat]) for seat in playing]
    summary = round_summary(game, round.number, round.cards, seats, void=void)
    summary["incidents"] = list(map(describe, round.incidents[: _most_listed(table)]))
    for seat in summary["seats"]:
        if seat["seat"] in round.showdown.corrected:
            seat["corrected"] = True
        if player := table.players.cards.get(seat["seat"]):
            seat["player"] = player
        for name, wager in seat["wagers"].items():
            if round.bets.locks[Spot(seat["seat"], name)].keyed_late:
                wager["keyed_late"] = True
    flags: dict[Flag, bool] = {"no_dealer": not round.dealer, "table_closed": table.day.is_closed}
    return {
        **summary,
        "table": table.setup.table,
        "test": table.setup.test,
        "dealt_by": staff(round.dealer),
        "handled_by": list(round.handled_by),
        "flags": [flag for flag in flags if flags[flag]],
        "set_aside": [read.card for read in round.reads if read.from_deck and not read.place],
    }
