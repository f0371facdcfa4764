"""HTML for paper, which stands alone. Every value goes through `as_html` here."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable

from controller.files.shown import as_html

_SHEETS = files("controller.pit.tray") / "static" / "sheets.css"


def document(title: str, pages: Iterable[str], css: Traversable = _SHEETS) -> str:
    head = f'<meta charset="utf-8"><title>{as_html(title)}</title><style>{css.read_text()}</style>'
    return f'<!doctype html><html lang="en">{head}{"".join(pages)}</html>'


def page(title: str, stamps: Iterable[str], *parts: str) -> str:
    marks = "".join(text(stamp, "stamp") for stamp in stamps)
    return f"<article><h1>{as_html(title)}</h1>{marks}{''.join(parts)}</article>"


def text(words: str, kind: str = "") -> str:
    return f'<p class="{kind}">{as_html(words)}</p>'


def section(title: str, *parts: str) -> str:
    return f"<section><h2>{as_html(title)}</h2>{''.join(parts)}</section>"


def beside(*parts: str) -> str:
    return f'<div class="beside">{"".join(parts)}</div>'


def table(kind: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A heading that starts with ">" sets its column to the right. Blank ones aren't printed."""
    sides = [' class="right"' * heading.startswith(">") for heading in headings]

    def line(tag: str, cells: Sequence[object]) -> str:
        marked = zip(sides, cells, strict=True)
        return (
            f"<tr>{''.join(f'<{tag}{s}>{as_html(str(cell))}</{tag}>' for s, cell in marked)}</tr>"
        )

    names = [heading.lstrip(">") for heading in headings]
    head = f"<thead>{line('th', names)}</thead>" if any(names) else ""
    return f'<table class="{kind}">{head}<tbody>{"".join(line("td", x) for x in rows)}</table>'


def footer(signers: Iterable[str], proof: str) -> str:
    lines = beside(*(text(who, "signature") for who in signers))
    return f"<footer>{lines}{text(proof, 'proof')}</footer>"
