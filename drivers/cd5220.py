"""A CD5220 display: two lines of twenty characters."""

from drivers.outputs import PortOutput

BAUD, WIDTH = 9600, 20
_RESET, _CLEAR = b"\x1b\x40", b"\x0c"


class Cd5220(PortOutput):
    def __init__(self, url: str, baud: int = BAUD) -> None:
        super().__init__(url, baud, backlog=1, greeting=_RESET + _CLEAR)

    def show(self, upper: str, lower: str) -> None:
        self.send(b"\x1bQA%b\r\x1bQB%b\r" % (_line(upper), _line(lower)))


def _line(text: str) -> bytes:
    printable = "".join(char if " " <= char <= "~" else "?" for char in text)
    return printable[:WIDTH].ljust(WIDTH).encode()
