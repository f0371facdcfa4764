"""A seat's result as the dealer pays it, where that differs from its figures."""

from decimal import Decimal

from controller.games.game import Game
from controller.games.summary import ResultSummary, amount_won, payments
from controller.games.wording import action_words, plain_amount
from controller.view.shapes import ResultView


def result_view(
    game: Game, result: ResultSummary, *, corrected: bool, call_supervisor: bool
) -> ResultView:
    def text(amount: Decimal) -> str:
        return f"{amount:.{game.currency.places}f}"

    view: ResultView = {
        **result,  # type: ignore[typeddict-item]
        "paid": text(amount_won(result)),
        "corrected": corrected,
        "call_supervisor": call_supervisor,
    }
    # A progressive's stake has left the felt, so the dealer hands it back with whatever it won.
    collected = {n: w for n, w in result["wagers"].items() if n in game.progressives}
    if due := {
        name: text(Decimal(wager["net"]) + Decimal(wager["stake"] or 0))
        for name, wager in collected.items()
        if wager["net"] and wager["result"] != "lose"
    }:
        view["hand_over"] = due
    if "over_cap" in result:
        wins = {n: w for n, w in payments(result).items() if w["result"] == "win"}
        capped = [name for name in wins if name in game.capped and "share" not in wins[name]]
        won = sum(Decimal(due.get(name) or wins[name]["net"] or 0) for name in capped)
        view["at_cap"] = {"wagers": capped, "paid": text(won - Decimal(result["over_cap"] or 0))}
    return view


def actions(result: ResultView) -> dict[str, str]:
    """What the dealer does about each wager and award, in a few letters: "PAY 7.50"."""
    said = {name: action_words(wager) for name, wager in payments(result).items()}
    for name, amount in result.get("hand_over", {}).items():
        won = result["wagers"][name]["result"] == "win"
        said[name] = f"{'PAY' if won else 'RETURN'} {plain_amount(amount)}"
    return said
