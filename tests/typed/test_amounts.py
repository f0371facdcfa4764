"""Every form of an amount and of odds, in every place where one is typed."""

import json
import random
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from babel import Locale, localedata, numbers

from controller.cli.simulated_house import simulated_house
from controller.daemon.config import load_config
from controller.errors import BadInput
from controller.games.calculator import settle_line
from controller.poker.money import Currency
from controller.stored import codec
from hardware_sim.bench import SUPERVISOR
from hardware_sim.scenario import load_scenario
from hardware_sim.screen import Refused
from tests.display.test_server import status
from tests.logs import records
from tests.typed.forms import AMOUNTS, KORUNA, NOT_AMOUNTS, NOT_ODDS, ODDS

TABLE = """\
table: T1
test: true
game: caribbean-stud
seats: 1
currency: {symbol: Kč}
readers: [{driver: beetek, port: /dev/a}]
without_sensor: [ante, bet, exchange, bonus, jackpot]
"""
JACKPOT = "side_bets: {jackpot: {cards: [seat], pays: {royal_flush: 100%%, flush: %s}, %s}}"
METER = "meter: {seed: 100, contribution: 20%}"
SCENARIO = "game: caribbean-stud\ncurrency: {symbol: Kč}\nsteps:\n  - "
HAND = {"game": "caribbean-stud", "player": "Ah 9h 4h 5h 2h", "dealer": "As Kd 7c 5d 3c"}


def jackpot(rules):
    return rules["side_bets"]["jackpot"]


IN_RULES = {
    "max_payout: @": lambda rules: rules["max_payout"],
    "max_table_payout: @": lambda rules: rules["max_table_payout"],
    "confirm_payout: @": lambda rules: rules["confirm_payout"],
    "report_cash: @": lambda rules: rules["report_cash"],
    "smallest_chip: @": lambda rules: rules["smallest_chip"],
    "report_win: {from: @, times: 300}": lambda rules: rules["report_win"]["from"],
    "limits: {ante: {max: @}}": lambda rules: rules["limits"]["ante"]["max"],
    'quick_amounts: [5, "@"]': lambda rules: rules["quick_amounts"][1],
    JACKPOT % (50, f"stake: @, {METER}"): lambda rules: jackpot(rules)["stake"],
    JACKPOT % (50, "stake: 1, meter: {seed: @, contribution: 2,5%}"): (
        lambda rules: jackpot(rules)["meter"]["seed"]
    ),
    JACKPOT % (50, f"stake: 1, {METER}, envy: {{royal_flush: @}}"): (
        lambda rules: jackpot(rules)["envy"]["royal_flush"]
    ),
}


def check(read, forms=AMOUNTS, refusals=NOT_AMOUNTS):
    assert {typed: read(typed) for typed in forms} == forms
    for typed, why in refusals.items():
        with pytest.raises(BadInput, match=re.escape(why)):
            read(typed)


@pytest.fixture
def config(tmp_path):
    def load(text, rules=""):
        (tmp_path / "rules.yaml").write_text(rules)
        (tmp_path / "table.yaml").write_text(TABLE + text)
        return load_config(tmp_path / "table.yaml")

    return load


@pytest.fixture
def recorded_rules(config):
    """As a later reader of the log finds them."""

    def load(line):
        bare = "" if "jackpot" in line else JACKPOT % (50, f"stake: 1, {METER}")
        setup = config("rules: rules.yaml", f"{line}\n{bare}").setup
        assert config(f"rules:\n  {line}\n  {bare}").setup == setup
        stored = codec.stamped("setup", json.loads(setup.model_dump_json()))
        return codec.read_setup(stored).rules

    return load


@pytest.fixture
def felt(config):
    return lambda text: config(f"{text}\nrules: {{{JACKPOT % (50, f'stake: 1, {METER}')}}}")


@pytest.mark.parametrize("line", IN_RULES)
def test_amounts_in_rules(recorded_rules, line):
    check(lambda typed: Decimal(IN_RULES[line](recorded_rules(line.replace("@", typed)))))


