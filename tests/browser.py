"""Chromium, and the dealer's display as a person uses it."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from controller.display.desk import SUPERVISOR_IDLE_SECONDS
from tests.tools import require

# The headless shell is the same engine without the browser's own windows, so it starts sooner.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
SIZES = {f"{w}x{h}": {"width": w, "height": h} for w, h in [(800, 480), (1024, 600), (1280, 800)]}
SCRIPTS = Path(__file__).parent / "display"
expect.set_options(timeout=20_000)


def chromium_path():
    names = (os.environ.get("CHROMIUM", ""), *BROWSERS)
    return require(
        next(filter(None, map(shutil.which, names)), None),
        "needs Chromium: `sudo apt install chromium`, or set CHROMIUM to a browser's path",
    )


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=["--disable-gpu", "--in-process-gpu"]
        )
        yield browser
        browser.close()


class Display:
    """`scope` is the display's page, or its frame in the demo."""

    def __init__(self, scope):
        self.scope = scope
        self.sheet = scope.locator("#sheet")

    @classmethod
    def open(cls, page, table, signed_in=True):
        fragment = f"#token={table.sign_in()}" if signed_in else ""
        page.goto(f"http://127.0.0.1:{table.screen.port}/{fragment}")
        expect(page.locator(".table")).to_be_visible()
        return cls(page)

    def seat(self, number):
        return self.scope.locator(f'#screen [data-seat="{number}"]')

    def spot(self, seat, name):
        return self.seat(seat).locator(f'[data-spot="{name}"]')

    def pays(self, seat, *rows):
        """A seat's rows at the showdown, from the top. Spaces don't count."""
        expect(self.seat(seat).locator(".verdict")).to_have_text(list(map(loosely, rows)))

    def at_step(self, step):
        expect(self.scope.locator("#screen .table")).to_have_attribute("data-step", step)

    def tap(self, control):
        """Playwright waits for a control that is resting, since it says that it is disabled."""
        control.click()

    def footer(self, label):
        self.tap(self.scope.locator("footer.bar").get_by_role("button", name=label))

    def button(self, label):
        return self.sheet.get_by_role("button", name=label, exact=isinstance(label, str))

    def touch(self, *labels):
        for label in labels:
            self.tap(self.button(label))

    def quick(self, amount):
        self.tap(self.sheet.locator(".quick").get_by_role("button", name=str(amount), exact=True))

    def key(self, digits):
        pad = self.sheet.locator(".pad")
        for label in [*digits, "OK"]:
            self.tap(pad.get_by_role("button", name=label, exact=True))

    def sign_in(self, badge):
        self.key(badge.id)
        expect(self.sheet).to_contain_text("your PIN")
        self.key(badge.pin)


class QuickDisplay(Display):
    """For long stories: it moves the page's clock on, and so never waits for a control to wake."""

    @classmethod
    def open(cls, page, table, signed_in=True):
        page.add_init_script(path=SCRIPTS / "clock.js")
        return super().open(page, table, signed_in)

    def tap(self, control):
        control.and_(self.scope.locator("body:not([aria-busy]) *")).wait_for()
        self.scope.evaluate("clock.wake()")
        control.click()

    def supervise(self, badge, *steps):
        self.footer("Supervisor")
        self.type(badge.id, badge.pin)
        self.steps(*steps)

    def walk_away(self):
        """For as long as a supervisor's session lasts."""
        self.scope.evaluate("ms => clock.ring(ms)", SUPERVISOR_IDLE_SECONDS * 1000)

    def type(self, *answers):
        """On a real keyboard, which is quicker than the pad."""
        for answer in answers:
            field = self.scope.locator("body:not([aria-busy]) .pad input")
            field.fill(answer)
            field.press("Enter")

    def steps(self, *steps):
        """A step is a button's label, or "#12" to key a number."""
        for step in steps:
            self.type(step[1:]) if str(step).startswith("#") else self.touch(step)

    def confirm(self):
        self.tap(self.sheet.locator(".presets button").first)
        self.touch("Confirm")

    def void_as_the_only_choice(self, badge):
        self.supervise(badge)
        expect(self.sheet.locator(".choices button")).to_have_text(["Void the round"])
        self.touch("Void the round")
        self.confirm()
        self.at_step("betting")

    def rule(self, badge, *steps):
        """One ruling, and then the sheet is put away."""
        self.supervise(badge, *steps)
        self.confirm()
        expect(self.scope.locator("#toast")).to_contain_text("Recorded")
        self.scope.locator("body:not([aria-busy])").press("Escape")
        expect(self.sheet).to_be_hidden()


def loosely(text):
    return re.compile(r"^\s*" + r"\s*".join(map(re.escape, text.split())) + r"\s*$")


def resize(page, size):
    """Returns once the page has drawn itself again, which it does before its next frame."""
    page.set_viewport_size(size)
    page.evaluate("new Promise(requestAnimationFrame)")


def smallest_text(page, selector):
    """In pixels."""
    size = "each => parseFloat(getComputedStyle(each).fontSize)"
    return min(page.locator(selector).evaluate_all(f"all => all.map({size})"))


def misfits(page, root="#screen, .felt"):
    """Text that is cut off, leaves its box, or lies on other text."""
    return page.evaluate((SCRIPTS / "misfits.js").read_text(), root)
