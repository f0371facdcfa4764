"""The public view: all that a display may know.

This is one of the two ways out of the daemon. A card's value is read in this module only by
`_showdown`, so before the showdown two rounds that differ only in their cards look the same.
"""

from controller.games.game import Game
from controller.games.layout import BOARD, DEALER, Wager
from controller.games.rules import IncidentKind
from controller.games.showing import Showing
from controller.games.summary import Json, dealer_summary, hand_summary, result_summary
from controller.table import actions, fees, incidents, stakes
from controller.table.state import Incident, Round, Table
from controller.table.values import Level, Spot
from controller.view import prompts

REMEDIES: dict[IncidentKind, tuple[str, ...]] = {
    "late_bet": ("resume", "set_stake", "set_seats", "dead_hand"),
    "bet_reduced": ("resume", "set_stake", "dead_hand"),
    "outside_limits": ("resume", "set_stake"),
    "invalid_bet": ("set_stake", "resume", "dead_hand"),
    "unread_card": ("enter_card", "resume", "dead_hand"),
    "duplicate_card": ("burn_card", "enter_card", "resume"),
    "extra_card": ("resume", "burn_card", "set_seats"),
    "gap": ("resume", "missed_card", "set_stake"),
    "fault": ("resume", "missed_card"),
    "large_payout": ("resume", "set_stake"),
    "suspect_deck": ("resume",),
}


def public_view(table: Table) -> Json:
    setup, round = table.setup, table.open_round
    holds = incidents.holds(table)
    problems = prompts.problems(table)
    view = {
        "table": setup.table,
        "test": setup.test,
        "game": setup.game,
        "title": table.game.title,
        "currency": vars(setup.currency),
        "wagers": [_wager(wager) for wager in table.game.wagers.values()],
        "round": round.number if round else table.rounds + 1,
        "step": table.step,
        "settling": bool(table.waiting) or table.felt.starting,
        "lost": list(table.felt.lost),
        "prompt": prompts.prompt(table),
        "next_card": prompts.next_card(table),
        "next_key": prompts.next_key(table),
        "dealt_by": table.dealer and vars(table.dealer),
        "held": bool(holds),
        "holds": _holds(table, holds) if holds else [],
        "incidents": [incidents.describe(each) for each in (round.incidents if round else ())],
        "notices": _notices(table),
        "counting": table.deck.count and table.deck.count.what,
        "can_repeat": round is None and bool(actions.repeatable(table)),
        "reads": [str(read.place or read.use) for read in (round.reads if round else ())],
        "dealer": {"size": table.game.hand_size, "dealt": _dealt(round, DEALER)},
        "board": {"size": table.game.board_size, "dealt": _dealt(round, BOARD)},
        "seats": [_seat(table, seat, problems) for seat in range(1, setup.seats + 1)],
    }
    if round and round.at_showdown:
        _showdown(table, view)
    return view


def posted_rules(table: Table) -> Json:
    """The paytables and limits, as on the table's sign."""
    game, text = table.game, table.setup.currency.text
    return {
        "setup": table.setup.model_dump(mode="json"),
        "qualifier": game.qualifier,
        "paytables": [_paytable(game, wager) for wager in game.wagers.values() if wager.lines],
        "limits": {w: [text(end) for end in ends] for w, ends in stakes.limits(table).items()},
        "max_payout": text(game.max_payout),
    }


def _paytable(game: Game, wager: Wager) -> Json:
    return {"wager": wager.name, "label": wager.label, "lines": game.posted(wager.name)}


def _wager(wager: Wager) -> Json:
    short = wager.short or wager.label
    return {
        "name": wager.name,
        "label": wager.label,
        "short": short,
        "role": wager.role.name.lower(),
    }


def _holds(table: Table, holds: list[Incident]) -> list[Json]:
    round = table.round
    stuck = incidents.needing_a_ruling(round)

    def rulings(hold: Incident) -> list[str]:
        if hold.kind == "invalid_bet" and hold.seat and hold.spot:
            if hold.seat not in round.seats:
                return ["resume", "set_seats", "void"]
            if not stakes.wrong_size(table, Spot(hold.seat, hold.spot)):
                return ["resume", "void"]  # it has been corrected
        useless = {"resume": hold in stuck, "enter_card": not round.at_showdown}
        return [name for name in (*REMEDIES[hold.kind], "void") if not useless.get(name)]

    return [{**incidents.describe(hold), "rulings": rulings(hold)} for hold in holds]


