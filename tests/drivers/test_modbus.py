import asyncio
import os
import re
import subprocess
import termios
import threading
import time
from functools import partial
from itertools import pairwise

import pytest
import serial
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pymodbus import FramerType
from pymodbus.client.mixin import ModbusClientMixin
from pymodbus.datastore import ModbusDeviceContext, ModbusSequentialDataBlock, ModbusServerContext
from pymodbus.server import ModbusSerialServer, ModbusTcpServer

from drivers import rs485
from drivers.device import DeviceError
from drivers.modbus import Block, Bus
from drivers.poller import Pace, Poller
from hardware_sim.devices.modbus import Dialect, ModbusUnit, with_crc
from hardware_sim.devices.wire import Wire
from hardware_sim.process import free_port
from tests.tools import tool
from tests.waiting import until


@pytest.fixture(params=["pty", "socket"])
def pymodbus_port(request, wire, tmp_path):
    """pymodbus's server with two units, on a pty or behind a serial server's socket."""
    far, port = Wire(tmp_path / "far"), free_port()
    far.on_receive, wire.on_receive = wire.send, far.send
    # pymodbus counts its blocks from 1.
    first = ModbusDeviceContext(
        di=ModbusSequentialDataBlock(1, [1, 0, 1, 0, 0, 0, 0, 0, 0, 1]),
        ir=ModbusSequentialDataBlock(101, [0, 500, 1, 2]),
        hr=ModbusSequentialDataBlock(
            101,
            ModbusClientMixin.convert_to_registers(
                [500, 65538], ModbusClientMixin.DATATYPE.UINT32, word_order="little"
            ),
        ),
    )
    second = ModbusDeviceContext(di=ModbusSequentialDataBlock(1, [0, 1]))
    context = ModbusServerContext({1: first, 2: second}, single=False)

    async def serve():
        if request.param == "pty":
            server = ModbusSerialServer(context, port=str(far.path), baudrate=19200)
        else:
            server = ModbusTcpServer(context, framer=FramerType.RTU, address=("127.0.0.1", port))
        await server.serve_forever(background=True)
        return server

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(serve(), loop).result()
    yield str(wire.path) if request.param == "pty" else f"socket://127.0.0.1:{port}"
    asyncio.run_coroutine_threadsafe(server.shutdown(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    far.unplug()


def read(bus, block):
    with bus.bank(block) as sample:
        return sample()


def test_the_driver_reads_a_pymodbus_server(pymodbus_port):
    bus = Bus(pymodbus_port, 19200)
    with bus.bank(Block(2, 0, 2)) as second_unit:
        assert read(bus, Block(1, 0, 10)) == [1, 0, 1, 0, 0, 0, 0, 0, 0, 1]
        assert read(bus, Block(1, 100, 4, words=1)) == [0, 500, 1, 2]
        assert read(bus, Block(1, 100, 2, words=2)) == [500, 65538]
        assert read(bus, Block(1, 100, 2, words=2, low_first=True, holding=True)) == [500, 65538]
        assert second_unit() == [0, 1]
        with pytest.raises(DeviceError, match="refuses the request"):
            read(bus, Block(1, 900, 2))


def test_the_frames_are_the_standard_s_wherever_the_reply_is_split(wire):
    reply, requests = bytes.fromhex("01 02 01 05 61 8B"), []
    for cut in range(len(reply)):

        def answer(request, cut=cut):
            requests.append(request)
            wire.send(reply[:cut])
            time.sleep(0.01)  # the pause on the wire is what is being tested
            wire.send(reply[cut:])

        wire.on_receive = answer
        assert read(Bus(str(wire.path), 19200), Block(1, 0, 8)) == [1, 0, 1, 0, 0, 0, 0, 0]
    assert set(requests) == {bytes.fromhex("01 02 00 00 00 08 79 CC")}


def test_a_late_reply_does_not_pass_for_the_next_one(wire):
    replies = iter([(1.3 * rs485.REPLY_SECONDS, 1), (0, 2)])

    def answer(_):
        delay, inputs = next(replies)
        time.sleep(delay)
        wire.send(with_crc(bytes([1, 2, 1, inputs])))

    wire.on_receive = answer
    assert read(Bus(str(wire.path), 19200), Block(1, 0, 2)) == [0, 1]


@pytest.mark.parametrize(
    ("unit", "echo", "cause"), [(2, False, "doesn't answer"), (1, True, "`echo`")]
)
def test_a_silent_unit_and_an_unexpected_echo_are_told_apart(wire, unit, echo, cause):
    ModbusUnit(wire, 8, unit).echo = echo
    with pytest.raises(DeviceError, match=cause):
        read(Bus(str(wire.path), 19200), Block(1, 0, 8))


@pytest.mark.parametrize("echo", [False, True])
@pytest.mark.parametrize(
    ("before", "after"), [("00", ""), ("", "00"), ("00 00", "00"), ("FF", "FE")]
)
def test_stray_bytes_round_a_frame_cost_no_retry(wire, before, after, echo):
    requests = []

    def answer(request):
        requests.append(request)
        for frame in [request] * echo + [with_crc(bytes([1, 4, 2, 0, len(requests)]))]:
            wire.send(bytes.fromhex(before) + frame + bytes.fromhex(after))

    wire.on_receive = answer
    with Bus(str(wire.path), 19200, echo=echo).bank(Block(1, 0, 1, words=1)) as sample:
        assert [sample() for _ in range(3)] == [[1], [2], [3]]


def test_a_long_reply_on_a_slow_line_is_waited_for(wire):
    unit = ModbusUnit(wire, 35, dialect=Dialect(baud=4800))
    unit.values = list(range(35))
    assert read(Bus(str(wire.path), 4800), Block(1, 0, 35, words=2)) == unit.values


def test_banks_that_never_rest_share_a_line_in_turn(wire, start):
    asked = []

    def answer(request):
        asked.append(request[0])
        time.sleep(0.01)  # a slow line
        wire.send(with_crc(bytes([request[0], 2, 1, 0])))

    wire.on_receive, bus = answer, Bus(str(wire.path), 19200)
    for unit in 1, 2, 3:
        start(Poller(partial(bus.bank, Block(unit, 0, 1)), Pace(0, 0, 9)))
    until(lambda: len(asked) >= 70)
    assert sum(unit == before for before, unit in pairwise(asked[10:70])) <= 3


@pytest.mark.parametrize("stop_bits", [1, 2])
def test_the_port_is_set_to_the_stop_bits(wire, stop_bits):
    ModbusUnit(wire, 1)
    watcher = os.open(wire.path, os.O_RDONLY | os.O_NOCTTY)
    read(Bus(str(wire.path), 19200, stop_bits=stop_bits), Block(1, 0, 1))
    assert bool(termios.tcgetattr(watcher)[2] & termios.CSTOPB) == (stop_bits == 2)
    os.close(watcher)


@pytest.mark.parametrize(
    ("code", "cause", "blames_the_config"),
    [
        (0x01, "`registers`", True),
        (0x02, "`first`", True),
        (0x04, "failure of its own", False),
        (0x06, "busy", False),
        (0x0B, "gateway whose device doesn't answer", False),
        (0x63, "reports a fault", False),
    ],
)
def test_a_unit_s_exception_names_its_own_cause(wire, monkeypatch, code, cause, blames_the_config):
    monkeypatch.setattr(rs485.Line, "drain", lambda _: None)  # only to save its wait
    ModbusUnit(wire, 4, dialect=Dialect(stray="both")).exception = code
    with pytest.raises(DeviceError, match=f"{cause}.*exception {code:02X}") as lost:
        read(Bus(str(wire.path), 19200), Block(1, 0, 4, words=2))
    assert ("`" in str(lost.value)) == blames_the_config


@pytest.mark.parametrize(
    ("dialect", "options", "values"),
    [
        (Dialect(), "-t 1", "1 0 1"),
        (Dialect(), "-t 3:int -B", "500 0 65538"),
        (Dialect(registers="holding", word_order="low_first"), "-t 4:int -s 2", "500 0 65538"),
    ],
)
def test_the_simulated_unit_answers_mbpoll(wire, dialect, options, values):
    ModbusUnit(wire, 3, dialect=dialect).values = [500, 0, 65538]
    words = [tool("mbpoll"), *f"-m rtu -P none -1 -c 3 {options}".split(), str(wire.path)]
    assert re.findall(r"\]:\s+(\d+)", subprocess.check_output(words, text=True)) == values.split()


@given(st.binary(max_size=12))
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_junk_in_place_of_a_reply_is_never_a_reading(wire, monkeypatch, junk):
    monkeypatch.setattr(rs485, "REPLY_SECONDS", 0.005)
    wire.on_receive = lambda _: wire.send(junk)
    with pytest.raises(DeviceError):
        read(Bus(str(wire.path), 115200), Block(1, 0, 8))


def test_a_stall_of_our_own_in_the_middle_of_a_write_loses_no_unit(wire, monkeypatch):
    ModbusUnit(wire, 1).set(0, 500)
    write, stalls = serial.Serial.write, [serial.SerialTimeoutException("Write timeout")]

    def stalled_once(port, data):
        write(port, data)
        if stalls:
            raise stalls.pop()

    monkeypatch.setattr(serial.Serial, "write", stalled_once)
    with Bus(str(wire.path), 115200).bank(Block(1, 0, 1, words=2)) as sample:
        assert sample() == [500]
