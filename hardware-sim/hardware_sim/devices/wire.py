"""The simulator's end of a serial line: a pty of its own making, or a rig's real port."""

import fcntl
import os
import select
import termios
import threading
import tty
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

import serial

from controller.errors import BadInput


class Cable(ABC):
    def __init__(self) -> None:
        self.on_receive: Callable[[bytes], None] = lambda _: None
        self.lock = threading.RLock()  # for a device that sends from more than one thread

    @property
    def plugged(self) -> bool:
        return True

    @abstractmethod
    def send(self, data: bytes) -> None: ...


class SerialCable(Cable):
    """A real port, or any pyserial URL."""

    def __init__(self, url: str, baud: int, parity: str = "N", stop_bits: int = 1) -> None:
        super().__init__()
        try:
            self._port = serial.serial_for_url(
                url, baud, parity=parity, stopbits=stop_bits, timeout=0.05
            )
        except (OSError, ValueError, termios.error) as error:
            raise BadInput(f"the rig can't open {url}: {error}") from None
        self._closing = threading.Event()
        self._listener = threading.Thread(target=self._listen, daemon=True)

    def __enter__(self) -> Self:
        self._listener.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._listener.join()
        self._port.close()

    def send(self, data: bytes) -> None:
        self._port.write(data)

    def _listen(self) -> None:
        while not self._closing.is_set():
            if data := self._port.read(self._port.in_waiting or 1):
                self.on_receive(data)


class Wire(Cable):
    """A real pty, behind a path that stays the same across unplugging."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._ends: tuple[int, int] | None = None
        self._listener: threading.Thread | None = None
        self._wake = -1
        self.plug()

    @property
    def plugged(self) -> bool:
        return self._ends is not None

    def plug(self) -> None:
        if self._ends:
            return
        device, controller = self._ends = os.openpty()
        tty.setraw(controller)
        os.set_blocking(device, False)
        self.path.unlink(missing_ok=True)
        # Not /dev/pts/N: if we were killed, our daemon would open the next pty of that number.
        self.path.symlink_to(f"/proc/{os.getpid()}/fd/{controller}")
        woken, self._wake = os.pipe()
        self._listener = threading.Thread(target=self._listen, args=(device, woken), daemon=True)
        self._listener.start()

    def unplug(self) -> None:
        if self._ends and self._listener:
            os.close(self._wake)
            self._listener.join()
            ends, self._ends = self._ends, None
            self.path.unlink(missing_ok=True)
            for end in ends:
                os.close(end)

    def release(self) -> None:
        """A real port forgets a dead owner's exclusive claim. A pty that we hold open doesn't."""
        if self._ends:
            fcntl.ioctl(self._ends[1], termios.TIOCNXCL)

    def send(self, data: bytes) -> None:
        """As on a real cable, bytes that nobody takes are lost."""
        if self._ends:
            with suppress(BlockingIOError):
                os.write(self._ends[0], data)

    def _listen(self, device: int, woken: int) -> None:
        while woken not in select.select([device, woken], [], [])[0]:
            with suppress(BlockingIOError):
                self.on_receive(os.read(device, 4096))
        os.close(woken)
