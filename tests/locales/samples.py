"""Sentences as the program words them, and as each locale writes them. A "_" can't be broken at."""

from controller.poker.money import Currency
from controller.view.notation import notation_of

WORDED = "On 2026-11-03 21:40:05, seat 3 won {0}1,234,567.50 and -{0}5"
SAMPLES = [
    ("cs_CZ", "Kč", WORDED, "On 3._11._2026 21:40:05, seat 3 won 1_234_567,50_Kč and -5_Kč"),
    ("de_DE", "€", WORDED, "On 03.11.2026 21:40:05, seat 3 won 1.234.567,50_€ and -5_€"),
    ("de_CH", "CHF ", WORDED, "On 03.11.2026 21:40:05, seat 3 won CHF_1'234'567.50 and -CHF_5"),
    ("fr_FR", "€", WORDED, "On 03/11/2026 21:40:05, seat 3 won 1_234_567,50_€ and -5_€"),
    ("en_IN", "₹", WORDED, "On 3/11/2026 21:40:05, seat 3 won ₹12,34,567.50 and -₹5"),
    ("en_US", "USD", WORDED, "On 11/3/2026 21:40:05, seat 3 won USD_1,234,567.50 and -USD_5"),
    ("ar_EG", "E£", WORDED, "On 03/11/2026 21:40:05, seat 3 won 1,234,567.50_E£ and -5_E£"),
    ("de_DE", "", WORDED, "On 03.11.2026 21:40:05, seat 3 won 1.234.567,50 and -5"),
    ("de_DE", "€", "1,000 to 1, or 2.5% of it", "1.000 to 1, or 2,5% of it"),
    ("de_DE", "€", "Seat 1 Ante: 1250.00", "Seat 1 Ante: 1.250,00"),
    ("de_DE", "€", "pay 7.50 to seat 1, Blind PAY 3:2", "pay 7,50 to seat 1, Blind PAY 3:2"),
    ("de_DE", "€", "contribution 0.125 and top up 5.00", "contribution 0,125 and top up 5,00"),
]
# What people type into reasons and names, and numbers that are no amounts.
LEFT_ALONE = [
    "Supervisor 9, Void the round: at 21.40 camera 3.12 showed €1.000, or €7,50, or €1000",
    "Round 12345 of table T1.25, slip F-2026-03-01, seats 1,2 and 3, from 10.0.0.100",
    "Fill slip 2026-03-01 was used twice",
    "2026-03-01T08:00:00.000Z",
]


def cases():
    """Each notation, with a sentence and what it must become."""
    for locale, symbol, worded, written in SAMPLES:
        notation = notation_of(locale, [Currency(symbol=symbol)])
        yield notation, worded.format(symbol), written.replace("_", "\N{NO-BREAK SPACE}")
    for text in LEFT_ALONE:
        yield notation_of("de_DE", [Currency(symbol="€")]), text, text
