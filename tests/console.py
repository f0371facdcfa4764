import socket
from contextlib import contextmanager

from hardware_sim.console import CONSOLE_USER, console_process
from hardware_sim.process import free_port
from tests.waiting import until


@contextmanager
def running_console(folder, *arguments):
    port = free_port()
    process = console_process(list(map(str, arguments)), folder, port)
    process.start()

    def listens():
        process.check_alive()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(listens, 60)
        yield port
    finally:
        process.stop()


def sign_in(page, port):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"http://127.0.0.1:{port}/")
    page.get_by_label("User").fill(CONSOLE_USER["id"])
    page.get_by_label("Password").fill(CONSOLE_USER["password"])
    page.get_by_role("button", name="Sign in").click()