def test_odds_in_rules(recorded_rules):
    def read(typed):
        rules = recorded_rules(JACKPOT % (typed, f"stake: 1, {METER}"))
        won, staked = re.split(":| for ", text := rules["paytables"]["jackpot"]["flush"])
        return Fraction(int(won), int(staked)) - ("for" in text)

    check(read, ODDS, NOT_ODDS)
    with pytest.raises(BadInput, match=r"times: 1\.000 could be read two ways: write 1000 or 1,"):
        recorded_rules("report_win: {from: 600, times: 1.000}")


def test_amounts_in_the_rest_of_a_config(felt):
    bank = "sensors: [{driver: modbus, port: /dev/b, reads: amounts, wagers: [ante], scale: @}]"
    check(lambda typed: felt(bank.replace("@", typed)).keys.sensors[0].scale)
    check(lambda typed: felt(f"chips:\n- {typed}").setup.chips[0])


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        ("[500, 1,000, 25,000 Kč]", [500, 1000, 25_000]),
        ("[1,000]", [1000]),
        ("[1,5,25,100]", [1, 5, 25, 100]),
        ("[1 000, 5]", [1000, 5]),
        *[(doubt, None) for doubt in ("[5, 2,500]", "[0,50, 25]", "[1, 2,5, 25]", "[25,100]")],
        *[(doubt, None) for doubt in ("[100,500,2,500]", "[5,25,1,000]", "[1.355,90]")],
    ],
)
def test_a_comma_in_brackets_is_never_guessed_at(felt, typed, chips):
    if chips:
        assert list(felt(f"chips: {typed}").setup.chips) == chips
    else:
        with pytest.raises(BadInput, match=r"line 8: .* could be one number or more"):
            felt(f"chips: {typed}")


def test_counts_and_seconds_in_a_config(felt):
    keys = felt("count_every: 1,000\ntiming: {grace: 1,5, poll: 0.050}\nwarn_below_mb: 010").keys
    assert (keys.count_every, keys.timing.grace, keys.timing.poll) == (1000, 1.5, 0.05)
    assert keys.warn_below_mb == 10
    with pytest.raises(BadInput, match=r"line 8: warn_below_mb: 1\.000 could be read two ways"):
        felt("warn_below_mb: 1.000")


def test_a_rules_file_names_its_currency_where_there_is_no_table_yet(tmp_path, tablectl):
    (felt := tmp_path / "felt.yaml").write_text("currency: {symbol: Kč}\nmax_payout: 50 000 Kč")
    assert simulated_house(None, felt).max_payout == 5_000_000
    assert tablectl("init", tmp_path / "table.yaml", "--rules", felt).returncode == 0
    assert "currency: {symbol: Kč, places: 2}\n" in (tmp_path / "table.yaml").read_text()


def test_amounts_in_a_scenario(tmp_path):
    def step(text, typed):
        (path := tmp_path / "story.yaml").write_text(SCENARIO + text.replace("@", typed))
        return (scenario := load_scenario(path)), scenario.script.steps[0]

    def chips(typed):
        scenario, laid = step("chips: {ante: @, seat: 1}", typed)
        return Decimal(*scenario.amounts(laid.chips).values()) / 100

    def command(text, typed):
        fields = step(f"supervisor: {text}", typed)[1].supervisor | {"ms": 0, "by": ""}
        return codec.decode(fields, Currency(**KORUNA))

    check(chips)
    check(lambda typed: -step("expect: {net: {1: -@}}", typed)[1].expect.net[1].gain)
    check(lambda typed: Decimal(command("{do: count_drop, amount: @}", typed).amount) / 100)
    check(lambda typed: Decimal(*command("{do: open_table, tray: {@: 20}}", typed).tray) / 100)
    assert command("{do: open_table, tray: {5: 2,000,25: 3}}", "").tray == {500: 2000, 2500: 3}
    with pytest.raises(BadInput, match="two ways"):
        command("{do: open_table, tray: {5: 1.000}}", "")


