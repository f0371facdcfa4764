"""The daemon's end of its linked meters. It opens no connection: the shipper asks, and answers."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal

from controller import words
from controller.daemon.loop import TableLoop
from controller.daemon.offers import offers
from controller.files.durable import write_durably
from controller.files.schema import under
from controller.files.shown import as_text
from controller.floor.messages import SILENT_SECONDS, Answers, Award, Offer, Question, Value
from controller.games.summary import Json
from controller.table.inputs import FloorAward, FloorMeter
from controller.table.meters.shares import open_claims
from controller.table.state import Table

MOST_REFUSAL_LETTERS = 500
RISE_SECONDS = 5.0  # a busy meter rises all the time, and each rise that is shown is a record


class Link:
    def __init__(self, loop: TableLoop, clock: Callable[[], float] = time.monotonic) -> None:
        self._loop, self._clock = loop, clock
        self.token = secrets.token_urlsafe(32)
        self._heard = clock()
        self._recorded: dict[str, float] = {}  # when each wager's value last was
        # An open round is finished by its own rules. Both are counted now, before any card waits.
        old, new = loop.table.setup, loop.config.setup
        setups = [new] if old == new else [old, new]
        self._offers = [(setup, offers(setup.house, loop.config.keys)) for setup in setups]

    @contextmanager
    def offered(self) -> Iterator[None]:
        """Leave the token where the shipper looks for it. The folder's group decides who reads."""
        path = self._loop.config.state.link_token
        path.unlink(missing_ok=True)
        if any(made for _, made in self._offers):
            path.parent.mkdir(0o750, exist_ok=True)
            write_durably(path, self.token.encode(), 0o640)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)

    async def question(self) -> Json:
        table = self._loop.shown
        question = Question(
            table=table.setup.table,
            closed=_closed(table),
            offers=self._offers_of(table),
            claims=list(open_claims(table)),
        )
        await asyncio.sleep(0)  # a round that has just closed is copied out on the next turn
        return question.model_dump(mode="json")

    async def hear(self, body: Json) -> None:
        with under():
            answers = Answers.model_validate(body)
        await self._loop.ready()
        self._heard = self._clock()
        awards = {award.wager: award for award in answers.awards if self._is_awaited(award)}
        for offer in self._offers_of(self._loop.table):
            value = next((v for v in answers.values if v.offer == offer), Value(offer=offer))
            if (award := awards.get(offer.wager)) and award.refusal:
                value = Value(offer=offer, refusal=award.refusal)  # so that it can be keyed
            elif award:
                self._take_award(award)
            self._tell_refusal(value)
            # One that was read before our last round was shipped lacks that round's stakes.
            if value.amount is None or answers.closed == _closed(self._loop.table):
                self._take_value(value, at_once=award is not None)
        self._loop.flush()

    def drop_if_silent(self) -> None:
        """Called every second. The shipper may be dead, or waiting on a database that has hung."""
        if self._clock() - self._heard >= SILENT_SECONDS and not self._loop.table.waiting:
            for wager in list(self._loop.table.linked):
                self._loop.take(FloorMeter(ms=self._loop.clock.now(), wager=wager, amount=None))

    def _offers_of(self, table: Table) -> list[Offer]:
        return next(made for setup, made in self._offers if setup == table.setup)

    def _is_awaited(self, award: Award) -> bool:
        """An answer may cross with a ruling. The floor puts that right from what follows."""
        awaited = ((c["wager"], c["round"], c["claim"]) for c in open_claims(self._loop.table))
        return (award.wager, award.round, award.claim) in awaited

    def _take_award(self, award: Award) -> None:
        minor = self._loop.table.setup.currency.minor
        self._loop.take(
            FloorAward(
                ms=self._loop.clock.now(),
                wager=award.wager,
                round=award.round,
                claim=award.claim,
                shares={seat: minor(won) for seat, won in award.shares.items()},
            )
        )

    def _take_value(self, value: Value, *, at_once: bool) -> None:
        wager, amount, now = value.offer.wager, value.amount, self._clock()
        known = self._loop.table.linked.get(wager)
        rise = amount - known.amount if known and amount else None
        if rise == Decimal(0) or not (known or amount):
            return
        if rise and rise > 0 and not at_once and now - self._recorded[wager] < RISE_SECONDS:
            return
        self._recorded[wager], ms = now, self._loop.clock.now()
        self._loop.take(
            FloorMeter(ms=ms, wager=wager, amount=amount, contribution=value.contribution)
        )

    def _tell_refusal(self, value: Value) -> None:
        """It stands until the floor gives a value."""
        if value.refusal or value.amount:
            label = self._loop.table.game.labels[value.offer.wager]
            why = as_text(value.refusal or "")[:MOST_REFUSAL_LETTERS]
            text = words.FLOOR_REFUSES.format(label=label, why=why) if why else None
            self._loop.alert(f"meter {value.offer.wager}", text, cause=why)


def _closed(table: Table) -> int:
    return table.rounds - (table.open_round is not None)
