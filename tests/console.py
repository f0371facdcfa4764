import json
import socket
import urllib.error
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import expect

from hardware_sim.console import CONSOLE_USER, console_process
from hardware_sim.process import free_port
from tests.waiting import until


@contextmanager
def started_console(folder, *arguments):
    """Gives the process, and its port."""
    port = free_port()
    process = console_process(list(map(str, arguments)), folder, port)
    process.start()

    def listens():
        process.check_alive()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(listens, 60)
        yield process, port
    finally:
        process.stop()


@contextmanager
def running_console(folder, *arguments):
    with started_console(folder, *arguments) as (_, port):
        yield port


def sign_in(page, port):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"http://127.0.0.1:{port}/")
    page.get_by_label("User").fill(CONSOLE_USER["id"])
    page.get_by_label("Password").fill(CONSOLE_USER["password"])
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


class Client:
    """The console's routes, with a cookie and no browser."""

    def __init__(self, port):
        self.port = port
        self._opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor)

    def __call__(self, path, body=None):
        """Gives the status, the content and the headers."""
        data = None if body is None else json.dumps(body).encode()
        url, kind = f"http://127.0.0.1:{self.port}/api/{path}", {"Content-Type": "application/json"}
        try:
            response = self._opener.open(urllib.request.Request(url, data, kind), timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read(), response.headers

    def sign_in(self):
        assert self("sign-in", CONSOLE_USER)[0] == 200
        return self
