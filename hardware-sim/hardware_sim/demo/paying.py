"""A dealer who pays onto the spots what the display says, as the payout check expects."""

from collections.abc import Iterator
from typing import NamedTuple

from controller.table.values import Spot
from hardware_sim.demo.felt import Felt

CHIPS = 100, 25, 5, 1


class Owed(NamedTuple):
    spot: Spot
    result: str
    amount: int  # that the spot should come to hold


def is_under_way(felt: Felt) -> bool:
    """Payouts are checked, and nothing else stands between this round and its close."""
    view = felt.bench.view
    paying = view["next_key_code"] == "close" or view["prompt_code"] == "put_right"
    return paying and felt.game.rules.check_payouts


def owed(felt: Felt) -> Iterator[Owed]:
    """In paying order. A progressive's prize and a capped seat's wins go into the player's hand."""
    view, minor = felt.bench.view, felt.bench.currency.minor
    for seat in reversed(view["seats"]):
        result = seat.get("result")
        for name, wager in result["wagers"].items() if result else ():
            spot, verdict = Spot(seat["seat"], name), wager["result"]
            capped = verdict == "win" and "at_cap" in seat["result"]
            if verdict == "lose":
                yield Owed(spot, verdict, 0)
            elif not (capped or name in felt.game.progressives):
                parts = filter(None, (wager, wager.get("toke")))
                amounts = (each for part in parts for each in (part["stake"], part["net"]))
                yield Owed(spot, verdict, sum(map(minor, filter(None, amounts))))


def unpaid(felt: Felt) -> Iterator[Owed]:
    """A spot that has had its tick is done with, whatever its player has taken since."""
    bench = felt.bench
    for each in owed(felt) if is_under_way(felt) else ():
        shown = bench.view["seats"][each.spot.seat - 1]["spots"][each.spot.wager]
        if not shown.get("paid") and bench.felt.get(each.spot, 0) != each.amount:
            yield each


def pay_a_handful(felt: Felt, spot: Spot, amount: int) -> None:
    """Toward that amount, all the chips of the largest value that fits. An excess goes at once."""
    down, minor = felt.bench.felt.get(spot, 0), felt.bench.currency.minor
    wanting = amount - down
    chip = next((chip for chip in map(minor, CHIPS) if chip <= wanting), None)
    felt.bench.lay({spot: amount - wanting % chip if chip else amount})
    felt.on_change()


def pay(felt: Felt, spot: Spot, amount: int) -> None:
    while felt.bench.felt.get(spot, 0) != amount:
        pay_a_handful(felt, spot, amount)


def pay_all(felt: Felt, but: Spot | None = None) -> None:
    for spot, _, amount in list(unpaid(felt)):
        if spot != but:
            pay(felt, spot, amount)
