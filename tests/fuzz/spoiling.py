"""What a bad line does to good bytes."""

from hardware_sim.devices.modbus import with_crc

# Bytes that mean something to one of the parsers.
TOKENS = [
    *(bytes([byte]) for byte in b"[]<> \r\n\t\0\x02\x03\xff7"),
    *(b"[Game]", b"<Game>", b"<Card:", b"<Alarm:E", b"<W0x01>", b"10"),
    *(b"\0\xff", b"\0\xff\xff\x01", b"\xd5\x4b\x01", b"\x01\x84"),
]


def spoiled(chance, message):
    """Random bytes, a flood, or the message with a few changes."""
    match chance.choices(["random", "flood", "changed", "checked"], [15, 2, 63, 20])[0]:
        case "random":
            return chance.randbytes(chance.randrange(300))
        case "flood":
            again = chance.choice([*TOKENS, message])
            return message[: chance.randint(0, len(message))] + again * (3000 // len(again))
        case "checked":
            return _with_a_good_checksum(chance, message)
    return _changed(chance, message)


def pieces(chance, data):
    """The same bytes, as a port might give them."""
    most, at = chance.choice([1, 4, 32, 256]), 0
    while at < len(data):
        yield data[at : (at := at + chance.randint(1, most))]


def _changed(chance, message):
    data = bytearray(message)
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(data))
        end = chance.choice([at, at + 1, at + 1, at + 4, len(data)])
        flipped = bytes(byte ^ 1 << chance.randrange(8) for byte in data[at:end])
        others = [b"", flipped, data[at:end] * 2, chance.randbytes(1), chance.choice(TOKENS)]
        data[at:end] = chance.choice(others)
    return bytes(data)


def _with_a_good_checksum(chance, message):
    """Or nothing behind the checksum would ever see bad bytes."""
    if not message.startswith(b"\0\0\xff"):
        return with_crc(_changed(chance, message[:-2]))
    data = _changed(chance, message[5:-2])[:255]
    return bytes([0, 0, 0xFF, len(data), -len(data) % 256, *data, -sum(data) % 256, 0])
