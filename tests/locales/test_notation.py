import re
import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest
from babel.localedata import locale_identifiers
from babel.numbers import format_decimal

from controller.errors import BadInput
from controller.poker.money import Currency
from controller.view.notation import PLAIN, notation_of, parse_locale
from tests.in_process import tablectl
from tests.locales.samples import cases


@pytest.mark.parametrize(("notation", "worded", "written"), list(cases()))
def test_a_sentence_s_amounts_and_dates_are_rewritten_and_nothing_else(notation, worded, written):
    assert notation.sentence(worded) == written
    assert PLAIN.sentence(worded) == PLAIN.figures(worded) == worded


@pytest.mark.parametrize("locale", ["cs_CZ", "de_DE", "en_IN", "es_ES", "pt_BR", "ja_JP"])
def test_figures_are_exact_and_as_babel_writes_them(locale):
    for plain in "0.05", "999.00", "1000.00", "9007199254740993.01":
        expected = format_decimal(Decimal(plain), locale=locale, decimal_quantization=False)
        written = notation_of(locale, []).figures(plain)
        assert written == expected or written[:-3] == expected


def test_every_language_writes_in_letters_that_any_font_has():
    for locale in (each for each in locale_identifiers() if "_" not in each):
        notation = notation_of(parse_locale(locale), [Currency()])
        written = notation.sentence(f"$1,234.50 {date(2026, 11, 23)}")
        assert re.fullmatch(r"[\d$.,'/ \xa0-]+", written, re.ASCII), locale
        assert notation.decimal != notation.group
        assert sorted(re.findall(r"\d+", written)[-3:]) == ["11", "2026", "23"], locale


@pytest.mark.parametrize("typed", ["cs_CZ", "cs-CZ", "cs_CZ.UTF-8", " CS_cz.utf8"])
def test_a_locale_is_typed_as_any_system_writes_it(typed):
    assert parse_locale(typed) == "cs_CZ"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("cz_CZ", "cs_CZ"),
        ("en_UK", "en_GB"),
        ("de_XX", "de"),
        ("../root", "like"),
        ("", "like"),
    ],
)
def test_an_unknown_one_is_refused_with_advice(typed, advice):
    with pytest.raises(BadInput, match=f"is not a locale: .*{advice}"):
        parse_locale(typed)


def test_the_config_s_locale_writes_the_rack_card_and_only_it_loads_babel(new_table):
    table = new_table(rules={"max_payout": 50_000}, config={"started": False})
    script = (
        "import sys, pathlib, controller.cli.run, controller.daemon.run as daemon;"
        "from controller.daemon.config import load_config;"
        "load_config(pathlib.Path(sys.argv[1])).notation; sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, table.write_config()]).returncode == 0

    table.config["locale"] = "cz-CZ"
    refused = tablectl("check", table.write_config()).stderr
    assert re.search(r"line \d+.*locale.*did you mean cs_CZ\?", refused)
    table.config["locale"], card = "de-DE", table.folder / "card.html"
    assert tablectl("check", table.write_config(), "--card", card).returncode == 0
    assert "50.000\xa0$ per seat" in card.read_text()
