"""A round that is stacked for a progressive's top prize, to show all that follows from one."""

from controller.errors import BadInput
from controller.games.game import Game
from controller.games.layout import BEATEN, Wager
from hardware_sim.demo import crew
from hardware_sim.demo.felt import Felt
from hardware_sim.demo.stacking import plant

_RUN_UP = 2, 5  # times its seed, at which the demo finds a meter


def stackable(game: Game) -> Wager | None:
    """The first progressive on a meter of the table's own that one hand is enough to win."""
    own = (game.wagers[name] for name, terms in game.progressives.items() if not terms.linked)
    return next((wager for wager in own if BEATEN not in wager.cards), None)


def run_up_meters(felt: Felt) -> None:
    """A meter that has yet to move is set well above its seed, so that its restart is seen."""
    currency = felt.game.currency
    for meter in felt.bench.view["meters"]:
        seed = felt.game.progressives[meter["wager"]].seed
        if seed and meter["amount"] == currency.text(minor := currency.minor(seed)):
            amount = currency.text(round(minor * felt.chance.uniform(*_RUN_UP)))
            felt.bench.supervisor(
                "set_meter", wager=meter["wager"], amount=amount, reason="The demo's opening meter"
            )


def stack_for_jackpot(felt: Felt) -> str:
    """From any state. Every seat plays the progressive, and the middle one will hit it."""
    game, wager = felt.game, stackable(felt.game)
    if wager is None or wager.ranking is None:
        raise BadInput("This felt has no progressive that the demo can stack a deck for.")
    seats = crew.seats_in_use(felt.bench.view)
    winner, line = seats[len(seats) // 2], game.tables[wager.name].rows[0].line
    planted = plant(game, winner, wager.cards, wager.ranking, line, felt.chance)
    crew.clear_table(felt, "The demo stacked the deck for a jackpot")
    for seat in seats:
        crew.open_seat(felt, seat, ante=10, side=5)
    felt.planted = planted
    shared = all(place.hand != winner for place in planted)
    who = "every seat" if shared else f"seat {winner}"
    envy = ", and the other seats get envy" * (wager.name in game.envy and not shared)
    return (
        f"The deck is stacked: {who} will hit the {wager.label} ({line.label}){envy}. "
        "The pit boss will confirm the share, unless you take over. Then watch the meter restart."
    )
