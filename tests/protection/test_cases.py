"""From a table's sealed log to the case for reviewing a player's video."""

from tests.protection.logs import case_of


def test_the_player_who_sees_the_dealers_card_is_a_suspect_and_the_lucky_one_is_not(
    tablectl, tmp_path
):
    players = "--player", "5=sees-second", "--player", "2=lucky"
    done = tablectl(
        "sim", "history", "ultimate-holdem", "--rounds", 100, "--state", tmp_path / "log", *players
    )
    assert done.returncode == 0, done.stderr
    case = case_of(tmp_path / "log", 5)
    assert (case["suspect"], case["guess"]) == (True, "the dealer's second card")
    assert case_of(tmp_path / "log", 2)["suspect"] is False
