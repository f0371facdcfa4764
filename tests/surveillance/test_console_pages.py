"""The console's pages, with real key presses and clicks."""

import pytest
from playwright.sync_api import expect

from tests import logs
from tests.console import running_console, sign_in


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    export = logs.save(folder / "export.jsonl", logs.lines_of(logs.history(folder / "state", 105)))
    with running_console(folder, "console", export) as listening:
        yield listening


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
