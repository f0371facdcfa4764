import asyncio
import math

import pytest

from controller.errors import BadInput
from controller.staff.changes import StaffChange
from controller.staff.denials import Denied
from controller.staff.members import new_member
from controller.staff.roster import LOCKED_SECONDS, MAX_TRIES, Roster
from controller.staff.sessions import Sessions

DEALER = new_member("1041", "Test Dealer", "dealer", "271828")


@pytest.fixture
def roster(tmp_path):
    roster = Roster(tmp_path / "staff.json", clock=lambda: 0)
    roster.change(StaffChange(by="test", add=[DEALER]), record=list)
    return roster


def tries(roster, id, *pins):
    async def together():
        return await asyncio.gather(
            *(roster.sign_in(id, pin) for pin in pins), return_exceptions=True
        )

    return asyncio.run(together())


def test_the_file_is_private_and_holds_no_pin(roster):
    assert roster.path.stat().st_mode & 0o777 == 0o600
    assert "271828" not in roster.path.read_text()


def test_a_lock_out_outlasts_parallel_guesses_and_a_restart_and_then_ends(roster):
    *_, last = tries(roster, "1041", *["0000"] * MAX_TRIES, "271828")
    assert last.locked
    assert isinstance(tries(Roster(roster.path, lambda: 1), "1041", "271828")[0], Denied)
    assert tries(Roster(roster.path, lambda: LOCKED_SECONDS), "1041", "271828")[0].id == "1041"


def test_an_unknown_id_is_not_passed_on_since_it_may_be_a_pin(roster):
    [unknown], [wrong] = tries(roster, "271828", "1041"), tries(Roster(roster.path), "1041", "1")
    assert (unknown.id, wrong.id, str(unknown)) == (None, "1041", str(wrong))


def test_a_change_that_cannot_be_recorded_is_not_made(roster):
    with pytest.raises(ZeroDivisionError):
        roster.change(StaffChange(by="test", remove=["1041"]), record=lambda _: 1 / 0)
    assert "1041" in Roster(roster.path).members


def test_a_session_ends_when_idle_or_when_the_secret_changes(roster):
    now = [0]
    sessions = Sessions(roster, lambda: now[0])
    brief, lasting = (
        sessions.begin(DEALER, "dealer", 120),
        sessions.begin(DEALER, "dealer", math.inf),
    )
    now[0] = 121
    assert (sessions.find(brief), sessions.find(lasting).member) == (None, DEALER)
    roster.change(
        StaffChange(by="test", add=[new_member("1041", "Test Dealer", "dealer", "9876")]), list
    )
    assert sessions.find(lasting) is None


@pytest.mark.parametrize(
    ("member", "message"),
    [
        (("1", "A", "dealer", "123"), "4 to 12 digits"),
        (("a", "A", "dealer", "1234"), "number pad"),
        (("1", "A\x1b[2J", "dealer", "1234"), r"printable text, with no '\\x1b'"),
        (("1", " ", "dealer", "1234"), "blank"),
        (("eye", "A", "surveillance", "short"), "at least 10"),
    ],
)
def test_a_member_that_could_not_be_used_is_refused(member, message):
    with pytest.raises(BadInput, match=message):
        new_member(*member)
