from fractions import Fraction

import pytest

from controller.errors import BadInput
from controller.poker.cards import parse_cards
from controller.poker.money import Currency, parse_odds


@pytest.mark.parametrize("typed", ["As Td", "AS, 10d", ["a♠", "10♦\ufe0f"], " as\ttD "])
def test_cards_as_people_type_them(typed):
    assert parse_cards(typed) == ("As", "Td")


@pytest.mark.parametrize("typed", ["1s", "Ax", "AsKd", "??", [5], None])
def test_what_is_not_a_card_is_named(typed):
    with pytest.raises(BadInput, match="is not a card"):
        parse_cards(typed)


@pytest.mark.parametrize(
    ("typed", "minor"),
    [
        (5, 500),
        ("$5", 500),
        ("7.5", 750),
        ("1,000", 100_000),
        ("5 $", 500),
        ("010", 1000),
        (0.1, 10),
    ],
)
def test_amounts_as_people_type_them(typed, minor):
    assert Currency().minor(typed) == minor


@pytest.mark.parametrize("typed", ["-5", "5 €", "1.000", "0.005", "1e3", "NaN", True, "", "9" * 13])
def test_a_doubtful_amount_is_refused(typed):
    with pytest.raises(BadInput):
        Currency().minor(typed)


def test_amounts_are_written_in_the_currency_s_own_precision():
    assert [Currency(places=places).text(-750) for places in (0, 2, 3)] == [
        "-750",
        "-7.50",
        "-0.750",
    ]
    assert (Currency().text(0), Currency().spoken(100_000)) == ("0.00", "$1,000")


@pytest.mark.parametrize("typed", ["3:2", "3 to 2", "1.5", "6 : 4", "3 TO 2", 1.5])
def test_odds_as_people_type_them(typed):
    assert parse_odds(typed) == Fraction(3, 2)


@pytest.mark.parametrize("typed", ["3:0", "0", "-1", "1 for 2", "evens"])
def test_what_is_not_odds_is_refused(typed):
    with pytest.raises(BadInput, match="is not odds"):
        parse_odds(typed)
