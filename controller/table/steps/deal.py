"""A deal: cards go to their places, and the last of them ends it."""

from controller import words
from controller.games.layout import BURN, Deal, Place
from controller.table.state import Table
from controller.table.steps.kind import Kind


class Dealing(Kind, name="deal"):
    def begin(self, table: Table) -> None:
        progress = table.round.progress
        assert isinstance(progress.step, Deal)
        progress.due = places_of(table, progress.step, progress.seats)

    def after_card(self, table: Table) -> None:
        if not table.round.progress.due:
            self.end(table, None)

    def card_due(self, table: Table) -> str:
        return words.CARD_DUE.format(place=words.place_name(table.round.progress.due[0]))


def places_of(table: Table, deal: Deal, seats: tuple[int, ...]) -> list[Place]:
    burn = [Place(BURN, 1)] if deal.name in table.game.rules.burn else []
    return burn + deal.places(seats)
