"""Side bets as a house writes them, laid over the game's built-in ones."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from controller.errors import BadInput, listed, suggest
from controller.files.schema import AnyCase, BadKey, KeyPath, Model, OneLine, matching, under
from controller.games import shipped
from controller.games.layout import Source
from controller.poker.money import TypedAmount, TypedPercent

MOST_SIDE_BETS = 4  # at one seat

MeterName = Annotated[
    str, matching(r"[A-Za-z0-9][\w.-]{0,31}", "use up to 32 letters, digits, dots and dashes")
]
SideBetName = Annotated[
    str, matching(r"[a-z][a-z0-9_]{0,31}", "name it with up to 32 small letters, digits and _")
]
Positive = Annotated[TypedAmount, Field(gt=0)]


class MeterTerms(Model):
    """A table's own meter, or the name of one whose terms the floor keeps."""

    seed: Positive | None = None
    contribution: TypedPercent | None = None
    reserve: TypedPercent | None = None
    linked: MeterName | None = None

    @model_validator(mode="after")
    def _own_or_linked(self) -> Self:
        for key in "seed", "contribution", "reserve":
            if self.linked and getattr(self, key) is not None:
                raise BadKey((key,), "is the floor's to set, on a linked meter: remove it")
            if not self.linked and getattr(self, key) is None and key != "reserve":
                raise BadKey((key,), "is missing: a meter has a seed and a contribution")
        if (self.contribution or 0) + (self.reserve or 0) > 1:
            raise BadKey(("reserve",), "and the contribution come to more than the whole stake")
        return self


class SideBet(Model):
    """What it pays is kept with the other tables, in the rules' `paytables`."""

    label: Annotated[str, Field(max_length=32), OneLine] | None = None
    short: Annotated[str, Field(max_length=12), OneLine] | None = None
    cards: tuple[Annotated[Source, AnyCase], ...]
    on_fold: Annotated[Literal["stays", "loses"] | None, AnyCase] = None
    alone: bool = False
    stake: Positive | None = None
    meter: MeterTerms | None = None
    envy: dict[str, Positive] | None = None

    @model_validator(mode="after")
    def _progressive_is_whole(self) -> Self:
        if self.meter and self.stake is None:
            raise BadKey(("stake",), "is missing: a progressive has one fixed stake")
        if self.envy and not self.meter:
            raise BadKey(("envy",), "is paid only by a progressive: give it a meter")
        return self


_KEYS = (*SideBet.model_fields, "pays", "from")


class Laid(NamedTuple):
    rules: dict[str, Any]  # with every side bet in full, and its table in `paytables`
    stated: dict[str, KeyPath]  # where the house itself gave each table


def lay_side_bets(rules: Mapping[str, Any], built_in: Mapping[str, Any]) -> Laid:
    """The result is what a round records, and laying it again changes nothing."""
    typed, tables = (_mapping(rules.get(key), key) for key in ("side_bets", "paytables"))
    stated: dict[str, KeyPath] = {name: ("paytables", name) for name in tables}
    bets: dict[str, Any] = {}
    for name in {**built_in, **typed}:
        with under("side_bets", name):
            bet, states_table = _whole(name, typed.get(name, {}), built_in)
            if states_table and bet and tables.get(name, bet["pays"]) != bet["pays"]:
                raise BadKey(("pays",), f"is also set by paytables.{name}: keep one")
            if bet and "pays" not in bet and name not in tables:
                raise BadKey(("pays",), "is missing: list the hands that it pays")
        bets[name] = bet
        if bet is None:
            tables.pop(name, None)
        elif "pays" in bet:
            tables.setdefault(name, bet.pop("pays"))
        if states_table:
            stated[name] = "side_bets", name, "pays"
    if len(on_felt := [name for name in bets if bets[name] is not None]) > MOST_SIDE_BETS:
        raise BadKey(
            ("side_bets", on_felt[-1]),
            f"is one too many: a seat has up to {MOST_SIDE_BETS} side bets, and this felt would "
            f"have {listed(on_felt)}. Set one to none",
        )
    laid = {**rules, "side_bets": bets, "paytables": tables}
    if isinstance(limits := rules.get("limits"), dict):
        laid["limits"] = {name: limits[name] for name in limits if bets.get(name, {}) is not None}
    return Laid(laid, stated)


def _mapping(typed: Any, key: str) -> dict[str, Any]:
    if not isinstance(typed or {}, dict):
        raise BadKey((key,), "should hold keys and values, such as {key: value}")
    return dict(typed or {})


def _whole(
    name: str, typed: Any, built_in: Mapping[str, Any]
) -> tuple[dict[str, Any] | None, bool]:
    """A side bet with all its keys, and whether the house has chosen its table."""
    if typed is None or str(typed).strip().lower() == "none":
        if name not in built_in:
            raise BadInput(
                f"isn't a built-in side bet, so there is nothing to drop; {suggest(name, built_in)}"
            )
        return None, False
    own = dict(typed) if isinstance(typed, dict) else {"from": typed}
    for key in own:
        if key not in _KEYS:
            raise BadKey((key,), f"unknown key; {suggest(key, _KEYS)}")
    base, states_table = dict(built_in.get(name, {})), "pays" in own or "from" in own
    if "from" in own:
        base = _shipped(own.pop("from"), ("from",) if isinstance(typed, dict) else ())
    elif not base and "cards" not in own:
        advice = f". If it is a built-in one, {suggest(name, built_in)}" if built_in else ""
        raise BadKey(("cards",), f"is missing: a new side bet lists the cards it judges{advice}")
    if "label" in own:
        base.pop("short", None)  # it was short for another label
    return base | own, states_table


def _shipped(typed: object, key: KeyPath) -> dict[str, Any]:
    name, names = str(typed).strip().lower().replace("_", "-"), shipped.side_bet_names()
    if name not in names:
        raise BadKey(
            key,
            "should be none, a side bet's keys, or the name of a shipped one; "
            + suggest(name, names),
        )
    return shipped.side_bet(name)
