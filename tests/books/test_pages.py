"""The console's days and reports, in a browser."""

import csv
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from controller.table import inputs as i
from controller.table.values import Person
from tests.books.keeping import LOSES, UNUSUAL, deal_three_card, kept
from tests.console import running_console, sign_in
from tests.pit import THREE_CARD

MISPLACED_LABELS = """() => [...document.querySelectorAll(".bars svg")].flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")];
  const boxes = texts.map((text) => text.getBoundingClientRect());
  const meets = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  const cut = (a) => a.left < frame.left || a.right > frame.right || a.bottom > frame.bottom;
  const misplaced = (a) => cut(a) || boxes.some((b) => meets(a, b));
  return texts.filter((_, i) => misplaced(boxes[i])).map((text) => text.textContent);
})"""


def ago(days):
    return (datetime.now(UTC) - timedelta(days, hours=6)).date()


def fill_in(page, label, text):
    page.get_by_label(label, exact=True).click()
    page.keyboard.type(text)


def test_a_manager_reads_the_days_and_their_reports(page, pit, tmp_path):
    for day in range(9, 0, -1):
        pit.at(f"{ago(day)} 06:30")
        pit.open()
        pit.does("buy_in", amount=100)
        pit.deal()
        pit.does("fill", chips={100: 1}, slip=f"F-{day}")
        pit.take(i.SignIn, dealer=Person("2", "Wilhelmina Featherstonehaugh-Cholmondeley"))
        pit.at(f"{ago(day)} 23:30")
        pit.deal(LOSES)
        pit.close(-2.5 - 25 * (day == 1))
    pit.does("amend", round=18, seat=1, collect=100)
    pit.publish()
    with running_console(tmp_path, "console", "--state", pit.state.root) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Days").click()
        expect(page.locator(".days .differs")).to_have_text(["$25.00 short"])
        with page.expect_popup() as slip:
            page.get_by_role("link", name="Fill slip F-2").click()
        expect(slip.value.get_by_role("heading", level=1)).to_have_text("Table T1: Fill slip F-2")
        slip.value.close()

        page.get_by_role("link", name="Reports").click()
        hands = page.locator("section", has_text="The hands").last.locator("tbody tr")
        expect(hands.locator("td:nth-child(2)")).to_have_text(["2"] * 6)  # whole days only
        expect(page.get_by_text("1, collecting $100.00 from players")).to_be_visible()
        fill_in(page, "Gaming day", f"{ago(7)}\n")
        expect(hands).to_have_count(1)
        expect(hands.locator("td").nth(1)).to_have_text("2")
        expect(page.get_by_text("Part only")).to_have_count(0)

        page.get_by_label("By").press_sequentially("Shift")
        with page.expect_download() as download:
            page.get_by_role("button", name="CSV").click()
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        assert [row["group"] for row in rows] == [f"{ago(7)} day", f"{ago(7)} grave"]

        fill_in(page, "From", f"{ago(7)} 12:00\n")
        expect(hands).to_contain_text(["grave"])
        for by, rows in ("shift", 18), ("dealer", 2), ("day", 9):
            page.goto(f"http://127.0.0.1:{port}/#reports?by={by}&since={ago(9)}")
            expect(hands).to_have_count(rows)
            assert page.evaluate(MISPLACED_LABELS) == []


def test_unusual_rules_are_solved_while_the_report_is_shown(page, tmp_path):
    with kept(tmp_path / "state", THREE_CARD, UNUSUAL) as pit:
        pit.at(f"{ago(1)} 12:00")
        deal_three_card(pit)
        pit.publish()
    with running_console(tmp_path, "console", "--state", pit.state.root) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Reports").click()
        expect(page.get_by_text("Working out the odds")).to_be_visible()
        expect(page.get_by_role("cell", name="$8.44")).to_be_visible(timeout=120_000)
        expect(page.get_by_text("Working out the odds")).to_have_count(0)
