"""Choosing and changing a PIN on the dealer's screen."""

import re

from playwright.sync_api import expect

from controller.display.control import call
from hardware_sim.bench import DEALER, SUPERVISOR
from hardware_sim.screen import Badge
from tests.browser import SIZES, QuickDisplay, misfits
from tests.in_process import tablectl
from tests.logs import lines_of, records


def signs_in(table, badge):
    return call(table.screen.port, "/api/sign-in", vars(badge))[0]


def one_time_pin(table, *words):
    return re.search(r"\d{8}", tablectl("staff", *words, "--config", table.config_file).stdout)[0]


def test_a_one_time_pin_does_nothing_but_let_its_owner_choose_a_pin(page, new_table, tmp_path):
    table, toast = new_table(), page.locator("#toast")
    (hr := tmp_path / "hr.csv").write_text("id,name,role\n1,A,dealer\n77,New Supervisor,supervisor")
    sessions = table.screen.token(DEALER), table.screen.token(SUPERVISOR)
    slip = one_time_pin(table, "import", hr, "--replace")
    assert [call(table.screen.port, "/api/session", token=x)[0] for x in sessions] == [200, 401]
    assert {signs_in(table, Badge("77", slip, role)) for role in ("dealer", "supervisor")} == {428}

    display = QuickDisplay.open(page, table, signed_in=False)
    display.footer("Sign in")
    assert misfits(page, "#sheet") == []
    display.type("77", slip)
    expect(display.sheet).to_contain_text("That was a one-time PIN")
    assert (page.viewport_size, misfits(page, "#sheet")) == (SIZES["800x480"], [])
    for typed, why in (["123"], "4 to 12"), ([slip], "must differ"), (["8642", "8643"], "differ."):
        display.type(*typed)
        expect(toast).to_contain_text(why)
    display.type("97531864", "97531864")
    expect(page.locator(".who")).to_have_text("New Supervisor")
    assert signs_in(table, Badge("77", slip, "dealer")) == 401

    second = one_time_pin(table, "reset", "77")
    expect(page.locator(".who")).to_have_text("Sign in")
    table.screen.wait("the dealer to be signed out", lambda view: not view["dealt_by"])
    table.stop()
    changes = [(each["by"] == "77", each["one_time"]) for each in records(table, "staff_changed")]
    assert changes[4:] == [(False, True), (True, False), (False, True)]
    written = b"".join(lines_of(table.state)).decode() + (table.folder / "daemon.log").read_text()
    assert not re.search(rf"\b({slip}|{second}|97531864|scrypt)\b", written)


def test_a_dealer_and_a_supervisor_change_their_own_pins(page, new_table):
    table, toast = new_table(), page.locator("#toast")
    display = QuickDisplay.open(page, table)
    display.footer("Test Dealer")
    display.steps("Change PIN", "#0000", "#2468", "#2468")
    expect(toast).to_contain_text("don't match")
    display.type(DEALER.pin, "2468", "2468")
    expect(toast).to_contain_text("Your PIN is changed")
    display.footer("Recall")  # the screen is still the dealer's
    expect(display.sheet.locator(".pad")).to_have_count(0)
    page.keyboard.press("Escape")

    display.footer("Supervisor")
    display.steps("Change PIN", f"#{SUPERVISOR.id}", f"#{SUPERVISOR.pin}", "#1357", "#1357")
    expect(display.sheet).to_be_hidden()
    badges = DEALER, SUPERVISOR, Badge("1", "2468", "dealer"), Badge("9", "1357", "supervisor")
    assert [signs_in(table, badge) for badge in badges] == [401, 401, 200, 200]
