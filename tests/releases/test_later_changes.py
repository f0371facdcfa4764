"""The changes that later releases will make, tried on the frozen logs."""

import json
from decimal import Decimal
from itertools import product

import pytest
import yaml

from controller.games.errata import REVISION
from hardware_sim.bench import Layout, virtual_table
from tests import logs
from tests.pit import HOLDEM
from tests.releases.frozen import FIXTURES, STATES, name_of, thaw
from tests.releases.readings import lost_from
from tests.repeats import case


def add_a_house_option(release):
    release.edit(
        "games/rules.py", "    side_bets_on_fold:", "    tips: bool\n    side_bets_on_fold:"
    )
    release.edit("config/games/*.yaml", "\nrules:\n", "\nrules:\n  tips: false\n")
    release.edit("odds/store.py", "_KEYING = {", '_KEYING = {"tips", ')


def add_a_state_field(release):
    """One that the rounds change, as a real one would be."""
    release.edit("table/state.py", "    strays: int", "    closings: int = 0\n    strays: int")
    remember = "    deck.remember_round(table)\n"
    release.edit("table/lifecycle.py", remember, f"{remember}    table.closings += 1\n")


def rename_and_forget_to_upgrade(release):
    release.edit("**/*.py", "last_stakes", "stakes_before")


def rename_a_stored_field(release):
    rename_and_forget_to_upgrade(release)
    step = '{"stakes_before" if name == "last_stakes" else name: state[name] for name in state}'
    release.append("stored/upgrades.py", f'UPGRADES["state"].append(lambda state: {step})\n')


def reword_incidents(release):
    release.edit("games/incidents.py", "The controller was off", "There was no power")
    release.edit("games/incidents.py", "was drawn when none was due", "is one too many")


def pay_double(release, condition="True"):
    win = "win = stake * verdict.odds.numerator // verdict.odds.denominator"
    release.edit("games/settlement.py", win, f"{win} * (2 if {condition} else 1)")


def pay_double_as_an_erratum(release):
    revision = REVISION + 1
    erratum = f'Erratum("half_pay", {revision}, "Wins were paid at half their odds.")'
    release.append("games/errata.py", f"REVISION = {revision}\nERRATA += ({erratum},)\n")
    release.edit("games/settlement.py", "\nStakes =", "\nfrom .errata import ERRATA\nStakes =")
    pay_double(release, "game.mends(ERRATA[-1])")


@pytest.fixture
def holdem(tmp_path):
    return thaw(FIXTURES / "0.1.0" / f"{HOLDEM}.tar.xz", tmp_path / "frozen")


def read(release, frozen):
    return json.loads(release.run("tests.releases.readings", frozen.state.root).stdout)


def check(release, frozen):
    game = frozen.readings["summaries"][0]["game"]
    with virtual_table(Layout(game=game), started=False) as bench:
        config = bench.config | {"table": frozen.table, "state": str(frozen.state.root)}
    (path := frozen.folder / "table.yaml").write_text(yaml.safe_dump(config))
    return release.tablectl("check", path)


def forged(frozen, tablectl):
    """With a win raised, and signed again with the table's own key."""
    lines = tablectl("audit", "export", "--state", frozen.state.root).stdout.encode().splitlines()
    signed = logs.rebuilt(logs.with_a_win_raised(lines)[0], logs.own_key(frozen.state))
    return logs.save(frozen.folder / "forged.jsonl", signed)


def each_change_to_each_state():
    """Some hold each change and each state at least once, and the rest repeat those."""
    changes = add_a_house_option, add_a_state_field, rename_a_stored_field, reword_incidents
    first = {(n % len(changes), n % len(STATES)) for n in range(max(len(changes), len(STATES)))}
    for (c, change), (s, state) in product(enumerate(changes), enumerate(STATES)):
        name = f"{name_of(state)}-{change.__name__}"
        yield case(change, state, id=name, repeats=(c, s) not in first)


@pytest.mark.parametrize(
    ("change", "frozen"), list(each_change_to_each_state()), indirect=["frozen"]
)
def test_an_old_log_verifies_replays_and_shows_the_same_money(change, next_release, frozen):
    change(next_release)
    for command in "verify", "replay":
        done = next_release.tablectl("audit", command, "--state", frozen.state.root)
        assert (done.returncode, done.stderr) == (0, "")
    assert list(lost_from(read(next_release, frozen), frozen.readings)) == []
    assert "restores, in round" in check(next_release, frozen).stdout