def _notices(table: Table) -> list[str]:
    round, deck, every = table.open_round, table.deck, table.setup.count_every
    notices = [f"The {name} is {lost.trouble}" for name, lost in table.felt.lost.items()]
    if table.doubt:
        notices.append(f"The next round will be held. {table.doubt}")
    if round and round.dealer is None:
        notices.append("This round was opened with no dealer signed in")
    if deck.verdict:
        notices.append(deck.verdict)
    if every and deck.rounds_since_count >= every and not round and not deck.count:
        notices.append("Time to count the stub")
    return notices


def _dealt(round: Round | None, hand: int | str) -> int:
    return sum(place.hand == hand for place in round.cards) if round else 0


def _seat(table: Table, seat: int, problems: dict[Spot, str]) -> Json:
    round = table.open_round
    return {
        "seat": seat,
        "state": _seat_state(table, seat),
        "dealt": _dealt(round, seat),
        "discard_known": bool(round and seat in round.discards),
        "spots": {s.wager: _spot(table, s, problems.get(s)) for s in stakes.spots_of(table, seat)},
    }


def _seat_state(table: Table, seat: int) -> str:
    round = table.open_round
    if round and seat in round.returned:
        return "returned"
    if round is None or seat not in round.seats:
        if seat in table.felt.closed_seats:
            return "closed"
        betting = round is None and any(
            table.felt.stake(s) != 0 for s in stakes.spots_of(table, seat)
        )
        return "betting" if betting else "empty"
    if seat in round.folded:
        return "folded"
    if seat in fees.fees_paid(table, card_at=table.now):
        return "exchanging"
    return "deciding" if seat in stakes.deciding_seats(table) else "in"


def _spot(table: Table, spot: Spot, problem: str | None) -> Json:
    felt, round = table.felt, table.open_round
    locked = round is not None and spot in round.locks
    ignored = not locked and fees.is_ignored(table, spot)
    stake = None if ignored else stakes.stake_of(table, spot)
    marks = {
        "locked": locked,
        "keyed": spot in felt.keyed,
        "by_hand": spot in felt.by_hand,
        "unknown": felt.is_unknown(spot),
        "moved": round is not None and spot in round.reported and not round.at_showdown,
        "ignored": ignored,
        "problem": problem,
    }
    return {
        "sensed": _level(table, felt.sensed.get(spot, 0)),
        "stake": _level(table, stake),
        **{name: mark for name, mark in marks.items() if mark},
    }


def _level(table: Table, level: Level) -> str | None:
    """Null for an empty spot, and "?" for chips whose amount isn't known."""
    return "?" if level is None else table.setup.currency.text(level or None)


def _showdown(table: Table, view: Json) -> None:
    round, game = table.round, table.game
    # A foul or miscounted hand is shown as it lies, and not called.
    ranked = not incidents.clashing_cards(round) and (bool(round.results) or not view["held"])
    house = Showing(round.cards)
    view["dealer"] |= dealer_summary(game, house, ranked=ranked)
    view["board"]["cards"] = house.faces(house.places(BOARD))
    view["unread"] = [str(place) for place in round.unread_needed]
    confirming = {hold.seat for hold in incidents.holds(table) if hold.kind == "large_payout"}
    for order, number in enumerate(reversed(round.playing), 1):
        showing, seat = round.showing(number), view["seats"][number - 1]
        seat |= hand_summary(game, showing, ranked=ranked) | {
            "as_dealt": showing.faces(showing.places(number)),
            "order": order,
            "needs_discard": number in round.discards_needed,
        }
        if result := round.results.get(number):
            seat["result"] = result_summary(result, table.setup.currency) | {
                "paid": table.setup.currency.text(result.paid),
                "corrected": number in round.corrected,
                "call_supervisor": number in confirming,
            }
