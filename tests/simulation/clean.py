"""A round dealt without a mishap, up to its showdown, and what the model says each spot is owed."""

from dataclasses import dataclass, field

from phevaluator import evaluate_cards

from controller.table.values import Spot
from tests.simulation import model
from tests.simulation.house import ALL, LINES, TENTH, over_cap
from tests.simulation.paytables import pays

COLLECTED = ("jackpot", "exchange")
TOKE_CHANCE = 0.05


@dataclass
class Showdown:
    """In cents, with tokes counted in."""

    stakes: dict = field(default_factory=dict)
    nets: dict = field(default_factory=dict)
    awards: dict = field(default_factory=dict)  # by the spot that earned them
    over_cap: dict = field(default_factory=dict)  # by seat
    shares: set = field(default_factory=set)  # spots
    tokes: int = 0


def deal(pit, chance, game, rules):
    """Returns the model's round, and the spots that have a toke."""
    round, tokes = model.honest_round(chance, game, rules), set()
    for move in round.moves:
        match move:
            case "chips", seat, wager, dollars:
                toke = wager not in COLLECTED and chance.random() < TOKE_CHANCE
                pit.chips(seat, **{wager: dollars + toke})
                if toke:
                    assert pit.dealer("toke", seat=seat, spot=wager, amount=1) is None
                    tokes.add(Spot(seat, wager))
            case "card", card, _:
                pit.draw([card])
            case ("next",):
                assert pit.press() is None
    assert pit.step == "showdown"
    for seat in list(pit.table.round.showdown.questions):
        assert pit.dealer("discard", seat=seat, card=round.discards[seat]) is None
    return round, tokes


def settle(round, tokes, meter, rules):
    hands, showdown = round.jackpot_hands(), Showdown(tokes=len(tokes))
    won = meter.settle(hands)
    owed = {seat: nets | won.get(seat, {}) for seat, nets in round.owed.items()}
    showdown.over_cap = over_cap(owed, rules)
    for seat, nets in owed.items():
        for name, net in nets.items():
            if earner := {"ante_bonus": "ante", "jackpot_envy": "jackpot"}.get(name):
                showdown.awards[Spot(seat, earner)] = net
                continue
            spot, dollars = Spot(seat, name), round.stakes[seat][name]
            showdown.stakes[spot] = 100 * (dollars + (spot in tokes))
            showdown.nets[spot] = net + (net // dollars) * (spot in tokes)
    for seat, cards in hands.items():
        if pays(LINES, evaluate_cards(*cards)) in (ALL, TENTH):
            showdown.shares.add(Spot(seat, "jackpot"))
    return showdown


def sweep(pit):
    for spot in list(pit.table.felt.sensed):
        pit.chips(spot.seat, **{spot.wager: 0})
