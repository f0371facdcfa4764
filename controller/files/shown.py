"""Text that someone typed, made safe to show."""

import html
import unicodedata

_CONTROLS = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def as_text(recorded: str, but: str = "") -> str:
    """One line that only shows: whatever would command a terminal, or reorder it, is spelt out."""

    def shown(letter: str) -> str:
        kind, direction = unicodedata.category(letter), unicodedata.bidirectional(letter)
        acts = kind in _CONTROLS or direction in _REORDERING
        return ascii(letter)[1:-1] if acts and letter not in but else letter

    return recorded if recorded.isprintable() else "".join(map(shown, recorded))


def as_lines(recorded: str) -> str:
    return as_text(recorded, but="\n")


def as_html(recorded: str) -> str:
    return html.escape(as_text(recorded))
