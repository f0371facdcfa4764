"""The rack card: what the sign posts, as one HTML file that prints at 4 by 9 inches."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import combinations, pairwise
from xml.etree.ElementTree import Element, tostring

from controller.games.game import Game
from controller.games.settlement import closed_by_limits
from controller.table.setup import Setup
from controller.view import posted_words as words
from controller.view.notation import PLAIN, Notation
from controller.view.posted import Placard, Posted, posted

STYLES = "cloth.css", "card.css"
# In lines of a paytable. These only choose where to turn over: what overruns a side is never cut.
LINES_A_SIDE, HEADING_LINES = 32, 4


def rack_card(setup: Setup, notation: Notation = PLAIN) -> str:
    game = setup.house
    content = posted(setup, game.limits, closed_by_limits(game, game.limits))
    folder = files("controller.display.sign") / "static"
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("title", content["title"]),
        _tag("style", "".join((folder / name).read_text("utf-8") for name in STYLES)),
    )
    sides = [_side(game, content, placards) for placards in _by_side(content["paytables"])]
    for element in (each for side in sides for each in side.iter()):
        element.text = notation.sentence(element.text or "")
    page = _tag("html", head, _tag("body", *sides), lang="en", **{"data-game": content["game"]})
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _by_side(placards: Sequence[Placard]) -> list[Sequence[Placard]]:
    """Whole paytables, in order, spread evenly over the fewest sides that hold them."""

    def longest(sides: list[Sequence[Placard]]) -> int:
        return max(map(_lines, sides))

    for turns in range(len(placards)):
        ways = [
            [placards[start:end] for start, end in pairwise((0, *cuts, len(placards)))]
            for cuts in combinations(range(1, len(placards)), turns)
        ]
        if longest(evenest := min(ways, key=longest)) <= LINES_A_SIDE:
            return evenest
    return [[placard] for placard in placards]


def _lines(placards: Sequence[Placard]) -> int:
    tables = (table for each in placards for table in (each["lines"], each["envy"]) if table)
    return sum(HEADING_LINES + len(table) for table in tables)


def _side(game: Game, content: Posted, placards: Sequence[Placard]) -> Element:
    """Either side may be the one that faces the player, so each has the limits and the rules."""
    limits = [_pair("p.limit", each["heading"], each["text"]) for each in content["limits"]]
    rules = [_rule(content["dealer"]["heading"], content["dealer"]["text"])]
    if cap := content["max_payout"]:
        amounts = "\n".join(cap["amounts"])
        rules.append(_rule(f"{words.MAX_PAYOUT}: {amounts}", cap["applies_to"]))
    return _tag(
        "article.side",
        _tag("p.test", words.TEST_TABLE) if content["test"] else None,
        _tag("header", _tag("h1", content["title"]), *limits),
        _tag("main", *(_placard(game, placard) for placard in placards)),
        _tag("footer", *rules),
        style=f"--room: {LINES_A_SIDE / _lines(placards):.2f}",
    )


def _placard(game: Game, placard: Placard) -> Element:
    envy = _pair("h3", words.ENVY, words.ENVY_IS), *_rows(placard["envy"])
    return _tag(
        "section.placard",
        _pair("h2", placard["label"], placard["limits"] or ""),
        _tag("p.terms", placard["judged_on"]),
        _meter(game, placard["wager"]),
        _tag("div.lines", *_rows(placard["lines"])),
        _tag("div.envy", *envy) if placard["envy"] else None,
        style=f"--lines: {len(placard['lines'])}",
    )


def _meter(game: Game, wager: str) -> Element | None:
    if (meter := game.progressives.get(wager)) is None:
        return None
    if meter.linked:
        return _tag("p.meter", words.LINKED)
    seed = game.currency.spoken(game.currency.minor(meter.seed))
    return _tag("p.meter", words.STARTS_AT.format(seed=seed))


def _rows(lines: Sequence[tuple[str, str]]) -> list[Element]:
    return [_pair("p.row", line, pays) for line, pays in lines]


def _pair(selector: str, name: str, value: str) -> Element:
    return _tag(selector, _tag("span", name), _tag("b", value))


def _rule(heading: str, text: str) -> Element:
    return _tag("div", _tag("h2", heading), _tag("p", text))


def _tag(selector: str, *children: Element | str | None, **attributes: str) -> Element:
    """Text is escaped when the tree is written, so a label is never markup."""
    name, _, kind = selector.partition(".")
    element = Element(name, {"class": kind} if kind else {}, **attributes)
    element.text = "".join(child for child in children if isinstance(child, str))
    element.extend(child for child in children if isinstance(child, Element))
    return element
