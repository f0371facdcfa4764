"""Who counts as one player, and what their play comes to."""

import csv
from decimal import Decimal

import pytest

from controller.audit.searching.query import Search
from controller.pit.expected import Expected
from controller.pit.rating.players import players
from controller.poker.money import Currency
from controller.table import inputs as i
from tests import jackpots
from tests.books.keeping import kept
from tests.pit import STUD, new_setup
from tests.players.dealing import close, columns, deal, json_lines, rated, show_down
from tests.protection.logs import indexed


def test_a_card_is_one_line_across_its_seats(pit):
    pit.does("seat_player", seat=1, player="004711")
    pit.does("buy_in", seat=1, amount=500)
    deal(pit, 1)
    pit.does("seat_player", seat=2, player="004711")
    deal(pit, 1, 2)
    [line] = rated(pit)
    assert (line["id"], line["name"], line["seat"]) == ("card-004711", "Card 004711", 1)
    assert (line["rounds"], line["seconds"], line["buy_ins"]) == (2, 60, "500.00")
    assert (line["average_bet"], line["average_ante"], line["net"]) == ("22.50", "5.00", "20.00")
    assert columns(rated(pit, seat=2), "rounds", "net", "buy_ins") == [(1, "-15.00", "0.00")]
    assert columns(rated(pit, hand="flush"), "rounds", "net") == [(2, "35.00")]


def wait(pit):
    pit.clock += 3600


@pytest.mark.parametrize(
    "interruption",
    [
        lambda pit: deal(pit, 2),
        lambda pit: pit.does("seat_player", seat=1, player="none"),
        lambda pit: pit.open(),
        wait,
    ],
)
def test_a_stay_with_no_card_ends_when_it_is_broken(pit, interruption):
    deal(pit, 1)
    deal(pit, 1)
    interruption(pit)
    deal(pit, 1)
    assert columns(rated(pit, seat=1), "player", "rounds") == [(None, 2), (None, 1)]


def test_a_stay_goes_on_through_a_void_and_is_the_same_in_any_search(pit):
    deal(pit, 1)
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah")
    pit.does("void")
    pit.wait(60)
    pit.does("seat_player", seat=2, player="5")
    deal(pit, 1)
    stay = "stay-1-1-1", "T1 seat 1, from 08:00"
    assert columns(rated(pit), "id", "name", "rounds") == [(*stay, 2)]
    assert columns(rated(pit, round=3), "id", "name", "rounds") == [(*stay, 1)]


def test_cash_goes_to_the_stay_that_it_was_bought_for_unless_it_is_struck(pit):
    deal(pit, 1, 2)
    pit.does("buy_in", seat=1, amount=200)  # a newcomer, who watches a round first
    pit.does("buy_in", seat=1, amount=9000)
    pit.does("strike", entry=2)
    pit.does("buy_in", amount=70)
    deal(pit, 2)
    deal(pit, 1, 2)
    pit.does("buy_in", seat=2, amount=50)
    assert columns(rated(pit), "id", "buy_ins") == [
        ("stay-1-1-1", "0.00"),
        ("stay-1-2-1", "50.00"),
        ("stay-1-1-3", "200.00"),
    ]


def test_cash_taken_just_before_a_card_is_keyed_is_that_card_s(pit):
    deal(pit, 1)
    pit.does("buy_in", seat=1, amount=200)
    pit.does("seat_player", seat=1, player="8")
    pit.does("buy_in", seat=1, amount=30)
    assert columns(rated(pit), "player", "rounds", "buy_ins", "average_bet") == [
        (None, 1, "0.00", "15.00"),
        ("8", 0, "230.00", None),
    ]


def test_net_has_amendments_and_caps_but_no_tokes(tmp_path):
    with kept(tmp_path, rules={"max_payout": 12}) as pit:
        pit.chips(1, ante=6)
        pit.does("toke", seat=1, spot="ante", amount=1)
        pit.chips(1, blind=5)
        pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c Qs")
        pit.chips(1, play=5)
        pit.press()
        close(pit)
        deal(pit, 1, 2)
        pit.does("amend", round=2, seat=2, pay=4)
        assert columns(rated(pit), "net", "wagered") == [("24.00", "30.00"), ("-11.00", "15.00")]


def test_unknown_stakes_give_no_false_total(pit):
    pit.presence = True
    show_down(pit, 1, 2)
    pit.does("stake", seat=1, spot="ante", amount=5)  # dealers key the winners
    close(pit)
    deal(pit, 1, 2)
    names = "net", "average_bet", "theoretical", "estimated_net", "estimated_average_bet"
    assert columns(rated(pit), *names) == [(None, None, None, "35.00", "15.00"), (None,) * 5]


def test_a_jackpot_is_in_the_player_s_net(tmp_path):
    with kept(tmp_path, STUD, jackpots.jackpot_rules()) as pit:
        jackpots.confirm_and_close(jackpots.show_down(pit, jackpots.ROYAL, jackpots.NOTHING))
        nets = [seat["net"] for seat in pit.summary["seats"]]
        assert Decimal(nets[0]) > 1000
        assert columns(rated(pit), "net") == nets


def test_the_theoretical_is_the_edge_on_each_stake(pit):
    pit.chips(1, five_card_bonus=100)
    deal(pit, 1)
    expected = Expected(pit.table.setup)
    ante, bonus = (expected.edge(wager, {}) for wager in ("ante", "five_card_bonus"))
    assert columns(rated(pit), "theoretical") == [f"{5 * ante + 100 * bonus:.2f}"]


def test_two_currencies_are_never_added(pit):
    pit.does("seat_player", seat=1, player="8")
    deal(pit, 1)
    assert pit.take(i.Configure, setup=new_setup(currency=Currency(symbol="€"))) is None
    deal(pit, 1)
    assert columns(rated(pit), "player", "currency", "net") == [
        ("8", "$", "17.50"),
        ("8", "€", "17.50"),
    ]


def test_a_suspect_does_not_look_clean_on_a_later_day(peeked):
    shares = []
    card, stay = players(indexed(peeked)[0], Search(day="2026-03-02"), shares.append)
    assert (card["rounds"], card["suspect"], card["rounds_judged"]) == (3, True, 15)
    assert card["judged_from"].startswith("2026-03-01")
    assert (stay["rounds"], stay["suspect"], stay["rounds_judged"]) == (3, False, 3)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_the_command_lists_suspects_and_gives_their_evidence(peeked, tablectl):
    run = lambda *words: tablectl("audit", "players", "--state", peeked, *words)  # noqa: E731
    [line] = json_lines(run("--suspects", "--evidence", "--json"))
    assert (line["player"], len(line["case"]["trail"])) == ("77", 15)
    printed = run("--card", "77", "--evidence").stdout
    assert " \n" not in printed
    text = " ".join(printed.split())
    assert "Card 77 (card-77). Suspect: review the video" in text
    assert "the dealer's first card" in text
    assert "Careless <b>Dealer</b> (2) 12" in text
    assert "cheat" not in text
    rows = csv.DictReader(run("--csv", "--player", "stay-1-2-13").stdout.splitlines())
    assert columns(rows, "name", "net") == [("T1 seat 2, from 20:00", "-45.00")]
    assert "--card: 'Ann' is not a player" in run("--card", "Ann").stderr
