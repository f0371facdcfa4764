"""What a table posts: its limits and paytables, for the dealer, the players' sign and the card."""

from collections.abc import Container, Mapping

from typing_extensions import TypedDict

from controller.errors import listed
from controller.games.game import Bounds, Game
from controller.games.layout import Award, Role, Wager, envy_of
from controller.poker.money import ForOne, Pay, Share, percent_text
from controller.table.chips import stakes
from controller.table.setup import Setup
from controller.table.state import Table
from controller.view import posted_words as words
from controller.view.judged_on import judged_on
from controller.view.shapes import Paytable, PostedRules


class Placard(Paytable):
    """A paytable in the players' words: "3 to 2", and envy of "$1,000"."""

    limits: str | None  # a side bet's
    closed: bool


class Notice(TypedDict):
    heading: str
    text: str


class Cap(TypedDict):
    amounts: list[str]
    applies_to: str


class Posted(TypedDict):
    """All that the sign and the rack card have in common, in the words that they show."""

    game: str
    title: str
    test: bool
    limits: list[Notice]  # of the game's own wagers
    dealer: Notice
    max_payout: Cap | None
    paytables: list[Placard]


def posted_rules(table: Table) -> PostedRules:
    """The paytables and limits, as programs and the dealer's screen read them."""
    game, text = table.game, table.setup.currency.text
    return {
        "setup": table.setup.model_dump(mode="json"),
        "qualifier": game.qualifier,
        "paytables": [_paytable(game, paid) for paid in _tabled(game)],
        "limits": {w: [text(end) for end in ends] for w, ends in stakes.limits(table).items()},
        "max_payout": text(game.max_payout),
        "max_table_payout": text(game.max_table_payout),
    }


def posted(setup: Setup, limits: Mapping[str, Bounds], closed: Container[str]) -> Posted:
    game = setup.house
    own = sorted((w for w in game.wagers.values() if w.role is not Role.SIDE), key=_as_bet)
    ranges = {wager.label: _range(game, limits.get(wager.name)) for wager in own}
    tabled = sorted(
        _tabled(game), key=lambda paid: (_is_side(paid), paid.name in game.progressives)
    )
    return {
        "game": setup.game,
        "title": game.title,
        "test": setup.test,
        "limits": _together({label: text for label, text in ranges.items() if text}),
        "dealer": _dealer(game),
        "max_payout": _cap(game),
        "paytables": [_placard(game, paid, limits, closed) for paid in tabled],
    }


def _tabled(game: Game) -> list[Wager | Award]:
    return [paid for paid in game.paid.values() if paid.lines]


def _is_side(paid: Wager | Award) -> bool:
    return isinstance(paid, Wager) and paid.role is Role.SIDE


def _as_bet(wager: Wager) -> tuple[int, str]:
    """The Ante first, although it isn't paid first."""
    return wager.role.value, wager.label


def _paytable(game: Game, paid: Wager | Award) -> Paytable:
    return {
        "wager": paid.name,
        "label": paid.label,
        "lines": game.posted(paid.name),
        "judged_on": judged_on(game, paid),
        "envy": [(line, game.currency.text(amount)) for line, amount in _envy(game, paid.name)],
    }


def _placard(
    game: Game, paid: Wager | Award, limits: Mapping[str, Bounds], closed: Container[str]
) -> Placard:
    name, spoken = paid.name, game.currency.spoken
    staked = _range(game, limits.get(name)) if _is_side(paid) else None
    if isinstance(paid, Wager) and paid.stake:
        staked = words.STAKE.format(stake=spoken(paid.stake))
    return {
        "wager": name,
        "label": paid.label,
        "lines": [(row.line.label, _pays(row.pays)) for row in game.tables[name].rows],
        "judged_on": judged_on(game, paid),
        "envy": [(line, spoken(amount)) for line, amount in _envy(game, name)],
        "limits": words.CLOSED if name in closed else staked,
        "closed": name in closed,
    }


def _envy(game: Game, wager: str) -> list[tuple[str, int]]:
    rows = game.envy[wager].rows if wager in game.envy else []
    return [(row.line.label, game.currency.minor(row.pays)) for row in rows]


def _pays(pay: Pay) -> str:
    if isinstance(pay, Share):
        return words.SHARE.format(share=percent_text(pay.part))
    won, staked = pay.numerator, pay.denominator
    if isinstance(pay, ForOne):
        return words.FOR_ONE.format(returned=won + staked, staked=staked)
    return words.ODDS.format(won=won, staked=staked) if pay else words.PUSH


def _range(game: Game, bounds: Bounds | None) -> str | None:
    least, most = bounds or (None, None)
    low = game.currency.spoken(least) if least else None
    high = None if most is None else game.currency.spoken(most)
    if low and high:
        return low if low == high else words.BETWEEN.format(low=low, high=high)
    if low or high:
        return (words.AT_LEAST if low else words.AT_MOST).format(low=low, high=high)
    return None


def _together(ranges: Mapping[str, str]) -> list[Notice]:
    """Wagers with the same limits are posted once: "Ante and Blind"."""
    return [
        {"heading": listed(label for label in ranges if ranges[label] == text), "text": text}
        for text in dict.fromkeys(ranges.values())
    ]


def _dealer(game: Game) -> Notice:
    if not game.dealer_plays:
        return {"heading": words.NO_DEALER, "text": words.AGAINST_THE_TABLE}
    heading = words.QUALIFIER.format(hand=game.qualifier) if game.qualifier else ""
    return {"heading": heading, "text": game.if_unqualified}


def _cap(game: Game) -> Cap | None:
    caps = {words.PER_SEAT: game.max_payout, words.PER_TABLE: game.max_table_payout}
    amounts = [per.format(amount=game.currency.spoken(cap)) for per, cap in caps.items() if cap]
    return {"amounts": amounts, "applies_to": _capped(game)} if amounts and game.capped else None


def _capped(game: Game) -> str:
    # Envy goes without saying wherever it goes with its wager, and a fee never wins.
    unsaid = {envy_of(n) for n in game.envy if (n in game.capped) == (envy_of(n) in game.capped)}
    names = [n for n in game.labels if n not in unsaid and not (game.fee and n == game.fee.name)]
    capped = [game.labels[name] for name in names if name in game.capped]
    free = [game.labels[name] for name in names if name not in game.capped]
    if len(free) > 1 and free == [game.labels[name] for name in game.progressives]:
        free = [words.PROGRESSIVES]
    if not free:
        said = words.CAPS_ALL
    elif len(free) < len(capped):
        said = words.CAPS_ALL_BUT.format(wagers=listed(free))
    else:
        said = words.CAPS_ONLY.format(wagers=listed(capped))
    return f"{said} {words.SHARES_IN_FULL}" if game.capped & game.progressives.keys() else said
