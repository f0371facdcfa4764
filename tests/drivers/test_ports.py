"""Every kind of port that a config can name."""

import os
import select
import socket
import subprocess
import termios
import threading
from contextlib import suppress
from types import SimpleNamespace

import pytest
import serial
from serial.rfc2217 import PortManager
from serial.tools import list_ports

from drivers import ports
from drivers.beetek import BeeTekParser
from drivers.cd5220 import Cd5220
from drivers.device import DeviceError
from drivers.modbus import Block, Bus
from drivers.outputs import MAX_CLIENTS, ListeningOutput
from drivers.ports import open_port, read_some
from drivers.reader import SerialReader
from drivers.readings import CardRead, Connected, Disconnected
from hardware_sim.devices.modbus import ModbusUnit
from hardware_sim.devices.pole import PoleDisplay
from hardware_sim.devices.readers import message_for
from hardware_sim.devices.wire import Cable
from hardware_sim.process import free_port
from tests.waiting import until

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:serial.rfc2217")


class SerialServer(Cable):
    """pyserial's own server side of RFC 2217. `uart` has the settings that a client asked for."""

    def __init__(self):
        super().__init__()
        self.uart = serial.serial_for_url("loop://")
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"rfc2217://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._serve, daemon=True).start()

    def send(self, data):
        self.client.sendall(b"".join(self._manager.escape(data)))

    def _serve(self):
        with suppress(OSError):
            while True:
                self.client = self.listener.accept()[0]
                with self.client, suppress(OSError):
                    self._manager = PortManager(
                        self.uart, SimpleNamespace(write=self.client.sendall)
                    )
                    while data := self.client.recv(4096):
                        self.on_receive(b"".join(self._manager.filter(data)))


@pytest.fixture
def server():
    with (running := SerialServer()).listener:
        yield running
        running.listener.shutdown(socket.SHUT_RDWR)


def test_a_shoe_behind_an_rfc2217_server_is_read_and_comes_back(server, start):
    heard = start(SerialReader(server.url, 4800, BeeTekParser))
    assert (heard.next(), server.uart.baudrate) == (Connected(), 4800)
    server.client.shutdown(socket.SHUT_RDWR)
    assert server.url in heard.next().why
    assert heard.next() == Connected()
    server.send(message_for("As"))
    assert heard.next() == CardRead("As")


def test_modbus_through_an_rfc2217_server_sets_its_line_and_carries_every_byte(server):
    ModbusUnit(server, 2).values = [0xFFFF_FFFF, 500]  # FF is Telnet's escape
    with Bus(server.url, 9600, parity="E", stop_bits=2).bank(Block(1, 0, 2, words=2)) as sample:
        assert sample() == [0xFFFF_FFFF, 500]
    assert (server.uart.baudrate, server.uart.parity, server.uart.stopbits) == (9600, "E", 2)


def test_an_output_goes_through_an_rfc2217_server(server, start):
    twin, display = PoleDisplay(server), Cd5220(server.url)
    start(display)
    display.show("Place", "your bets")
    until(lambda: twin.lines == ("Place", "your bets"))


def test_a_server_that_floods_is_dropped_before_it_fills_the_memory(server, monkeypatch):
    monkeypatch.setattr(ports, "MAX_UNREAD", 100)

    def flood():
        with open_port(server.url, 9600, 0) as port:
            server.send(bytes(200))
            until(lambda: port.in_waiting == 200)
            read_some(port)

    with pytest.raises(DeviceError, match="more than can be read"):
        flood()


@pytest.mark.parametrize("scheme", ["socket", "rfc2217"])
def test_a_serial_server_is_kept_alive(server, scheme):
    with open_port(server.url.replace("rfc2217", scheme), 9600, 0) as port:
        assert port._socket.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


def test_a_serial_server_s_last_card_is_not_lost_when_it_closes(start):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        heard = start(SerialReader(url, 9600, BeeTekParser))
        with server.accept()[0] as peer:
            assert heard.next() == Connected()
            peer.sendall(message_for("As"))
    assert heard.until(Disconnected)[:-1] == [CardRead("As")]


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "alt://{}",
        "alt://{}?class=PosixPollSerial",
        "spy://{}?file=/dev/null",
        "hwgrep://SHOE",
    ],
)
def test_a_local_port_by_any_name_is_read_by_us_alone(wire, monkeypatch, form):
    device, url = wire.path.resolve(), form.format(wire.path)
    monkeypatch.setattr(
        list_ports, "comports", lambda _: [(str(device), "SHOE", "")]
    )  # no USB here
    device.chmod(0o666)
    cat = ["head", "-c0", str(device)]
    unprivileged = {"user": "nobody"} if os.geteuid() == 0 else {}
    with open_port(url, 9600, 0.01) as port:
        assert b"busy" in subprocess.run(cat, capture_output=True, **unprivileged).stderr
        with pytest.raises(DeviceError, match="can't open"), open_port(url, 9600, 0):
            pass
        assert read_some(port) == b""
        wire.send(b"x")
        select.select([port], [], [], 10)
        assert read_some(port) == b"x"
    assert subprocess.run(cat, **unprivileged).returncode == 0


@pytest.mark.parametrize("url", ["hwgrep://(", "alt:///absent?class=VERSION"])
def test_a_url_that_pyserial_trips_on_is_named(monkeypatch, url):
    monkeypatch.setattr(list_ports, "comports", lambda _: [])
    with pytest.raises(DeviceError, match="can't open"), open_port(url, 9600, 0):
        pass


@pytest.mark.parametrize(
    "error", [serial.SerialException("x"), OSError(5, "x"), termios.error(5, "x")]
)
def test_each_error_of_an_unplugged_port_is_a_lost_device(wire, error):
    with pytest.raises(DeviceError, match="lost"), open_port(str(wire.path), 9600, 0):
        raise error


def test_an_address_that_cannot_be_had_yet_is_waited_for(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = taken.getsockname()
        heard = start(ListeningOutput(*address, backlog=9))
        assert "can't listen" in heard.next().why
    assert heard.next() == Connected()
    socket.create_connection(address).close()


def test_callers_that_have_hung_up_take_no_recorder_s_place(start):
    address = "127.0.0.1", free_port()
    output = ListeningOutput(*address, backlog=9)
    assert start(output).next() == Connected()
    with socket.create_connection(address, timeout=20) as recorder:
        for _ in range(MAX_CLIENTS):  # as a monitor that tries the port does
            socket.create_connection(address).close()
        output.send(b"R1")
        assert recorder.recv(2) == b"R1"
