"""The console's pages, with real key presses and clicks."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests import logs
from tests.books.keeping import kept
from tests.console import Client, running_console, sign_in, started_console
from tests.in_process import tablectl
from tests.pit import heads_up
from tests.waiting import until


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """105 rounds that all closed at one moment, of which the second was amended much later."""
    folder = tmp_path_factory.mktemp("log")
    with kept(folder / "state") as pit:
        for _ in range(105):
            heads_up(pit).press()
        pit.does("amend", round=2, seat=1, pay=25)
        pit.publish()
        return logs.save(folder / "export.jsonl", logs.lines_of(pit.state))


@pytest.fixture(scope="module")
def port(export):
    with running_console(export.parent, "console", export) as listening:
        yield listening


@pytest.fixture
def short_log(tmp_path):
    return logs.save(tmp_path / "short.jsonl", logs.lines_of(logs.history(tmp_path / "state", 3)))


def test_the_keyboard_still_types_after_a_round_has_been_viewed(page, port):
    sign_in(page, port)
    page.get_by_role("link", name="Search").click()
    page.get_by_role("link", name="Round 105").click()
    expect(page.locator("output")).not_to_be_empty()
    page.go_back()
    page.get_by_label("Round").click()
    page.keyboard.type("17")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("-")
    expect(page.get_by_label("Round")).to_have_value("1-7")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(7)


def test_results_past_the_first_hundred_are_on_further_pages(page, port):
    sign_in(page, port)
    page.get_by_role("link", name="Search").click()
    expect(page.locator("tbody tr")).to_have_count(100)
    page.get_by_role("link", name="Older").click()
    expect(page.locator("tbody a")).to_have_text([f"Round {n}" for n in range(5, 0, -1)])
    expect(page.get_by_role("link", name="Older")).to_have_count(0)
    page.get_by_role("link", name="Newer").click()
    expect(page.locator("tbody a").last).to_have_text("Round 6")


def test_an_amended_round_s_signed_records_hold_the_amendment(page, port):
    sign_in(page, port)
    page.goto(f"http://127.0.0.1:{port}/#round/1/2")
    with page.expect_download() as download:
        page.get_by_role("link", name="Signed records").click()
    assert download.value.suggested_filename == "T1-round-2.jsonl"
    file = download.value.path()
    assert "AMENDED" in tablectl("audit", "show", file, 2).stdout
    paper = page.request.get(f"http://127.0.0.1:{port}/api/round/1/2/page").text()
    check = re.search(r"audit verify FILE (.*?) \(compare", paper)[1].split()
    assert tablectl("audit", "verify", file, *check).returncode == 0


@pytest.mark.parametrize("width", [1100, 800])
def test_on_a_narrow_screen_the_felt_stays_in_view_with_the_timeline(page, port, width):
    sign_in(page, port)
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"http://127.0.0.1:{port}/#round/1/3")
    page.locator(".timeline li").last.click()
    page.keyboard.press("ArrowLeft")
    for part in page.locator(".felt"), page.locator(".timeline .now").first:
        expect(part).to_be_in_viewport(ratio=0.95)


def test_with_an_altered_record_the_console_starts_warns_and_has_the_rest(
    page, tmp_path, short_log
):
    honest = short_log.read_bytes()
    altered = honest.replace(b'"summary":{"', b'"summary":{"_', 1)
    short_log.write_bytes(altered)
    with running_console(tmp_path, "console", short_log) as port:
        sign_in(page, port)
        alarms = page.get_by_role("alert")
        expect(alarms).to_contain_text("totals lack round 1 of table SIM")
        expect(page.get_by_label("Attention")).not_to_contain_text("Nothing needs attention")
        page.get_by_role("link", name="Search").click()
        expect(page.locator("tbody a")).to_have_text(["Round 3", "Round 2"])
        totals = page.request.get(f"http://127.0.0.1:{port}/api/report?format=csv")
        assert "SIM-INCOMPLETE-report" in totals.headers["content-disposition"]

        short_log.write_bytes(honest)
        expect(alarms).to_be_empty()
        page.get_by_role("button", name="Search").click()
        expect(page.locator("tbody tr")).to_have_count(3)
        short_log.write_bytes(honest.replace(b'"outcome":"settled"', b'"outcome":"sett1ed"', 2))
        expect(alarms).to_contain_text("totals lack rounds 1 to 2 of table SIM")


def test_a_tab_left_open_is_signed_out_but_not_one_in_use_nor_a_wall_monitor(
    page, browser, tmp_path, short_log
):
    def timed_out():
        return (tmp_path / "access.jsonl").read_text().count("timed_out")

    with (
        running_console(tmp_path, "console", short_log, "--idle-minutes", 0.1) as port,
        browser.new_page() as wall,
        browser.new_page() as left_open,
    ):
        sign_in(wall, port)
        wall.get_by_role("button", name="Use as wall monitor").click()
        expect(wall.locator("nav")).to_have_text("Wall monitor")
        sign_in(left_open, port)
        sign_in(page, port)
        Client(port).sign_in()  # after all the others, so once it has timed out they could have
        until(lambda: page.keyboard.press("Shift") or timed_out() >= 2, 60)
        assert page.request.get(f"http://127.0.0.1:{port}/api/rounds").status == 200
        expect(left_open.get_by_text("Your session has ended")).to_be_visible()

        wall.goto(f"http://127.0.0.1:{port}/#search")
        expect(wall.get_by_label("Attention")).to_be_visible()
        for path in "rounds", "report", "round/1/1/records", "access":
            assert wall.request.get(f"http://127.0.0.1:{port}/api/{path}").status == 403


def test_two_consoles_keep_two_sessions_and_signing_out_of_a_hung_one_says_that_it_failed(
    page, port, tmp_path, short_log
):
    with started_console(tmp_path, "console", short_log) as (process, other):
        sign_in(page, port)
        sign_in(page, other)
        assert page.request.get(f"http://127.0.0.1:{port}/api/choices").status == 200
        process.signal(signal.SIGSTOP)
        try:
            page.get_by_role("button", name="Sign out").click()
            expect(page.get_by_role("alert")).to_contain_text("You are still signed in")
        finally:
            process.signal(signal.SIGCONT)
        expect(page.get_by_label("Password")).to_be_visible()  # it has heard the request at last
    assert page.request.get(f"http://127.0.0.1:{port}/api/choices").status == 200


def test_searching_and_signing_out_while_offline_say_that_they_failed(page, port):
    sign_in(page, port)
    expect(page.locator(".attention")).to_be_visible()
    page.context.set_offline(True)
    for tab in "Days", "Players":
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator("main:not(.busy) .problem")).to_contain_text(
            "Try again when it is back"
        )
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("alert")).to_contain_text("You are still signed in")
    page.context.set_offline(False)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Password")).to_be_visible()
