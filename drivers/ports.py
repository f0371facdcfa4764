"""Opening a serial port or pyserial URL for one owner."""

import fcntl
import os
import select
import socket
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial
from serial import rfc2217
from serial.urlhandler import protocol_socket

from drivers.device import DeviceError

# An unplugged adapter raises any of these, by which call notices. SerialException is an OSError.
PORT_ERRORS = (OSError, termios.error)
MAX_UNREAD = 65_536  # bytes. The kernel limits the other kinds of port, but not rfc2217://


@contextmanager
def open_port(
    url: str, baud: int, timeout: float, parity: str = "N", stop_bits: int = 1
) -> Iterator[serial.Serial]:
    """Any failure of the port, while opening it or inside the block, becomes a DeviceError."""
    try:
        port = serial.serial_for_url(
            url, baud, parity=parity, stopbits=stop_bits, timeout=timeout, do_not_open=True
        )
        port.exclusive = True
        if not isinstance(port, rfc2217.Serial):  # which refuses one, and has its own of 5 seconds
            port.write_timeout = 1
        port.open()
    except Exception as error:  # noqa: BLE001 - each kind of URL has errors of its own
        raise DeviceError(f"can't open {url}: {_cause(error)}") from None
    try:
        _claim(port)
        yield port
    except PORT_ERRORS as error:
        raise DeviceError(f"lost {url}: {_cause(error)}") from None
    finally:
        with suppress(*PORT_ERRORS):
            fcntl.ioctl(port.fileno(), termios.TIOCNXCL)
        with suppress(*PORT_ERRORS):
            port.close()


def read_some(port: serial.Serial) -> bytes:
    """Never ask for more than has come: on socket://, a longer read is lost if the peer closes."""
    if (waiting := port.in_waiting) > MAX_UNREAD:
        raise serial.SerialException("it sends more than can be read")
    # This class, which alt:// offers, fails with a NameError whenever its own wait runs out.
    if (
        isinstance(port, serial.PosixPollSerial)
        and not select.select([port], [], [], port.timeout)[0]
    ):
        return b""
    return port.read(waiting or 1)


def _claim(port: serial.SerialBase) -> None:
    """By what the port is, and not by its name: alt://, hwgrep:// and spy:// are local too."""
    if isinstance(port, serial.Serial):
        # pyserial's `exclusive` is only advisory, and a second reader would steal cards.
        fcntl.ioctl(port.fileno(), termios.TIOCEXCL)
        with suppress(ValueError, NotImplementedError):  # ptys and some adapters have no such mode
            port.set_low_latency_mode(True)
    elif isinstance(port, protocol_socket.Serial | rfc2217.Serial):
        _keep_alive(port._socket)  # type: ignore[union-attr]  # rfc2217 has no fileno()


def _keep_alive(link: socket.socket) -> None:
    """A serial server that loses power sends nothing, so it must be asked."""
    link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for option in ("TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT"):
        if hasattr(socket, option):
            link.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), 1)


def _cause(error: Exception) -> str:
    code = error.args[0] if error.args else None
    return os.strerror(code) if isinstance(code, int) else str(error)
