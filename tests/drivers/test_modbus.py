import asyncio
import re
import subprocess
import threading
import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pymodbus import FramerType
from pymodbus.datastore import ModbusDeviceContext, ModbusSequentialDataBlock, ModbusServerContext
from pymodbus.server import ModbusSerialServer, ModbusTcpServer

from drivers import modbus
from drivers.device import DeviceError
from drivers.modbus import Block, Bus
from hardware_sim.devices.modbus import ModbusUnit, with_crc
from hardware_sim.devices.wire import Wire
from hardware_sim.process import free_port
from tests.tools import tool


@pytest.fixture(params=["pty", "socket"])
def pymodbus_port(request, wire, tmp_path):
    """pymodbus's server with two units, on a pty or behind a serial server's socket."""
    far, port = Wire(tmp_path / "far"), free_port()
    far.on_receive, wire.on_receive = wire.send, far.send
    # pymodbus counts its blocks from 1.
    first = ModbusDeviceContext(
        di=ModbusSequentialDataBlock(1, [1, 0, 1, 0, 0, 0, 0, 0, 0, 1]),
        ir=ModbusSequentialDataBlock(101, [0, 500, 1, 2]),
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
    replies = iter([(1.3 * modbus.REPLY_SECONDS, 1), (0, 2)])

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


def test_the_simulated_unit_answers_mbpoll(wire):
    mbpoll = tool("mbpoll")
    unit = ModbusUnit(wire, 3)
    unit.set(0, 500)
    unit.set(2, 65538)

    def poll(table, count):
        words = [mbpoll, "-m", "rtu", "-P", "none", "-1", "-t", table, "-c", count, str(wire.path)]
        return re.findall(r"\]:\s+(\d+)", subprocess.check_output(words, text=True))

    assert (poll("1", "3"), poll("3", "6")) == (["1", "0", "1"], ["0", "500", "0", "0", "1", "2"])


@given(st.binary(max_size=12))
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_junk_in_place_of_a_reply_is_never_a_reading(wire, monkeypatch, junk):
    monkeypatch.setattr(modbus, "REPLY_SECONDS", 0.005)
    wire.on_receive = lambda _: wire.send(junk)
    with pytest.raises(DeviceError):
        read(Bus(str(wire.path), 115200), Block(1, 0, 8))
