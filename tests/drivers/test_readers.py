"""One contract, on every kind of reader; then what is particular to each."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.poker.cards import DECK
from drivers import pn532
from drivers.barcode import BarcodeParser
from drivers.beetek import BeeTekParser
from drivers.cd5220 import Cd5220
from drivers.reader import SerialReader
from drivers.readings import CodeRead, Connected, Disconnected, MessageDamaged
from hardware_sim.devices.pole import PoleDisplay
from hardware_sim.devices.readers import READERS, TagReader
from tests.waiting import until

DRIVERS = {
    "beetek": lambda port: SerialReader(port, 9600, BeeTekParser),
    "barcode": lambda port: SerialReader(port, 9600, BarcodeParser),
    "pn532": pn532.Pn532,
}
TAG = bytes.fromhex("00 00 FF 0F F1 D5 4B 01 01 00 44 00 07 04 0E 3B D2 28 6B 85 5C 00")


@pytest.fixture(params=DRIVERS)
def reader(request, wire, start):
    """A twin, what its driver posts, and a function that gives the next card, if it is one."""
    twin = READERS[request.param](wire)
    heard = start(DRIVERS[request.param](str(wire.path)))
    assert heard.next() == Connected()

    def next_card():
        reading = heard.next()
        return (
            twin.codes.get(reading.code)
            if isinstance(reading, CodeRead)
            else getattr(reading, "card", None)
        )

    return twin, heard, next_card


@pytest.mark.parametrize("splits", [False, True])
def test_cards_are_read_once_each_and_in_order(reader, splits):
    twin, _, next_card = reader
    twin.splits, cards = splits, DECK[:3] if splits else DECK
    for card in cards:
        twin.draw(card)
    assert tuple(next_card() for _ in cards) == cards


def test_noise_and_lost_bytes_are_noticed_and_are_never_a_card(reader):
    twin, _, next_card = reader
    twin.make_noise()
    assert next_card() is None
    twin.loses_a_byte = True
    twin.draw("5c")
    assert next_card() is None
    twin.draw("Kd")
    assert until(next_card) == "Kd"


def test_an_unplugged_reader_is_reported_once_and_comes_back(reader):
    twin, heard, next_card = reader
    twin.wire.unplug()
    assert isinstance(heard.next(), Disconnected)
    twin.wire.plug()
    assert heard.next() == Connected()
    twin.draw("As")
    assert next_card() == "As"


def test_barcodes_read_the_same_wherever_they_are_split_and_a_resting_card_counts_once():
    stream = b"0017\r0017\n0042\r\n\xff\r0017\r\n"
    for cut in range(len(stream) + 1):
        parser = BarcodeParser()
        readings = parser.feed(stream[:cut], 5) + parser.feed(stream[cut:], 5)
        assert readings == [CodeRead("0017"), CodeRead("0042"), MessageDamaged(), CodeRead("0017")]
    assert parser.feed(b"0017\r00", 7) + parser.feed(b"", 8) == [CodeRead("0017"), MessageDamaged()]


@pytest.mark.parametrize("form", [b"\x02%b\x03", b"\x02%b\r\n\x03", b"%b\t", b"%b\0", b"%b\x1d"])
def test_any_control_character_ends_a_barcode(form):
    stream = form % b"0017" + form % b"0042"
    for cut in range(len(stream) + 1):
        parser = BarcodeParser()
        readings = parser.feed(stream[:cut], 5) + parser.feed(stream[cut:], 5)
        assert readings == [CodeRead("0017"), CodeRead("0042")]


def test_a_pause_ends_a_barcode_unless_it_is_shorter_than_those_that_had_an_end():
    parser = BarcodeParser()
    assert parser.feed(b"00", 1) + parser.feed(b"", 1.05) + parser.feed(b"17", 1.06) == []
    assert parser.feed(b"", 1.2) == [CodeRead("0017")]
    assert parser.feed(b"0042\r00", 2) + parser.feed(b"", 2.3) == [CodeRead("0042")]
    assert parser.feed(b"17\r00", 2.4) + parser.feed(b"", 3) == [CodeRead("0017"), MessageDamaged()]
    parser.feed(b"noise that happens to end\r", 4)
    assert parser.feed(b"0042", 5) + parser.feed(b"", 5.2) == [CodeRead("0042")]
    slow = BarcodeParser(pause=0.8)
    assert slow.feed(b"00", 1) + slow.feed(b"", 1.7) + slow.feed(b"17", 1.7) == []
    assert slow.feed(b"", 3) == [CodeRead("0017")]


def test_a_barcode_without_end_is_damage_at_once_and_its_tail_is_no_code():
    parser = BarcodeParser()
    assert parser.feed(b"7" * 65, 1) == [MessageDamaged()]
    assert parser.feed(b"0017\r", 1) == [MessageDamaged()]


def test_pn532_frames_are_the_published_ones_wherever_they_are_split():
    commands = [
        pn532.frame(pn532.TO_READER, each).hex()
        for each in (pn532.FIRMWARE, pn532.SET_UP, pn532.POLL)
    ]
    assert commands == ["0000ff02fed4022a00", "0000ff05fbd4140114010200", "0000ff04fcd44a0100e100"]
    stream = pn532.ACK + TAG
    for cut in range(len(stream) + 1):
        parser = pn532.FrameParser()
        ack, reply = parser.feed(stream[:cut]) + parser.feed(stream[cut:])
        assert (ack.data, pn532.tag_in(reply.data)) == (b"", "040E3BD2286B85")


def test_pn532_polls_that_never_answer_are_begun_again(wire, start):
    twin = TagReader(wire)
    twin.ignores_polls = 2
    heard = start(pn532.Pn532(str(wire.path)))
    twin.draw("2c")
    assert heard.until(CodeRead) == [Connected(), CodeRead("04003BD2286B85")]
    twin.ignores_polls = 99
    assert "doesn't answer" in heard.next().why


@given(st.lists(st.binary(max_size=40) | st.sampled_from([b"\0\xff", b"\r", b"\x02\xfe", TAG[:9]])))
def test_no_bytes_break_a_parser_and_splitting_them_changes_nothing(chunks):
    for feed_of in (
        lambda: pn532.FrameParser().feed,
        lambda: lambda data, parser=BarcodeParser(): parser.feed(data, 0),  # noqa: B008
        lambda: lambda data, parser=BeeTekParser(): parser.feed(data, 0),  # noqa: B008
    ):
        feed = feed_of()
        assert [each for chunk in chunks for each in feed(chunk)] == feed_of()(b"".join(chunks))


@given(st.integers(0, len(TAG) - 1), st.integers(1, 255))
def test_a_changed_byte_never_gives_another_tag(position, flip):
    spoiled = bytearray(TAG)
    spoiled[position] ^= flip
    tags = {
        pn532.tag_in(found.data) for found in pn532.FrameParser().feed(bytes(spoiled)) if found.data
    }
    assert tags <= {"040E3BD2286B85"}


def test_the_small_display_shows_plain_text_and_gets_it_back_after_an_unplug(wire, start):
    twin, display = PoleDisplay(wire), Cd5220(str(wire.path))
    heard = start(display)
    display.show("A line that is far too long", "Zoë\r\x1b@")
    until(lambda: twin.lines == ("A line that is far t", "Zo???@"))
    wire.unplug()
    heard.until(Disconnected)
    twin.lines = ("", "")
    wire.plug()
    until(lambda: twin.lines == ("A line that is far t", "Zo???@"))
