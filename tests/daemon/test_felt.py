"""A house's own felt, in a rules file that a live table's config names."""

import pytest

from controller.commission.template import config_text
from controller.daemon.config import load_config
from controller.errors import BadInput
from controller.games.defaults import house_game
from controller.games.rules_file import house_rules
from tests import in_process
from tests.pit import HOLDEM

FELT = """\
limits: {ante: {min: 5, max: 500}}
side_bets:
  pocket_aces_plus: none
  five_card_bonus: trips-b
  bad_beat: bad-beat
  hole_cards:
    label: Hole Cards
    cards: [seat]
    pays: {AA: 30, AKs: 25, AQs AJs: 20, JJ-KK: 10, 22-TT: 3}
  jackpot:
    cards: [seat, flop]
    stake: 1
    meter: {seed: 10000, contribution: 20%, reserve: 5%}
    pays:
      royal_flush: 100%
      four_of_a_kind: 500 for 1
      pair J+: push
    envy: {royal_flush: 1000}
"""


def load(folder, old="", new=""):
    assert old in FELT
    (folder / "felt.yaml").write_text(FELT)
    with house_rules("felt.yaml", HOLDEM, folder) as rules:
        config = config_text(house_game(HOLDEM, rules), "T1", 7, "chain", "beetek", "felt.yaml")
    (folder / "table.yaml").write_text(config)
    (folder / "felt.yaml").write_text(FELT.replace(old, new, 1))
    return load_config(folder / "table.yaml")


def test_init_wires_the_felt_that_a_rules_file_describes(tmp_path, tablectl):
    (felt := tmp_path / "felt: 1 #é.yaml").write_text(FELT)
    tablectl("init", config := tmp_path / "table.yaml", "--rules", felt)
    wired = "[ante, blind, play, five_card_bonus, bad_beat, hole_cards, jackpot]"
    assert wired in config.read_text()
    printed = " ".join(tablectl("check", config).stdout.split())
    for fact in (
        "Trips: house edge 1.9040%",
        "Of each $1, 20% goes on the meter and 5% to the reserve",
        "Jackpot envy Hand Pays",
        "Ante $5 to $500",
    ):
        assert fact in printed
    assert "tablectl init --rules" in tablectl("check", felt).stderr


def test_init_takes_its_game_from_the_rules_file(tmp_path):
    (felt := tmp_path / "felt.yaml").write_text("game: Three-Card-Poker")
    in_process.tablectl("init", config := tmp_path / "table.yaml", "--rules", felt)
    assert "game: three-card-poker" in config.read_text()
    refused = in_process.tablectl("init", "--rules", felt, "--game", HOLDEM)
    assert "these rules are for Three-Card-Poker" in refused.stderr


def test_a_round_s_rules_are_whole_without_the_files_that_they_came_from(tmp_path):
    rules = load(tmp_path).setup.rules
    assert rules["side_bets"]["bad_beat"]["cards"] == ["beaten"]
    assert rules["paytables"]["bad_beat"]["straight_flush"] == "7500:1"
    assert house_game(HOLDEM, rules).rules.model_dump(mode="json") == rules


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("plus: none", "plus: None"),
        ("trips-b", "Trips_B"),
        ("bad-beat", "{from: bad-beat}"),
        ("[seat, flop]", "[Seat, FLOP]"),
        ("stake: 1", "stake: $1.00"),
        ("seed: 10000", "seed: '10,000'"),
        ("seed: 10000", "seed: $10,000.00"),
        ("royal_flush: 1000", "royal_flush: 1,000"),
        ("four_of_a_kind", "Quads"),
        ("20%", "20 %"),
        ("500 for 1", "500 FOR 1"),
        ("pair J+", "Pair j+"),
        ("pair J+", "pair J-A"),
        ("four_of_a_kind", "Four of a Kind"),
        ("22-TT", "TT - 22"),
        ("AQs AJs", "QAs/ajs"),
    ],
)
def test_other_spellings_post_the_same_felt(tmp_path, old, new):
    def posted(config):
        game = config.setup.house
        lines = {n: [(r.line.covers, r.pays) for r in t.rows] for n, t in game.tables.items()}
        return game.wagers, game.progressives, lines

    assert posted(load(tmp_path, old, new)) == posted(load(tmp_path))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("pocket_aces_plus", "pocket_aces", 3, "did you mean pocket_aces_plus?"),
        ("trips-b", "trips-e", 4, "the name of a shipped one"),
        ("plus: none", "plus: {label: Aces}", 10, "one too many: a seat has up to 4"),
        ("hole_cards:", "ante:", 6, "a name that the game uses already"),
        ("hole_cards:", "Hole Cards:", 6, "small letters"),
        ("label: Hole Cards", "label: Trips", 7, "another wager is called Trips"),
        ("label:", "lable:", 7, "did you mean label?"),
        ("    cards: [seat]\n", "", 6, "cards: is missing"),
        ("[seat]", "[seat, dealer]", 8, "is 4 cards"),
        ("[seat]", "[flop, board]", 8, "some cards twice"),
        ("[seat]", "[seat, beaten]", 8, "list nothing beside it"),
        ("[seat]", "[seat, up_card]", 8, "has no such cards"),
        ("AKs: 25", "AKx: 25", 9, "unknown hand for two cards"),
        ("AKs: 25", "AA-AA: 25", 9, "is the same hand as AA"),
        ("AA: 30", "AA: 10%", 9, "this wager has no meter"),
        ("AA: 30", "AA: 300", 9, "gives the player an edge"),
        ("    stake: 1\n", "", 10, "a progressive has one fixed stake"),
        ("stake: 1", "stake: 0.001", 12, "0.001"),
        ("contribution: 20%", "contribution: 20", 13, "%"),
        ("reserve: 5%", "reserve: 85%", 13, "more than the whole stake"),
        ("reserve: 5%", "linked: pit", 13, "is the floor's to set"),
        ("seed: 10000", "seed: 1000000", 14, "with the meter at its seed"),
        ("100%", "1000", 14, "pays nothing from its meter"),
        ("100%", "150%", 15, "not a percentage up to 100"),
        ("pair J+", "straight 4", 17, "can't occur on 5 cards"),
        ("pair J+", "pair Jacks", 17, "as in pair J+"),
        ("{royal_flush: 1000}", "{royal: 1000}", 18, "did you mean royal_flush?"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_cause(tmp_path, old, new, line, cause):
    with pytest.raises(BadInput) as refused:
        load(tmp_path, old, new)
    assert f"felt.yaml, line {line}: " in str(refused.value)
    assert cause in str(refused.value)


def test_a_sensor_for_a_dropped_bet_is_refused_in_the_table_s_own_config(tmp_path):
    with pytest.raises(BadInput, match=r"table\.yaml, line \d+: .*five_card_bonus isn't on this"):
        load(tmp_path, "trips-b", "none")


def test_another_game_s_rules_file_is_refused(tmp_path):
    with pytest.raises(BadInput, match="line 1: game: these rules are for caribbean-stud"):
        load(tmp_path, "limits", "game: caribbean-stud\nlimits")