def test_amounts_and_odds_in_a_line_to_settle():
    def settled(bets, **rules):
        line = json.dumps(HAND | {"currency": KORUNA, "bets": bets, "rules": rules})
        return settle_line(line.replace('"1.000"', "1.000"), 1)["seats"][0]["wagers"]

    def odds(typed):
        wagers = settled({"ante": 5, "bet": 10}, paytables={"bet": {"flush": typed}})
        return Fraction(wagers["bet"]["odds"].replace(":", "/"))

    check(lambda typed: Decimal(settled({"ante": typed})["ante"]["stake"]))
    check(odds, ODDS, NOT_ODDS)


def test_amounts_in_the_display_s_commands(new_table):
    table = new_table(currency=KORUNA)
    table.sign_in()
    limit = {"do": "set_limits", "spot": "ante", "reason": "A busy night"}
    for typed in AMOUNTS:
        table.screen.command(SUPERVISOR, limit | {"max": typed})
    for typed, why in NOT_AMOUNTS.items():
        with pytest.raises(Refused, match=why):
            table.screen.command(SUPERVISOR, limit | {"max": typed})
    headers = {"Authorization": f"Bearer {table.screen.token(SUPERVISOR)}"}
    for number, expected in ("1.000", 400), ("7.5", 200), ("1E+2", 200):
        body = json.dumps(limit | {"max": "@"}).replace('"@"', number)
        got = status(
            table, "POST", "/api/command", body, Content_Type="application/json", **headers
        )
        assert got == expected
    table.stop()
    taken = [Decimal(each["max"]) for each in records(table, "input") if "max" in each]
    assert taken == [*AMOUNTS.values(), 7.5, 100]


@pytest.mark.parametrize(
    ("symbol", "typed", "minor"),
    [
        ("CHF", "CHF 5.-", 500),
        ("Kč", "100,- Kč", 10_000),
        ("€", "5 €", 500),
        ("€", "EUR 5", 500),
        ("EUR", "€5", 500),
        ("HK$", "$.5", 50),
        ("Rs.", "Rs.5", 500),
        ("S/.", "S/.5", 500),
        ("$", "HK$5", None),
        ("Kč", "Kč.5", None),
        ("", "$5", None),
        ("$", "5²", None),
        ("$", "$-5", None),
    ],
)
def test_a_sign_must_be_the_table_s(symbol, typed, minor):
    if minor:
        assert Currency(symbol=symbol).minor(typed) == minor
    else:
        with pytest.raises(BadInput):
            Currency(symbol=symbol).minor(typed)


@pytest.mark.parametrize("places", range(4))
def test_what_a_table_writes_reads_back(places):
    currency = Currency(symbol="kr.", places=places)
    for minor in 0, 1, 1000, 1001, 7500, 100_000, 1_000_000, 10**12 - 1:
        assert currency.minor(currency.text(minor)) == minor


def test_what_babel_writes_is_read_as_the_same_amount_or_refused():
    chance, read, tried = random.Random(1), 0, 0
    usual = ["cs_CZ", "de_CH", "de_DE", "en_IN", "en_US", "es_ES", "fr_FR", "he_IL", "pt_CV"]
    for locale in map(
        Locale.parse, usual + chance.sample(sorted(localedata.locale_identifiers()), 60)
    ):
        for code in "CZK", "EUR", "JPY", "KWD", "USD":
            places = numbers.get_currency_precision(code)
            symbol = numbers.get_currency_symbol(code, locale).strip("\u200e\u200f")[:4]
            currency = Currency(symbol=symbol, places=places)
            for digits in range(1, 11):
                minor = chance.randrange(10**digits) // (step := chance.choice([1, 1000])) * step
                amount = Decimal(currency.text(minor))
                for text in (
                    numbers.format_currency(amount, code, locale=locale),
                    numbers.format_decimal(amount, locale=locale),
                    numbers.format_decimal(amount, locale=locale, numbering_system="default"),
                ):
                    tried += 1
                    try:
                        found = currency.minor(text)
                    except BadInput:
                        continue
                    # With three places, 7,500 and 7.500 can each be either, and read as in English.
                    if not (places == 3 and re.fullmatch(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*", text)):
                        assert found == minor, (locale, text)
                        read += 1
    assert read > 0.8 * tried
