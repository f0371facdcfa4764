"""Opening and closing rounds, and the cards that come between them."""

from controller.games.settlement import return_stakes
from controller.games.summary import Json, round_summary
from controller.table import dealing, deck, outages, watch
from controller.table.incidents import describe, holds, report
from controller.table.inputs import Draw
from controller.table.play import play
from controller.table.stakes import locked_stakes
from controller.table.state import Incident, Round, Script, Table
from controller.table.values import Spot

QUIET_MS = 10_000  # how long a stray card casts doubt, and how long a void waits for the last one


def draw_in_betting(table: Table, draw: Draw) -> None:
    if table.void_until is not None:
        table.void_until = table.now + QUIET_MS
        _set_aside(table, "A card was drawn after the void")
    elif not dealing.seats_with_ante(table):
        _set_aside(table, "A card was drawn with no Ante down")
    else:
        _open(table)
        play(table, draw)


def clear_strays(table: Table) -> None:
    table.strays, table.last_stray, table.void_until = 0, None, None
    table.deck.verdict = None


def why_not_close(table: Table) -> str | None:
    round = table.round
    if holds(table):
        return "The round is held: call a supervisor"
    if round.discards_needed:
        return f"Tap the discard of {dealing.seats_name(round.discards_needed)}"
    return None if set(round.playing) <= set(round.results) else "A result is missing"


def close(table: Table) -> bool:
    """Close a settled round, unless what is judged at the close holds it after all."""
    watch.judge_changes(table, closing=True)
    deck.judge_round(table)
    if holds(table):
        return False
    _finish(table, void=False)
    return True


def void(table: Table) -> None:
    if table.open_round:
        _finish(table, void=True)
    table.felt.keyed, table.doubt, table.deck.count = {}, None, None
    table.void_until = table.now + QUIET_MS


def _set_aside(table: Table, text: str) -> None:
    table.strays += 1
    table.last_stray = table.now
    report(table, Incident("extra_card", text))


def _open(table: Table) -> None:
    outages.doubt_if_blind(table)
    doubt = table.doubt
    if table.last_stray is not None and table.now - table.last_stray < QUIET_MS:
        doubt = doubt or "A card came out just before the round opened, and may belong to it"
    clear_strays(table)
    table.doubt = None
    table.rounds += 1
    dealer = table.dealer
    handled_by = (dealer.id,) if dealer else ()
    script = Script(table.felt.copy())
    dealing.begin(table, Round(table.rounds, table.engine, dealer, handled_by, script))
    if doubt:
        report(table, Incident("gap", doubt, cause="opening"))


def _finish(table: Table, *, void: bool) -> None:
    round, wagers = table.round, table.game.wagers
    table.emit("round_closed", summary=_summary(table, void=void))
    table.last_stakes = {
        Spot(seat, wager): stake
        for seat in round.seats
        for wager, stake in locked_stakes(table, seat).items()
        if stake and wagers[wager].opens
    }
    deck.remember_round(table)
    table.open_round, table.felt.keyed = None, {}


def _summary(table: Table, *, void: bool) -> Json:
    round, game = table.round, table.game
    results = round.results
    if void:
        results = {seat: return_stakes(game, locked_stakes(table, seat)) for seat in round.playing}
    seats = [(round.showing(seat), results[seat]) for seat in round.playing]
    summary = round_summary(game, round.number, round.cards, seats, void=void)
    for seat in summary["seats"]:
        if seat["seat"] in round.corrected:
            seat["corrected"] = True
        for name, wager in seat["wagers"].items():
            if round.locks[Spot(seat["seat"], name)].keyed_late:
                wager["keyed_late"] = True
    return summary | {
        "incidents": [describe(incident) for incident in round.incidents],
        "table": table.setup.table,
        "test": table.setup.test,
        "dealt_by": round.dealer and vars(round.dealer),
        "handled_by": list(round.handled_by),
        "flags": [] if round.dealer else ["no_dealer"],
        "set_aside": [read.card for read in round.reads if read.use in ("burn", "extra")],
    }
