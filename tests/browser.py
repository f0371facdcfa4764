"""Chromium, and the dealer's display as a person uses it."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.tools import require

# The headless shell is the same engine without the browser's own windows, so it starts sooner.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
SIZES = {"800x480": {"width": 800, "height": 480}, "1024x600": {"width": 1024, "height": 600}}
expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    names = (os.environ.get("CHROMIUM", ""), *BROWSERS)
    path = require(
        next(filter(None, map(shutil.which, names)), None),
        "needs Chromium: `sudo apt install chromium`, or set CHROMIUM to a browser's path",
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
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

    def at_step(self, step):
        expect(self.scope.locator("#screen .table")).to_have_attribute("data-step", step)

    def footer(self, label):
        self.scope.locator("footer.bar").get_by_role("button", name=label).click()

    def touch(self, *labels):
        for label in labels:
            self.sheet.get_by_role("button", name=label, exact=isinstance(label, str)).click()

    def key(self, digits):
        pad = self.sheet.locator(".pad")
        for label in [*digits, "OK"]:
            pad.get_by_role("button", name=label, exact=True).click()

    def sign_in(self, badge):
        self.key(badge.id)
        expect(self.sheet).to_contain_text("your PIN")
        self.key(badge.pin)


def clipped(page):
    """The text of everything on the table that doesn't fit its box."""
    return page.evaluate(
        """() => [...document.querySelectorAll(
            ".table, .seat, .rows, .verdict, .spot, .call, .total, .house, .prompt-bar, footer")]
        .filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2)
        .map(e => `${e.className}: ${e.innerText}`)"""
    )
