"""The sign's page and its feed. Neither takes a command."""

from aiohttp import web

from controller.display.desk import RunningTable
from controller.display.feed import event_of
from controller.display.sign.message import PAGE_WORDS, Felt, sign_message
from controller.display.web import static_routes
from controller.table.chips import stakes
from controller.view.posted import posted


class SignFeed:
    """Worked out only when a listener asks, so a table with no sign does none of it."""

    def __init__(self, running: RunningTable) -> None:
        self._running = running
        self._posting: tuple[object, Felt] | None = None
        self._sent: tuple[object, object, bytes] | None = None  # every listener gets the same

    def event(self) -> bytes:
        message, table = self._running.feed.message, self._running.shown
        if self._sent is None or self._sent[0] is not message or self._sent[1] is not table:
            self._sent = message, table, event_of(sign_message(self._felt(), message))
        return self._sent[2]

    async def stream(self, request: web.Request) -> web.StreamResponse:
        return await self._running.feed.stream(request, event=self.event)

    def _felt(self) -> Felt:
        table = self._running.shown
        rules = table.setup, stakes.limits(table), stakes.closed_wagers(table)
        if self._posting is None or self._posting[0] != rules:
            game, currency = table.game, table.setup.currency
            felt: Felt = {
                "posted": posted(*rules),
                "words": PAGE_WORDS,
                "currency": {"symbol": currency.symbol, "places": currency.places},
                "dealer_size": game.dealer_size,
                "board_size": game.board_size,
                "progressives": list(game.progressives),
            }
            self._posting = rules, felt
        return self._posting[1]


def sign_routes(running: RunningTable) -> list[web.RouteDef]:
    return [
        *static_routes("controller.display.sign", "/sign", home="/sign"),
        web.get("/sign/events", SignFeed(running).stream),
    ]
