"""The felt as the demo's page draws it."""

from controller.games.layout import BOARD, DEALER, SHOWDOWN
from controller.games.spot_order import spot_order
from controller.games.summary import Json
from controller.view.shapes import View
from hardware_sim.demo.felt import RESTING_CARDS, Felt
from hardware_sim.demo.spread import Lying


def picture(felt: Felt, view: View) -> Json:
    spread, text = felt.spread, felt.bench.currency.text
    discards, discardable = set(map(spread.discard, spread.seats)), felt.discardable(view)

    def card(lying: Lying) -> Json:
        number, drawn, step, place = lying
        shown = {"number": number, "card": drawn.card, "unread": not drawn.read}
        if not (step and place):
            return shown | {"why": drawn.aside or ("burned" if lying.is_burn else "extra")}
        if place.hand == DEALER and place != step.face_up and view["step"] != SHOWDOWN:
            return shown | {"card": None}
        return shown | {"discarded": drawn.card in discards, "offered": drawn.card in discardable}

    due, order = felt.due(view), spot_order(felt.game)
    house = {BOARD: felt.game.board_size, DEALER: felt.game.dealer_size}
    hands: list[int | str] = [*spread.seats, *filter(house.get, house)]
    return {
        "seats": len(view["seats"]),
        "wagers": sorted(view["wagers"], key=lambda wager: order.index(wager["name"])),
        "chips": {
            str(spot): "cards" if amount == RESTING_CARDS else text(amount)
            for spot, amount in dict(felt.bench.felt).items()
            if amount
        },
        "collected": list(map(str, felt.collected())),
        "hands": {str(hand): list(map(card, spread.hand(hand))) for hand in hands},
        "aside": [card(each) for each in spread.lying() if not each.place]
        + [{"card": stray, "why": "stray"} for stray in felt.strays],
        "due": str(due.place.hand) if due and due.place else None,
    }
