"""Opening a serial port or pyserial URL for one owner."""

import fcntl
import os
import socket
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial

from drivers.device import DeviceError

# An unplugged adapter raises any of these, by which call notices. SerialException is an OSError.
PORT_ERRORS = (OSError, termios.error)


@contextmanager
def open_port(url: str, baud: int, timeout: float, parity: str = "N") -> Iterator[serial.Serial]:
    """Any failure of the port, while opening it or inside the block, becomes a DeviceError."""
    try:
        port = serial.serial_for_url(
            url, baud, parity=parity, timeout=timeout, write_timeout=1, exclusive=True
        )
    except (*PORT_ERRORS, ValueError) as error:
        raise DeviceError(f"can't open {url}: {_cause(error)}") from None
    try:
        _claim(port, url)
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
    return port.read(port.in_waiting or 1)


def _claim(port: serial.Serial, url: str) -> None:
    if url.startswith("socket://"):
        _keep_alive(port.fileno())
    elif "://" not in url:
        # pyserial's `exclusive` is only advisory, and a second reader would steal cards.
        fcntl.ioctl(port.fileno(), termios.TIOCEXCL)
        with suppress(ValueError, NotImplementedError):  # ptys and some adapters have no such mode
            port.set_low_latency_mode(True)


def _keep_alive(descriptor: int) -> None:
    """A serial server that loses power sends nothing, so it must be asked."""
    with socket.socket(fileno=os.dup(descriptor)) as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for option in ("TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT"):
            if hasattr(socket, option):
                link.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), 1)


def _cause(error: Exception) -> str:
    code = error.args[0] if error.args else None
    return os.strerror(code) if isinstance(code, int) else str(error)
