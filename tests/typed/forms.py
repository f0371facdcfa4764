"""What people type at a table that counts in Kč, and what each form means."""

from decimal import Decimal
from fractions import Fraction

KORUNA = {"symbol": "Kč", "places": 2}

AMOUNTS = {
    typed: Decimal(means)
    for means, forms in {
        "1000": ["1,000", "1 000", "1\xa0000", "1\u202f000", "1\u2009000", "1'000", "1\u2019000"],
        "7.50": ["7,50", "7,5", "7.50 Kč"],
        "1355.90": ["1.355,90", "1,355.90", "1 355,90 Kč"],
        "0.50": [".5", "0,50"],
        "100": ["100 Kč", "Kč100", "100 kč", "100 CZK"],
        "2000000": ["2.000.000", "2,000,000", "20,00,000"],
    }.items()
    for typed in forms
}
NOT_AMOUNTS = {
    "1.000": "could be read two ways",
    "1.000 Kč": "could be read two ways",
    "5 €": "'€' is not the sign of this table's currency, which is Kč",
    "CHF 5": "'CHF' is not the sign",
    "5k": "'k' is not the sign",
    "1,0000": "is not an amount",
    "1000,000": "is not an amount",
    "10 00": "is not an amount",
}
ODDS = {
    typed: Fraction(means)
    for means, forms in {
        "3/2": ["1,5", "1.5", "3-2", "3\u20132", "3/2", "3:2", "3 to 2", "3-to-2"],
        "50": ["50-1", "050"],
        "7": ["8 for 1", "8-for-1"],
        "1000": ["1,000", "1 000", "1,000:1", "1'000 to 1", "1,000-1"],
    }.items()
    for typed in forms
}
NOT_ODDS = {
    "1.000": "could be read two ways",
    "1.500 to 1": "could be read two ways",
    "1:1.000": "could be read two ways",
    "5 Kč": "is not odds",
}
