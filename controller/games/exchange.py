"""The one-card exchange, as a game declares it and as settlement sees it."""

from dataclasses import replace

from controller.games.layout import Deal, Decision, Place, Step
from controller.games.showing import NotKnown, Showing


def exchange_steps(decision: Decision, offer: str, hand_size: int) -> tuple[Step, ...]:
    """A decision at which a seat may pay for a new card instead, and then decides again."""
    return (
        replace(decision, prompt=offer, offers_exchange=True),
        Deal(
            "exchange",
            "Deal the new cards",
            lambda seats: [Place(seat, hand_size + 1) for seat in seats],
            payers_only=True,
        ),
        replace(decision, name=f"{decision.name}_again", payers_only=True),
    )


def held(showing: Showing, hand_size: int) -> list[Place]:
    """A seat's final cards, or its first ones while the discard isn't known."""
    places = showing.places(showing.seat)
    if len(places) <= hand_size:
        return places
    return [place for place in places if place.number != (showing.discard or hand_size + 1)]


def final(showing: Showing, hand_size: int) -> list[Place]:
    """Raises NotKnown for want of the discard, unless an unread card is to be asked for first."""
    places = showing.places(showing.seat)
    if len(places) <= hand_size:
        return places
    if showing.discard is None:
        showing.read(places)
        raise NotKnown(question="discard")
    return held(showing, hand_size)
