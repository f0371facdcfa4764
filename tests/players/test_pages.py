"""The console's Players and Exceptions pages, in a browser."""

import csv
import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.console import running_console, sign_in
from tests.players.dealing import deal


def retype(page, label, text):
    page.get_by_label(label, exact=True).click()
    page.keyboard.press("Control+A")
    page.keyboard.press("Backspace")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_from_the_list_to_a_suspect_s_evidence_and_a_round(peeked, tmp_path, page):
    with running_console(tmp_path, "console", "--state", peeked) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Players").click()
        expect(page.locator("main")).to_contain_text("No player matches")

        # The first answer is held back, so that the page has to wait for it.
        [verdicts] = tmp_path.glob("tablectl/verdicts-*.db")
        with closing(sqlite3.connect(verdicts)) as busy:
            busy.execute("BEGIN EXCLUSIVE")
            retype(page, "Gaming day", "2026-03-02")
            expect(page.get_by_role("progressbar")).to_be_visible()
        rows = page.locator("tbody tr")
        first = re.compile(r"Card 77.*\+\$52\.50.*Review the video 15 rounds since 2026-03-01")
        expect(rows).to_have_text(
            [first, re.compile("T1 seat 2.*Nothing found in 3")], timeout=30_000
        )
        page.get_by_label("Suspects only").click()
        assert [row["player"] for row in downloaded(page)] == ["77"]

        page.get_by_role("link", name="Card 77").click()
        expect(page.locator(".finding")).to_contain_text("Suspect: review the video")
        expect(page.locator(".finding")).to_contain_text("15 rounds at T1, from 2026-03-01")
        expect(page.locator(".case")).to_contain_text("Careless <b>Dealer</b> (2)12")
        expect(page.locator("main")).not_to_contain_text("cheat")
        line, bound = (page.locator(x).bounding_box() for x in (".trail polyline", "line.bound"))
        assert line["y"] < bound["y"] < line["y"] + line["height"]
        page.mouse.click(line["x"] + line["width"] - 2, bound["y"])
        expect(page.locator(".round-head")).to_contain_text("round 15")
        page.go_back()
        page.get_by_role("link", name=re.compile(r"Round \d")).first.click()
        expect(page.locator(".timeline")).to_contain_text("Round closed")


def test_exceptions_come_a_page_at_a_time_and_stay_text(pit, tmp_path, page):
    pit.open()
    deal(pit, 1)
    pit.does("amend", round=1, seat=1, pay=1, reason="<img src=x> Short")
    for number in range(100):
        pit.does("fill", chips={5: 1}, slip=f"F-{number}")
    pit.publish()
    with running_console(tmp_path, "console", "--state", pit.state.root) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Exceptions").click()
        rows = page.locator("tbody tr")
        expect(rows).to_have_count(100)
        expect(rows.first).to_contain_text("slip F-99")
        assert len(downloaded(page)) == 101
        page.get_by_role("link", name="Older").click()
        expect(rows).to_have_text([re.compile("Round 1 amended: .* Reason: <img src=x> Short$")])
        retype(page, "From", "soon")
        expect(page.locator(".problem")).to_contain_text("'soon' is not a time")
        page.get_by_label("Kind").select_option("ruling")
        retype(page, "From", "")
        expect(rows).to_have_count(1)
        rows.get_by_role("link", name="Round 1").click()
        expect(page.locator(".round-head")).to_contain_text("round 1")
