"""What the servers do with too much: of a body, of connections, or of listeners."""

import asyncio
import gzip
import json
import logging
import socket
from contextlib import ExitStack, asynccontextmanager

import pytest
from aiohttp import web

from controller.display import connections, feed
from controller.display import web as guarded
from controller.display.control import call
from controller.display.web import guarded_app, json_body, listening
from hardware_sim.bench import SUPERVISOR
from hardware_sim.process import free_port
from hardware_sim.screen import Screen
from tests.logs import records
from tests.pit import heads_up

EVENTS = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"


def post(body, *headers, length=None):
    head = ["POST / HTTP/1.1", "Host: localhost", "Content-Type: application/json", *headers]
    if not any("chunked" in header for header in headers):
        head.append(f"Content-Length: {length or len(body)}")
    return "\r\n".join([*head, "", ""]).encode() + body


@asynccontextmanager
async def served(news=None):
    """Gives a function that connects, and sends something."""

    async def echo(request):
        return web.json_response(await json_body(request))

    async def connect(sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        stack.callback(writer.close)
        writer.write(sent)
        return reader, writer

    app, port = guarded_app({}), free_port()
    app.add_routes([web.post("/", echo), *([web.get("/api/events", news.stream)] if news else [])])
    async with listening(app, port), asyncio.timeout(30):
        with ExitStack() as stack:
            yield connect


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (post(b"{}"), 200),
        (post(b"{}" + b" " * (128 << 10)), 413),
        (post(b"20001\r\n" + b" " * 0x20001 + b"\r\n0\r\n\r\n", "Transfer-Encoding: chunked"), 413),
        (post(gzip.compress(b"{}", mtime=0), "Content-Encoding: gzip"), 415),
        (post(b"not gzip", "Content-Encoding: gzip"), 415),
        (post(b"not brotli", "Content-Encoding: br"), 415),
        (post(b"{", length=2), 408),
        (post(b"\xff{}"), 400),
        (post(b"zz\r\n", "Transfer-Encoding: chunked"), 400),
        (post(b"{}", "Cookie: " + "x" * 9000), 400),
        (b"\x00\xff garbage\r\n\r\n", 400),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_a_bad_body_gets_its_own_status_and_no_line_in_the_log(sent, status, monkeypatch, caplog):
    monkeypatch.setattr(guarded, "BODY_SECONDS", 0.1 if status == 408 else 30)

    async def ask():
        async with served() as connect:
            (await connect(post(b"{", length=2)))[1].close()  # one that goes away half-way
            return await (await connect(sent))[0].readline()

    assert int(asyncio.run(ask()).split()[1]) == status
    assert [each for each in caplog.records if each.levelno >= logging.WARNING] == []


def test_a_connection_that_never_finishes_a_request_is_closed(monkeypatch):
    monkeypatch.setattr(connections, "SILENT_SECONDS", 0.05)

    async def wait():
        async with served() as connect:
            return [await (await connect(sent))[0].read() for sent in (b"", b"POST / HT")]

    assert asyncio.run(wait()) == [b"", b""]


def test_a_listener_that_takes_nothing_more_is_dropped(monkeypatch):
    monkeypatch.setattr(feed, "STALLED_SECONDS", 0.05)

    async def stall():
        async with served(news := feed.Feed()) as connect:
            await (await connect(EVENTS))[0].readline()
            for number in range(200):
                if news._listeners:
                    news.publish({number: "x" * (1 << 20)})
                    await asyncio.sleep(0.01)
            return len(news._listeners)

    assert asyncio.run(stall()) == 0


def is_open(connection):
    try:
        while connection.recv(1 << 16, socket.MSG_DONTWAIT):
            pass
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def test_hoarded_connections_and_listeners_keep_no_screen_out_and_throw_none_off(new_table):
    table = new_table()
    port = table.screen.port
    with ExitStack() as stack:

        def hoard(sent, count):
            for _ in range(count):
                connection = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
                connection.sendall(sent)
                yield connection

        deaf = [*hoard(EVENTS, 40), *hoard(EVENTS.replace(b"api", b"sign"), 40)]
        idle = list(hoard(b"", 400))
        another = Screen(port)
        stack.callback(another.close)
        another.wait("the view", bool)
        heads_up(table).supervisor("void")
        assert table.screen.connections == 1
        assert sum(map(is_open, deaf)) == feed.MOST_LISTENERS - 2
        assert sum(map(is_open, idle + deaf)) < connections.MOST_CONNECTIONS
    assert "error" not in table.daemon.log.read_text()


def test_a_command_with_too_much_in_it_is_refused_and_never_recorded(new_table):
    table = new_table()
    token, stake = table.screen.token(SUPERVISOR), {"do": "stake", "seat": 1, "amount": 5}
    seats = {"do": "set_seats", "reason": "x"}
    for command, status, why in [
        (stake | {"spot": "x" * 600_000}, 413, "The body is over 128 KiB"),
        (stake | {"spot": "x" * 201}, 400, "spot: should have at most 200 characters"),
        (stake | {"spot": "ante", "seat": 10**300}, 400, "seat: should have at most 200"),
        ({"do": "x" * 100_000}, 400, "do: should have at most 200 characters"),
        ({"x" * 100_000: 1}, 400, "should have at most 200 characters"),
        (seats | {"seats": [1] * 5000}, 400, "The command is over 8 KiB"),
        (seats | {"seats": [1] * 40_000}, 400, "seats: has too many items"),
        (seats | {"seats": [[1]]}, 400, "seats[1]: should be one value"),
    ]:
        for route in "/api/command", "/api/preview":
            found, answer = call(table.screen.port, route, command, token)
            assert (found, answer["error"][: len(why)]) == (status, why), json.dumps(command)[:80]
    table.stop()
    assert not any("refused" in each for each in records(table, "input"))
