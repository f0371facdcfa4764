"""The chores of the demo's own staff, who share the table with the person practising on it."""

from dataclasses import replace

from controller.errors import BadInput
from controller.games.layout import ANTE, BETTING
from controller.table.values import Spot
from controller.view.shapes import SeatView, Shown, View
from hardware_sim.bench import DEALER, SUPERVISOR, Bench
from hardware_sim.demo import paying
from hardware_sim.demo.felt import RESTING_CARDS, Felt
from hardware_sim.patrons.strategy import side_bets, stake_near, with_ante
from hardware_sim.screen import Badge

# The person may be dealing as the supervisor, or have locked that id out, and nobody may rule on
# their own round. So the demo rules with a badge that the page doesn't show.
PIT_BOSS = Badge("0", "73920461", "supervisor")
CLEARED_BY = {"doubt": "void", "suspect_deck": "resume"}


def hire_pit_boss(bench: Bench) -> None:
    bench.hire({"Pit Boss": PIT_BOSS})
    bench.supervisor_badge = PIT_BOSS


def join_dealer(bench: Bench) -> str:
    """Sign in as whoever has the table, or else as the usual dealer. Gives the session."""
    dealer = bench.view["dealt_by"]
    badge = SUPERVISOR if dealer and dealer["id"] == SUPERVISOR.id else DEALER
    bench.dealer_badge = replace(badge, role="dealer")
    return bench.sign_in()


def clear_table(felt: Felt, why: str) -> None:
    """From any state to an empty table. Bets are swept only once they are paid or returned."""
    bench = felt.bench
    for lead in sorted(bench.unplugged):
        bench.plug(lead)
    join_dealer(bench)
    if bench.view["counting"]:
        bench.dealer("cancel_count")
    paying.pay_all(felt)
    while (view := bench.view)["step"] != BETTING or view["next_key"]:
        if view["next_key_code"] in ("close", "clear"):
            bench.press()
        else:
            bench.supervisor("void", reason=why)
    felt.sweep()
    felt.planted = {}
    clear_warnings(bench, why)


def clear_warnings(bench: Bench, why: str) -> None:
    """Between rounds: those that would stay up, or hold the next round."""
    for note in bench.view["notes"]:
        if ruling := CLEARED_BY.get(note["code"]):
            bench.supervisor(ruling, reason=why)


def open_seat(felt: Felt, seat: int, ante: int, side: int = 0) -> None:
    """With about so much, as the house's limits and fixed stakes allow."""
    game, closed = felt.game, closed_wagers(felt.bench.view)
    sides = {w.name: stake_near(game, w, side) for w in side_bets(game) if w.name not in closed}
    lay_bets(felt, seat, with_ante(game, stake_near(game, game.wagers[ANTE], ante)) | sides)


def seats_in_use(view: View) -> list[int]:
    """For a round that the demo must deal to somebody."""
    if seats := [seat["seat"] for seat in view["seats"] if seat["state"] != "closed"]:
        return seats
    raise BadInput("Every seat is closed: have a supervisor open one.")


def closed_wagers(view: View) -> set[str]:
    return {wager["name"] for wager in view["wagers"] if wager.get("closed")}


def lay_bets(felt: Felt, seat: int, stakes: dict[str, int]) -> None:
    felt.lay(seat, stakes)
    key_stakes(felt, seat)


def key_stakes(felt: Felt, seat: int) -> None:
    bench, wagers = felt.bench, felt.game.wagers
    for wager in sorted(wagers, key=lambda name: not wagers[name].opens):  # the rest may follow
        chips, text = felt.staked(Spot(seat, wager)), bench.currency.text
        shown = bench.view["seats"][seat - 1]
        if chips != RESTING_CARDS and _needs_keying(shown, wager, text(chips or None)):
            bench.dealer("stake", seat=seat, spot=wager, amount=text(chips))


def _needs_keying(seat: SeatView, wager: str, chips: Shown) -> bool:
    spot = seat["spots"][wager]
    if spot["stake"] == "?":
        return seat.get("needs_stake") or spot.get("assumed") != chips
    if spot.get("locked") or "result" in seat:
        return False
    return spot["stake"] != chips or ("by_hand" in spot and "keyed" not in spot)
