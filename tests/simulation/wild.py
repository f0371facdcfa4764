"""Anything at any time. Whatever comes of it, there must be a way on, and right results."""

from collections import Counter

from controller.table import inputs as i
from tests.simulation import model
from tests.simulation.model import owed_as_it_lay, paid


def play_wildly(pit, round):
    for move in round.moves:
        pit.settles = pit.chance.random() < 0.7
        if pit.chance.random() < 0.25:
            do_anything(pit)
        match move:
            case "chips", seat, wager, dollars:
                pit.chips(seat, **{wager: dollars})
            case "card", card, _:
                pit.draw([card])
            case _:
                pit.press()
    pit.settles = True
    pit.settle()
    finish(pit)
    for closed in pit.recorded("round_closed"):
        assert paid(closed["summary"]) == owed_as_it_lay(closed["summary"], pit.meter)
    pit.tally["wild rounds"] += 1


def do_anything(pit):
    chance = pit.chance
    seat, card = chance.randint(1, 7), chance.choice(model.DECK)
    spot, amount = chance.choice(list(pit.table.game.wagers)), chance.choice((0, 5, 10, 20))
    at, first = chance.choice((None, chance.randint(1, 20))), chance.choice(("chips", "card"))
    chance.choice(
        [
            lambda: pit.chips(seat, **{spot: amount}),
            lambda: pit.draw([chance.choice((card, "??"))]),
            pit.press,
            lambda: pit.wait(4),
            lambda: pit.take(i.Damaged, device="shoe"),
            lambda: pit.dealer("stake", seat=seat, spot=spot, amount=amount),
            lambda: pit.dealer("toke", seat=seat, spot=spot, amount=1),
            lambda: pit.dealer("fold", seat=seat),
            lambda: pit.dealer("discard", seat=seat, card=card),
            lambda: pit.rule("resume"),
            lambda: pit.rule("set_stake", seat=seat, spot=spot, amount=amount),
            lambda: pit.rule("enter_card", seat=seat, index=1, card=card),
            lambda: pit.rule("set_discard", seat=seat, index=2),
            lambda: pit.rule("missed_card", at=at, first=first),
            lambda: pit.rule("burn_card", at=at),
            lambda: pit.rule("set_seats", seats=chance.sample(range(1, 8), seat)),
            lambda: pit.rule("dead_hand", seat=seat, dead=bool(amount)),
        ]
    )()


def finish(pit):
    """Do only what the screen asks, with no void, until the round closes."""
    for _ in range(200):
        if pit.step == "betting":
            return
        view, cards = pit.view, pit.table.round.cards
        fresh = pit.chance.choice([card for card in model.DECK if card not in cards.values()])
        taps = [seat["seat"] for seat in view["seats"] if seat.get("needs_discard")]
        counts = Counter(cards.values())
        foul = [str(place) for place, card in cards.items() if counts[card] > 1 and card != "??"]
        if view["step"] == "showdown" and (places := view["unread"] or foul):
            hand, index = places[0].split(".")
            where = {"seat" if hand.isdigit() else "hand": hand, "index": index}
            assert pit.rule("enter_card", card=fresh, **where) is None
        elif view["step"] == "showdown" and view["held"]:
            pit.rule("resume")
        elif taps:
            pit.dealer("discard", seat=taps[0], index=1)
        elif view["next_key"]:
            pit.press()
        elif view["next_card"]:
            pit.draw([fresh])
        else:
            spots = ((s["seat"], *each) for s in view["seats"] for each in s["spots"].items())
            seat, name = next((seat, name) for seat, name, spot in spots if "problem" in spot)
            pit.dealer("stake", seat=seat, spot=name, amount=0)
    raise AssertionError(f"a dead end: {pit.view['prompt']}")
