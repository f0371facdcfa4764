"""Takes the pictures in docs/images: `make screenshots`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from hardware_sim.bench import SUPERVISOR, Layout, virtual_table
from hardware_sim.process import free_port
from tests import logs, tour
from tests.browser import SIZES, Display, QuickDisplay, chromium
from tests.console import running_console, sign_in
from tests.demo import running_demo
from tests.display.felts import MISSISSIPPI, fullest, play
from tests.display.stage import Stage
from tests.pit import HOLDEM, THREE_CARD
from tests.sign import felts as sign


def save_clean_showdown(page, display, path):
    display.at_step("showdown")
    warnings = display.scope.locator(".notices, .hold").all_inner_texts()
    assert not warnings, f"{path.name} would show a warning: {warnings}"
    page.screenshot(path=path)


def save_fullest_felt(page, path):
    pit = fullest(MISSISSIPPI)
    list(play(pit))
    pit.supervisor("resume")
    save_clean_showdown(page, Stage(page, pit), path)


def save_count(page, path):
    with virtual_table(Layout(game=HOLDEM), chips=[500, 100, 25, 5, 1, "0.50"]) as table:
        display = QuickDisplay.open(page, table)
        display.supervise(SUPERVISOR, "Open the table", "#12", "#60", "#200", *"300")
        page.screenshot(path=path)


def save_signs(browser, folder):
    def save(table, name, width, height):
        page = browser.new_page(
            viewport={"width": width, "height": height}, reduced_motion="reduce"
        )
        sign.open_sign(page, table)
        expect(page.locator(".lit").first).to_be_visible()
        page.screenshot(path=folder / name)

    with virtual_table(Layout(**sign.FELTS["stud"])) as table:
        table.supervisor("set_meter", amount="148,263.40")
        sign.deal_stud(table)
        table.press()
        save(table, "sign.png", 800, 450)
    with virtual_table(Layout(game=HOLDEM, rules=sign.TRIPS_AND_JACKPOT)) as table:
        table.supervisor("set_meter", amount="87,415.60")
        sign.deal_to_the_showdown(table)
        save(table, "sign-portrait.png", 360, 640)


def save_report(page, scratch, path):
    state = logs.history(scratch / "days", rounds=4_000, game=THREE_CARD)
    with running_console(scratch, "console", "--state", state.root) as port:
        sign_in(page, port)
        page.get_by_role("link", name="Reports").click()
        expect(page.locator(".bars svg").first).to_be_visible(timeout=60_000)
        expect(page.get_by_text("still being read")).to_have_count(0, timeout=120_000)
        expect(page.locator(".bars svg").first.get_by_text("-").nth(3)).to_be_visible()  # days
        page.mouse.move(0, 0)
        page.screenshot(path=path)


def save_demo(page, path):
    """Its jackpot, once the pit boss has confirmed it."""
    with running_demo("--port", str(free_port())) as address:
        page.set_viewport_size({"width": 1440, "height": 730})
        page.goto(address)
        page.get_by_role("button", name="Hit the jackpot").click()
        page.mouse.move(0, 0)
        display = Display(page.frame_locator("#display"))
        for state in "visible", "hidden":
            display.scope.locator(".hold").wait_for(state=state, timeout=120_000)
        save_clean_showdown(page, display, path)


def main(folder):
    folder.mkdir(exist_ok=True)
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        save_signs(browser, folder)
        (books := Path(scratch, "books")).mkdir()
        save_report(browser.new_page(), books, folder / "report.png")
        save_fullest_felt(browser.new_page(viewport=SIZES["1024x600"]), folder / "fullest.png")
        save_count(browser.new_page(viewport=SIZES["800x480"]), folder / "count.png")
        page = browser.new_page(viewport=SIZES["1024x600"])
        for table, step in tour.holdem():
            if step == "flop":
                table.chips(4, ante=30)
                table.shoe.make_noise()
                Display.open(page, table)
                expect(page.locator(".hold")).to_be_visible()
                page.screenshot(path=folder / "hold.png")
                table.supervisor("resume", reason="Felt matches the screen")
            elif step == "showdown":
                table.press()
                with running_console(Path(scratch), "console", "--state", table.state.root) as port:
                    sign_in(page, port)
                    page.get_by_role("link", name="Round 1").first.click()
                    expect(page.locator(".felt")).to_contain_text("PAY")
                    page.screenshot(path=folder / "console.png")
        # A round of its own, since the late bet stays on the display until its round closes.
        for table, step in tour.holdem():
            if step == "showdown":
                page.set_viewport_size(SIZES["1024x600"])
                save_clean_showdown(page, Display.open(page, table), folder / "showdown.png")
        save_demo(page, folder / "demo.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
