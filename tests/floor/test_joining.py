"""Who may join a meter, what a table's role may do to it, and the commands that keep it."""

import json
from decimal import Decimal

import pytest
from click.testing import CliRunner

from controller.cli.floor import command
from controller.daemon.offers import terms_of
from controller.errors import BadInput, CheckFailed
from controller.floor import admin
from controller.floor.database import Database
from controller.games.defaults import house_game
from controller.odds.progressives import highest_fair_meter
from controller.odds.side_bets import worst_case_edges
from controller.poker.money import Currency
from controller.table import inputs as i
from hardware_sim.demo.floor import FIVE_CARDS, layout_for
from tests.floor.linked import PAYS, account, add, felt, linked_pit, sql
from tests.jackpots import jackpot_rules
from tests.pit import STUD

CENT = Decimal("0.01")


def floor(dsn, words):
    return CliRunner().invoke(command, [*words.split(), "--dsn", dsn], catch_exceptions=False)


def test_only_wagers_with_the_first_joiner_s_terms_may_join(dsn, tmp_path):
    add(dsn)
    tables = [
        (felt(), {}, None),
        (felt(label="Other", pays=PAYS | {"pair": "2 for 1"}), {}, None),
        (felt(stake=2), {}, 'has the stake "1.00", and this wager has "2.00"'),
        (felt(pays=PAYS | {"flush": "5%"}), {}, "has the shares"),
        (felt(cards=["seat", "dealer"]), {}, "has the shares"),  # at other chances
        (felt(), {"currency": Currency(symbol="€")}, "has the currency"),
        (felt(), {"test": False}, "meter Mega is for test tables"),
        (felt(meter={"linked": "Mini"}), {}, "the floor has no meter Mini"),
    ]
    for number, (rules, setup, why) in enumerate(tables):
        with linked_pit(dsn, tmp_path, name := f"T{number}", rules, **setup) as pit:
            [value] = pit.exchange().values
        alarms = sql(dsn, "SELECT text FROM alarms JOIN logs USING (log) WHERE name = %s", name)
        assert (value.amount, alarms) == ((None, [(value.refusal,)]) if why else (1000, []))
        assert (why or "") in (value.refusal or "")
    assert len(sql(dsn, "SELECT * FROM joined")) == 2


def test_the_demo_s_games_offer_the_same_terms_on_their_different_cards():
    first, *others = (terms_of(layout_for(game).house(), "jackpot") for game in FIVE_CARDS)
    assert (first.shares, others) == ({"100%": "1/649740", "10%": "3/216580"}, [first] * 2)


def test_a_hand_that_may_be_drawn_for_has_other_terms_and_a_lower_limit_on_the_seed():
    def stud(cards, meter):
        bet = {"cards": cards, "meter": meter, "pays": {"royal_flush": "100%", "flush": 20}}
        return house_game(STUD, jackpot_rules(**bet, envy={}) | {"exchange": True})

    dealt, drawn = (stud([cards], {"linked": "Mega"}) for cards in ("seat", "final"))
    assert terms_of(dealt, "jackpot") != terms_of(drawn, "jackpot")
    limit = highest_fair_meter(drawn, "jackpot")
    own = (stud(["final"], {"seed": seed, "contribution": "0%"}) for seed in (limit, limit + CENT))
    assert [worst_case_edges(game)["jackpot"] >= 0 for game in own] == [True, False]


def test_a_table_is_refused_if_the_seed_is_above_its_wager_s_break_even(dsn, tmp_path):
    add(dsn)
    with linked_pit(dsn, tmp_path, "T1", test=False) as pit:

        def answered(limit):
            pit.offers = [pit.offers[0].model_copy(update={"break_even": Decimal(limit)})]
            return pit.exchange().values[0]

        assert "at the seed of meter Mega, 1000, the wager favours" in answered("999.99").refusal
        assert (pit.view["meters"][0]["amount"], sql(dsn, "SELECT * FROM joined")) == (None, [])
        assert answered("1000").amount == 1000


