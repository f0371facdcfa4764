"""The floor's books, with real tables' journals and no daemons."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from decimal import Decimal

import pytest

from controller.floor.database import Database
from controller.floor.linking import answer
from controller.floor.meters import set_meter
from controller.games.meter import Ledger
from controller.games.side_bets import MeterTerms
from controller.poker.money import parse_percent
from tests.floor.linked import METER, TERMS, account, add, felt, linked_pit, sql, statement
from tests.waiting import until

EACH = Decimal("0.255")  # of a stake, to the meter and the reserve


@pytest.fixture
def join(dsn, tmp_path):
    with ExitStack() as stack:

        def joined(name, rules=None):
            pit = stack.enter_context(linked_pit(dsn, tmp_path, name, rules))
            pit.exchange()
            return pit

        yield joined
    assert statement(dsn)["balances"]


@pytest.fixture
def pit(dsn, join):
    """At a meter of 5,000.615, with 0.15 in reserve."""
    add(dsn)
    correct(dsn, 5000)
    pit = join("T1")
    pit.play(None, None, None)
    return pit


def correct(dsn, amount):
    with Database.at(dsn).connect() as db:
        set_meter(db, METER, str(amount), "story")


def stands(dsn):
    return tuple(account(dsn)[name] for name in ("meter", "reserve", "contributions"))


def shares(dsn):
    standing = (
        "SELECT seat, amount::text, keyed FROM bookings WHERE kind = 'share' AND NOT reversed"
    )
    return sql(dsn, f"{standing} ORDER BY booking")


def notes(dsn):
    return [m["note"] for m in statement(dsn)["movements"][2:] if m["kind"] == "correction"]


@pytest.mark.parametrize("seed", range(2))
def test_the_floor_s_arithmetic_is_the_ledger_s(dsn, join, seed):
    chance = random.Random(seed)
    parts = {name: f"{chance.uniform(0, 40):.3f}%" for name in ("contribution", "reserve")}
    terms = MeterTerms(seed=f"{chance.uniform(1, 50):.2f}", **parts)
    add(dsn, terms=terms)
    ledger, pits = Ledger(None, terms, 2), [join("T1"), join("T2")]
    for _ in range(25):
        won = chance.choices(["100%", "25%", "10%", None], [2, 1, 1, 3], k=chance.randint(1, 3))
        chance.choice(pits).play(*won)
        ledger.contribute(Decimal(len(won)))
        ledger.pay({seat: parse_percent(share) for seat, share in enumerate(won, 1) if share})
        if chance.random() < 0.2:
            correct(dsn, amount := terms.seed + Decimal(chance.randrange(10**6)) / 100)
            ledger.correct(amount)
        assert account(dsn) == vars(ledger.account)
    booked = sql(dsn, "SELECT kind, amount, seat FROM bookings ORDER BY booking")
    assert booked == ledger.bookings


def test_a_claim_is_awarded_once_and_a_round_booked_once_however_often_they_are_sent(dsn, pit):
    pit.deal("10%", None)
    first, question = pit.ask().awards, pit.question()
    assert first == pit.exchange().awards
    assert first[0].shares == {1: Decimal("500.10")}  # with its own round's two stakes
    pit.close()
    assert answer(pit.db, question).awards[0].refusal == "round 2 is sealed"
    [(last,)] = sql(dsn, "SELECT lines FROM segments ORDER BY seq DESC LIMIT 1")
    assert sql(pit.dsn, "SELECT append('T1', %s, '{}')", [last]) == [("again",)]
    assert (shares(dsn), stands(dsn)[2]) == ([(1, "500.10", False)], 5 * EACH)


def test_two_tables_that_hit_at_once_are_paid_in_the_order_that_they_arrive(dsn, pit, join):
    pits = [join("T2"), pit]
    with Database.at(dsn).connect() as blocker, ThreadPoolExecutor() as pool:
        for each in pits:
            each.deal("100%")
        blocker.execute("BEGIN; SELECT FROM meters FOR UPDATE")
        asking = []
        for each in pits:
            asking.append(pool.submit(answer, each.db, each.question()))
            until(lambda: len(sql(dsn, "SELECT 1 FROM pg_locks WHERE NOT granted")) == len(asking))
        blocker.execute("COMMIT")
        won = [each.result().awards[0].shares[1] for each in asking]
    assert won == [Decimal("5000.82"), Decimal("1000.40")]


@pytest.mark.parametrize("share", ["100%", "10%"])
@pytest.mark.parametrize("meter", [1000, 5000])
def test_a_void_after_the_award_puts_back_the_meter_and_what_the_house_put_in(
    dsn, pit, share, meter
):
    correct(dsn, meter)
    before = stands(dsn)
    pit.deal(share, None)
    pit.exchange()
    assert stands(dsn) != before
    pit.supervisor("void")
    pit.close()
    assert (stands(dsn), shares(dsn)) == (before, [])
    assert notes(dsn)[-1] == "claim 1, the round closed without this share"


def test_a_reversal_leaves_the_meter_at_its_seed_if_another_table_has_won_the_rest(dsn, pit, join):
    other = join("T2")
    correct(dsn, 1000)
    pit.deal("100%")
    pit.exchange()
    other.play("100%")
    pit.supervisor("void")
    pit.close()
    assert (stands(dsn)[0], stands(dsn)[2]) == (TERMS.seed, 4 * EACH)
    assert stands(dsn)[1] >= 0


def test_a_later_claim_takes_the_place_of_the_earlier_which_is_then_refused(dsn, pit):
    pit.deal("100%", "100%")
    earlier = pit.question()
    assert pit.exchange().awards[0].shares == {1: Decimal("2500.51"), 2: Decimal("2500.51")}
    pit.supervisor("dead_hand", seat=2)
    pit.supervisor("resume")
    assert pit.exchange().awards[0].shares == {1: Decimal("5000.82")}
    assert answer(pit.db, earlier).awards[0].refusal == "claim 2 has taken its place"
    pit.close()
    assert (shares(dsn), stands(dsn)[2]) == ([(1, "5000.82", False)], 4 * EACH)
    assert set(notes(dsn)) == {"claim 1, claim 2 took its place"}


def test_a_dead_hand_beside_the_winner_takes_back_its_contribution_and_leaves_the_share(dsn, pit):
    pit.deal("10%", None)
    pit.exchange()
    pit.supervisor("dead_hand", seat=2)
    pit.close()
    assert (shares(dsn), stands(dsn)[2]) == ([(1, "500.10", False)], 4 * EACH)


@pytest.mark.parametrize("answer_lost", [False, True])
@pytest.mark.parametrize(
    ("share", "keyed", "meter", "reserve"),
    [
        ("10%", "500.08", "4500.74", "0.20"),  # what the floor would have said
        ("10%", "450.00", "4550.82", "0.20"),
        ("100%", "4990.00", "1000.20", "10.82"),
        ("100%", "6000.00", "1000.20", "0"),  # the house makes up what the meter lacked
    ],
)
def test_a_keyed_share_is_booked_once_for_what_was_paid(
    dsn, pit, answer_lost, share, keyed, meter, reserve
):
    pit.deal(share)
    if answer_lost:
        assert pit.ask().awards
    pit.key(1, keyed)
    pit.close()
    assert shares(dsn) == [(1, keyed, True)]
    assert stands(dsn) == (Decimal(meter), Decimal(reserve), 4 * EACH)


def test_tables_that_feed_two_meters_in_opposite_orders_never_deadlock(dsn, join):
    pits = []
    for name in "AB":
        add(dsn, name)
    for table, names in ("T1", "AB"), ("T2", "BA"):
        rules = felt(meter={"linked": names[0]})
        bets = rules["side_bets"]
        bets["second"] = bets["jackpot"] | {"meter": {"linked": names[1]}, "label": "Second"}
        pits.append(pit := join(table, rules))
        pit.deal(None)
        pit.press()
        pit.recorder.commit()
        pit.recorder.journal.publish()
    with Database.at(dsn).connect() as blocker, ThreadPoolExecutor() as pool:
        blocker.execute("BEGIN; SELECT FROM meters FOR UPDATE")
        shipping = [pool.submit(pit.push) for pit in pits]
        until(lambda: len(sql(dsn, "SELECT 1 FROM pg_locks WHERE NOT granted")) == 2)
        blocker.execute("COMMIT")
        assert all(each.result() for each in shipping)
    assert sql(dsn, "SELECT stakes FROM accounts") == [(2,), (2,)]


def test_analysts_see_the_books_and_test_meters_only_if_they_ask(dsn, pit):
    pit.play("10%")
    reader = f"{dsn} options='-c role=tablectl_reader -c floor.tests=%s'"
    for view, rows in ("meters", 1), ("claims", 1), ("bookings", 5):
        count = f"SELECT count(*) FROM analysis.{view}"
        assert [sql(reader % tests, count) for tests in ("off", "on")] == [[(0,)], [(rows,)]]


def test_the_views_have_a_house_s_own_wager_its_shares_and_its_envy(dsn, join):
    add(dsn)
    join("T1", felt(envy={"flush": 7})).play("10%", None)
    reader = f"{dsn} options='-c role=tablectl_reader -c floor.tests=on'"

    def rows(columns, view):
        return sql(reader, f"SELECT seat, {columns}, net::text FROM analysis.{view} ORDER BY 1, 2")

    assert rows("result", "wagers WHERE wager = 'jackpot'") == [
        (1, "win", "99.04"),
        (2, "lose", "-1.00"),
    ]
    assert rows("wager, share", "shares") == [(1, "jackpot", "10%", "99.04")]
    assert rows("award", "awards") == [(2, "jackpot_envy", "7.00")]


def test_floor_meters_prints_the_account_and_fails_if_it_doesn_t_balance(dsn, pit, tablectl):
    pit.play("10%")
    printed = tablectl("floor", "meters", "--dsn", dsn)
    assert printed.returncode == 0
    for words in "4 stakes; the account balances", "10% to seat 1, claim 1", "by admin, story":
        assert words in printed.stdout
    sql(dsn, "UPDATE meters SET meter = meter + 1")
    printed = tablectl("floor", "meters", "--json", "--dsn", dsn)
    assert (printed.returncode, json.loads(printed.stdout)["balances"]) == (1, False)
    sql(dsn, "UPDATE meters SET meter = meter - 1")
