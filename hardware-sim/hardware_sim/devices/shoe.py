"""A Bee-Tek shoe."""

from controller.poker.cards import UNREAD, Card
from hardware_sim.devices.wire import Wire


class Shoe:
    def __init__(self, wire: Wire) -> None:
        self.wire = wire

    def draw(self, card: Card) -> None:
        self.wire.send(message_for(card))


def message_for(card: Card) -> bytes:
    if card == UNREAD:
        return b" [Game]<Game> \r\n [GameAlarm]<Alarm:E3 Card Not Read> \r\n"
    return f" [Manual Burn Cards]<Card:{card.upper().replace('T', '10')}> \r\n".encode()
