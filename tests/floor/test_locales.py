"""A floor whose tables write amounts in different ways."""

from playwright.sync_api import expect

from controller.audit.proving.source import StateSource
from tests.books.keeping import kept
from tests.console import running_console, sign_in
from tests.floor.test_floor import enrolled, push
from tests.in_process import tablectl
from tests.locales.test_pages import start


def test_paper_follows_its_own_table_and_the_console_its_option(dsn, page, tmp_path):
    for table, locale in ("T1", "cs_CZ"), ("T2", "de_DE"):
        with kept(tmp_path / table, table=table) as pit:
            start(pit, locale=locale)
            pit.open(10_000)
            pit.deal()
            pit.publish()
        push(enrolled(dsn, pit.state, table), StateSource(pit.state))

    sheets = tablectl("floor", "sheet", "--dsn", dsn).stdout
    assert "10\xa0000,00\xa0$" in sheets
    assert "10.000,00\xa0$" in sheets
    for option, opener in ([], "$10,000.00"), (["--locale", "de-CH"], "$ 10'000.00"):
        with running_console(tmp_path, "floor", "serve", "--dsn", dsn, *option) as port:
            sign_in(page, port)
            page.goto(f"http://127.0.0.1:{port}/#days?day=2026-03-01&tests=true")
            expect(page.locator(".days")).to_contain_text(opener)
