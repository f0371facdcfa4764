import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.poker.cards import DECK
from drivers.beetek import BeeTekParser
from drivers.readings import Alarm, CardRead, MessageDamaged
from hardware_sim.devices.readers import message_for

UNREAD, DAMAGED = CardRead(None), MessageDamaged()
E3 = b" [GameAlarm]<Alarm:E3 Card Not Read> "
STREAMS = [
    (b" [Game]<Card:4S> \r\n [Manual Burn Cards]<Card:10H> \r", [CardRead("4s"), CardRead("Th")]),
    (
        b"[Game]<Card:H3>[game]<card:td>\n\0[Game]<Card:S10>",
        [CardRead("3h"), CardRead("Td"), CardRead("Ts")],
    ),
    (b" [Game]<Game> " + E3, [UNREAD]),
    (E3 + b" [Game]<Game> " + E3, [UNREAD, UNREAD]),
    (b" [Game]<Game>  [Game]<Game> ", [UNREAD, UNREAD]),
    (b" [Game]<Game>  [Game]<Card:2C> " + E3, [UNREAD, CardRead("2c"), UNREAD]),
    (b"<W0x01> [Game]<Alarm:E7 Cover Open> ", [Alarm("W0x01"), Alarm("E7")]),
    (b"\xff\xfe [Game]<Card:AS> ", [CardRead("As")]),
    (b"me]<Card:AS> ", [CardRead("As")]),
    (b"rd:AS> [Game]<Card:KD> ", [DAMAGED, CardRead("Kd")]),
    (b" [Game]<Card:A [Game]<Card:KD> ", [DAMAGED, CardRead("Kd")]),
    (b" [Game] [Game]<Card:KD> ", [DAMAGED, CardRead("Kd")]),
    (b" [Game]<Card:1S>  [Game]<Card:4S4>  [Game]<Card:\xb4S> ", [DAMAGED] * 3),
    (b" [Game]<Card:4S", [DAMAGED]),
    (b"\x86\xe0\x18\x98\x66\xf8\x9e\x80\x7e", [DAMAGED]),
]


def parse(*chunks):
    parser = BeeTekParser()
    return [reading for chunk in chunks for reading in parser.feed(chunk, 0)] + parser.feed(b"", 1)


@pytest.mark.parametrize(("stream", "readings"), STREAMS)
def test_a_stream_reads_the_same_wherever_it_is_split(stream, readings):
    for cut in range(len(stream) + 1):
        assert parse(stream[:cut], stream[cut:]) == readings
    assert parse(*(bytes([byte]) for byte in stream)) == readings


def test_an_alarm_long_after_an_unread_card_is_another_card():
    parser = BeeTekParser()
    assert parser.feed(b"[Game]<Game>", 0) + parser.feed(E3, 5) == [UNREAD, UNREAD]


@given(
    st.binary(max_size=300) | st.text("[]<>:GameCrd 4S\r\n", max_size=60).map(str.encode),
    st.sampled_from(DECK),
)
def test_noise_is_never_a_card_and_never_hides_the_next_one(noise, card):
    readings = parse(noise + message_for(card))
    assert readings[-1] == CardRead(card)
    if b"<card:" not in noise.lower():
        assert not any(isinstance(each, CardRead) and each.card for each in readings[:-1])


@pytest.mark.parametrize("card", ["4s", "Th", "Qd"])
def test_a_lost_byte_never_passes_unnoticed_or_as_another_card(card):
    message = message_for(card)
    for lost in range(len(message)):
        assert set(parse(message[:lost] + message[lost + 1 :])) in (
            {CardRead(card)},
            {DAMAGED},
            {CardRead(card), DAMAGED},
        )


def test_a_reading_keeps_its_card_out_of_its_repr():
    assert "As" not in repr(CardRead("As"))
