"""Text that someone typed, made safe to show."""

import html
import unicodedata

_CONTROLS = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def as_text(recorded: str) -> str:
    """One line that only shows: whatever would command a terminal, or reorder it, is spelt out."""

    def shown(letter: str) -> str:
        kind, direction = unicodedata.category(letter), unicodedata.bidirectional(letter)
        return ascii(letter)[1:-1] if kind in _CONTROLS or direction in _REORDERING else letter

    return recorded if recorded.isprintable() else "".join(map(shown, recorded))


def as_lines(recorded: str) -> str:
    return "\n".join(map(as_text, recorded.split("\n")))


def as_html(recorded: str) -> str:
    return html.escape(as_text(recorded))
