import http.client
import json
import re
import ssl
import subprocess
import time

from playwright.sync_api import expect

from controller.display.control import call
from controller.surveillance.door import Door
from hardware_sim.console import CONSOLE_USER
from tests import logs
from tests.console import running_console, sign_in
from tests.pit import heads_up
from tests.tools import tool


def test_surveillance_watches_live_then_finds_the_disputed_round_and_steps_through_it(
    page, new_table, tmp_path, tablectl
):
    table = new_table()
    heads_up(table, "As Kc 9s Kd 2h 7h Jh 3c 4s").clear()
    table.press()
    with running_console(
        tmp_path, "console", "--state", table.state.root, "--live-port", table.screen.port
    ) as port:
        sign_in(page, port)
        table.chips(3, ante=5, blind=5, play=20)
        table.draw("Ah Kc 9h Kd 2h")
        table.chips(3, blind=50)
        expect(page.locator(".feed")).to_contain_text("Round 2, still open")
        expect(page.locator(".felt .table")).to_have_attribute("data-step", "deal_flop")
        assert page.locator(".card.face").count() == 0
        table.draw("7h Jh 3c 4s")
        table.press()
        table.press()
        expect(page.locator(".feed").get_by_role("link", name="Round 2")).to_be_visible()

        page.get_by_role("link", name="Search").click()
        page.get_by_label("About").fill(time.strftime("%H:%M"))
        page.get_by_label("Seat").select_option("3")
        page.get_by_role("button", name="Search").click()
        expect(page.locator("tbody tr")).to_have_count(1)
        page.get_by_role("link", name="Round 2").click()
        expect(page.locator(".felt")).to_contain_text(re.compile("Blind 5.*PAY 7.50"))
        page.get_by_role("button", name="First").click()
        page.keyboard.press("ArrowRight")
        expect(page.locator("output")).to_have_text(
            re.compile(r"\d\d:\d\d:\d\d\.\d{3} · Card Kc to dealer, card 1")
        )
        page.locator(".timeline").get_by_text("INCIDENT: Seat 3: chips added").click()
        expect(page.locator("output")).to_contain_text("Seat 3 Blind: 50.00")

        with page.expect_download() as download:
            page.get_by_role("link", name="Signed records").click()
        assert tablectl("audit", "replay", download.value.path()).stdout.startswith(
            "Replayed 1 round:"
        )
        page.get_by_role("link", name="Reports").click()
        expect(page.get_by_role("img", name="House win")).to_be_visible()
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("Password")).to_be_visible()


def test_an_exported_file_opens_with_no_daemon_and_only_after_signing_in(page, tmp_path, tablectl):
    export = logs.save(
        tmp_path / "export.jsonl", logs.lines_of(logs.history(tmp_path / "state", 3))
    )
    with running_console(tmp_path, "console", export) as port:
        for path in (
            "events",
            "rounds",
            "round/1/1",
            "round/1/1/records",
            "round/1/1/page",
            "report",
        ):
            assert call(port, f"/api/{path}")[0] == 401
        sign_in(page, port)
        page.get_by_role("link", name="Search").click()
        expect(page.locator("tbody tr")).to_have_count(3)
        page.get_by_label("From", exact=True).fill("03/04")
        page.keyboard.press("Enter")
        expect(page.locator(".problem")).to_contain_text("could be two dates")
        tablectl("staff", "remove", CONSOLE_USER["id"], "--users", tmp_path / "users.json")
        expect(page.get_by_label("Password")).to_be_visible()


def test_off_loopback_it_needs_tls_and_over_tls_its_cookie_is_secure(tmp_path, tablectl):
    state = logs.history(tmp_path / "state", 1)
    refused = tablectl("console", "--state", state.root, "--listen", "0.0.0.0")
    assert (refused.returncode, "needs TLS" in refused.stderr) == (2, True)
    assert (
        "has no users"
        in tablectl("console", "--state", state.root, "--users", tmp_path / "none").stderr
    )

    openssl = tool("openssl")
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = (
        "req -x509 -newkey ed25519 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(
        [openssl, *request.split(), "-keyout", key, "-out", cert], check=True, capture_output=True
    )
    with running_console(
        tmp_path,
        "console",
        logs.save(tmp_path / "x", logs.lines_of(state)),
        "--cert",
        cert,
        "--cert-key",
        key,
    ) as port:
        secure = http.client.HTTPSConnection(
            "localhost", port, context=ssl.create_default_context(cafile=cert)
        )
        secure.request(
            "POST", "/api/sign-in", json.dumps(CONSOLE_USER), {"Content-Type": "application/json"}
        )
        assert {"HttpOnly", "Secure", "SameSite=Strict"} <= set(
            secure.getresponse().getheader("Set-Cookie").split("; ")
        )
        secure.close()


def test_an_ipv6_address_is_announced_as_a_browser_takes_it(tmp_path):
    assert Door("::1", 8701, tmp_path).address == "http://[::1]:8701/"