def test_a_table_that_has_not_joined_can_neither_feed_a_meter_nor_claim_on_it(dsn, tmp_path):
    add(dsn)
    with linked_pit(dsn, tmp_path, "T1") as member, linked_pit(dsn, tmp_path, "T2") as stranger:
        member.exchange()
        before = account(dsn)
        stranger.take(i.FloorMeter, wager="jackpot", amount=Decimal(1000))
        stranger.deal("100%")
        [claim] = stranger.question().claims
        asking = "SELECT award FROM claim(%s, %s)"
        assert sql(stranger.dsn, asking, "T2", json.dumps(claim)) == [(None,)]
        for unsound in {"shares": {"1": "50%"}}, {"stakes": 0}, {"shares": {}}:
            assert sql(member.dsn, asking, "T1", json.dumps(claim | unsound)) == [(None,)]
        stranger.key(1, 1000)
        stranger.press()
        assert stranger.ship()
    for query in [
        f"SELECT claim('T1', '{json.dumps(claim)}')",
        "SELECT * FROM meters",
        "UPDATE meters SET meter = 0",
        "SELECT book(('Mega', 1, 1, '', 1, '')::cause, 'share', 5)",
    ]:
        with pytest.raises(CheckFailed, match=r"permission denied|not for this role"):
            sql(stranger.dsn, query)
    assert account(dsn) == before
    assert {kind for (kind,) in sql(dsn, "SELECT kind FROM alarms")} == {"bad_claim", "not_booked"}


def test_a_released_floor_takes_records_and_once_migrated_its_roles_can_join(
    bare_dsn, tmp_path, monkeypatch
):
    with monkeypatch.context() as released:
        released.setattr(admin, "FLOOR_MIGRATIONS", ("1-floor.sql",))
        admin.migrate(Database.at(bare_dsn))
    with linked_pit(bare_dsn, tmp_path, "T1") as pit:
        assert pit.ship()
        assert "run tablectl floor init" in pit.exchange().values[0].refusal
        for words in "meters", "meter add A --seed 5 --contribution 1%":
            with pytest.raises(CheckFailed, match="run tablectl floor init"):
                floor(bare_dsn, words)
        assert admin.migrate(Database.at(bare_dsn)) == (1, 4)
        add(bare_dsn)
        pit.exchange()
        pit.play("10%")
    assert account(bare_dsn)["shares"] == Decimal("100.02")


def test_meters_are_added_and_corrected_as_people_type_and_mistakes_are_explained(dsn):
    floor(dsn, "meter add Mega --seed $10,000 --contribution 20% --reserve 2,5%")
    done = floor(dsn, "meter set Mega --amount 12,345.60 --reason moved")
    assert "stood at 10000.00, and now stands at 12345.60" in done.output
    assert sql(dsn, "SELECT to_reserve, corrections FROM accounts") == [
        (Decimal("0.025"), Decimal("2345.60"))
    ]
    for words, why in {
        "add mega --seed 5 --contribution 1%": "has a meter mega already",
        "add a/b --seed 5 --contribution 1%": "name: use up to 32",
        "add A --seed 0 --contribution 1%": "--seed: should be greater than 0",
        "add A --seed 10.000 --contribution 1%": "--seed: 10.000 could be read two ways",
        "add A --seed 5 --contribution 0.2": "--contribution: '0.2' is not a percentage",
        "add A --seed 5 --contribution 60% --reserve 50%": "more than the whole stake",
        "set Maga --amount 20000 --reason x": "no meter Maga; ",
        "set Mega --amount 9999 --reason x": "below its seed, 10,000",
        "set Mega --amount lots --reason x": "is not an amount",
        "set Mega --amount 20000 --reason=": "--reason: should not be blank",
    }.items():
        with pytest.raises(BadInput, match=why):
            floor(dsn, f"meter {words}")