def test_a_forged_result_in_an_old_log_fails(frozen, tablectl):
    done = tablectl("audit", "replay", forged(frozen, tablectl), "--json")
    assert (done.returncode, json.loads(done.stdout)["differences"]) == (1, 1)
    assert "net is '9" in done.stderr


def test_a_field_renamed_with_no_upgrade_is_refused_and_not_lost(next_release, holdem):
    rename_and_forget_to_upgrade(next_release)
    done = check(next_release, holdem)
    assert (done.returncode, "can't be read by this version, at last_stakes" in done.stderr) == (
        1,
        True,
    )
    assert "The config is valid" not in done.stdout


def test_after_a_rule_changes_recall_still_shows_the_money_that_was_paid(next_release, holdem):
    def money(readings):
        frames = (frame for round in readings["recall"] for frame in round)
        return [(frame["step"], frame["results"]) for frame in frames]

    pay_double(next_release)
    assert next_release.tablectl("audit", "replay", "--state", holdem.state.root).returncode == 1
    found, frozen = read(next_release, holdem), holdem.readings
    assert found["summaries"] == frozen["summaries"]
    assert list(lost_from(found["report"], frozen["report"])) == []
    shown = {str(each) for each in money(found) if each[1]}
    assert shown == {str(each) for each in money(frozen) if each[1]} != set()


def test_check_fails_if_the_open_round_would_go_on_otherwise(next_release, holdem):
    next_release.edit("games/holdem.py", "Role.OPENING, times(1)", "Role.OPENING, times(2)")
    done = check(next_release, holdem)
    assert (done.returncode, "doesn't follow as it did" in done.stderr) == (1, True)


def test_an_erratum_lists_the_rounds_that_it_would_pay_otherwise(next_release, holdem, tablectl):
    pay_double_as_an_erratum(next_release)
    done = next_release.tablectl("audit", "replay", "--state", holdem.state.root, "--json")
    assert (done.returncode, done.stderr) == (0, "")

    def wins(seat):
        return sum(Decimal(w["net"] or 0) for w in seat["wagers"].values() if w["result"] == "win")

    summaries = holdem.readings["summaries"]
    owed = json.loads(done.stdout)["paid_otherwise"]
    amended = {each["round"] for each in summaries if each["amendments"]}
    assert [each["amended"] for each in owed] == [each["round"] in amended for each in owed]
    capped = {each["round"] for each in summaries if "over_cap" in str(each)}
    listed = {
        (round["round"], seat["seat"]): Decimal(seat["today"]) - Decimal(seat["paid"])
        for round in owed
        for seat in round["seats"]
        if seat["paid"] and round["round"] not in capped
    }
    assert listed == {
        (round["round"], seat["seat"]): wins(seat)
        for round in summaries
        for seat in round["seats"]
        if seat["net"] and wins(seat) and round["round"] not in capped
    }
    done = next_release.tablectl("audit", "replay", forged(holdem, tablectl))
    assert (done.returncode, "half_pay: Wins were paid at half" in done.stdout) == (1, True)


def test_an_open_round_keeps_its_revision_and_the_next_has_the_new_one(
    next_release, holdem, tablectl
):
    pay_double_as_an_erratum(next_release)
    config = {"state": str(holdem.state.root), "table": holdem.table}
    with virtual_table(Layout(game=HOLDEM), started=False, **config) as table:
        table.daemon.environment["PYTHONPATH"] += f":{next_release.folder}"
        table.start()
        table.supervisor("resume")
        for cards, net in ("Jh 3c 4s", "67.50"), ("As Kc 9s Kd 2s 7s Js 3c 4h", "135.00"):
            table.chips(1, blind=5)
            table.draw(cards)
            table.press()
            assert table.view["seats"][0]["result"]["net"] == net
            table.press()
    assert next_release.tablectl("audit", "replay", "--state", holdem.state.root).returncode == 0
    done = tablectl("audit", "replay", "--state", holdem.state.root)
    assert (done.returncode, "is from a newer tablectl" in done.stderr) == (2, True)
