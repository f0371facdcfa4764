import http.client
import math

import pytest

from controller.display.control import call
from controller.display.desk import Desk
from controller.staff.members import new_member
from controller.staff.roster import MAX_TRIES, Roster
from hardware_sim.bench import DEALER, SUPERVISOR
from hardware_sim.screen import Badge, Refused
from tests.logs import records
from tests.pit import Pit, heads_up


def status(table, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", table.screen.port)
    connection.request(
        method, path, body, {name.replace("_", "-"): v for name, v in headers.items()}
    )
    return connection.getresponse().status


def test_it_answers_only_its_own_page_on_localhost(new_table):
    table = new_table()
    own = f"localhost:{table.screen.port}"
    assert status(table, "GET", "/api/view", Host=own, Origin=f"http://{own}") == 200
    assert status(table, "GET", "/api/events", Host="table.example") == 403
    assert status(table, "GET", "/api/view", Origin="http://table.example") == 403
    assert status(table, "POST", "/api/sign-in", '{"id":"1"}', Content_Type="text/plain") == 400
    assert (
        status(table, "POST", "/api/sign-in", "[" * 100_000, Content_Type="application/json") == 400
    )


def test_commands_need_a_signed_in_screen_and_rulings_a_supervisor(new_table):
    table = new_table()
    port, dealer = table.screen.port, table.sign_in()
    for path, body, token, expected in [
        ("/api/command", {"do": "next"}, "", 401),
        ("/api/recall", None, "guess", 401),
        ("/api/command", {"do": "void", "reason": "x"}, dealer, 403),
        ("/api/staff", {"by": "x", "remove": ["9"]}, dealer, 403),
        ("/api/command", {"do": "card", "card": "As"}, dealer, 400),
        ("/api/command", {"do": "stake", "seat": 1, "spot": "ante", "amount": -5}, dealer, 400),
        ("/api/command", {"do": "stake", "seat": 9, "spot": "ante", "amount": 5}, dealer, 409),
        ("/api/sign-in", vars(DEALER) | {"role": "supervisor"}, "", 401),
        ("/api/command", {"do": "next", "by": "9"}, dealer, 200),
        ("/api/sign-out", {}, dealer, 200),
        ("/api/command", {"do": "next"}, dealer, 401),
    ]:
        assert call(port, path, body, token)[0] == expected, (path, body)
    table.stop()
    assert [input["by"] for input in records(table, "input") if input["do"] == "next"] == ["1"]


def test_a_supervisor_who_deals_can_neither_rule_on_that_round_nor_amend_it(new_table):
    table = new_table()
    old_session = table.sign_in()
    table.screen.token(Badge(SUPERVISOR.id, SUPERVISOR.pin, "dealer"))
    assert call(table.screen.port, "/api/session", token=old_session)[0] == 401
    with pytest.raises(Refused, match="You dealt this round"):
        heads_up(table).supervisor("void")
    table.press()
    with pytest.raises(Refused, match="You dealt that round"):
        table.supervisor("amend", round=1)


def test_staff_changes_go_through_the_running_daemon_and_are_recorded(new_table, tablectl):
    table = new_table()
    staff = lambda *words, **more: tablectl("staff", *words, "--config", table.config_file, **more)  # noqa: E731
    assert staff("add", "77", "Relief Dealer", "--role", "dealer", input="4242\n").returncode == 0
    for _ in range(MAX_TRIES):
        with pytest.raises(Refused):
            table.screen.token(Badge("77", "0000", "dealer"))
    assert '"locked":true' in staff("list", "--json").stdout
    staff("unlock", "77")
    table.screen.token(Badge("77", "4242", "dealer"))
    staff("remove", "77")
    table.screen.wait("the dealer to be signed out", lambda view: view["dealt_by"] is None)
    table.stop()
    changes = [
        (bool(c["old"]), bool(c["new"]), c["unlocked"]) for c in records(table, "staff_changed")
    ]
    assert changes[-3:] == [(False, True, False), (True, True, True), (True, False, False)]
    assert [each["locked"] for each in records(table, "sign_in_failed")] == [False] * 4 + [True]
    assert "scrypt" not in str(records(table, "staff_changed"))


def test_a_ruling_is_taken_only_while_it_would_do_what_its_preview_showed(new_table):
    table = new_table()
    port, token = table.screen.port, table.screen.token(SUPERVISOR)
    void = {"do": "void", "reason": "Misdeal"}
    assert call(port, "/api/preview", void, table.sign_in())[0] == 403
    assert call(port, "/api/preview", {"do": "next"}, token)[0] == 400
    between_rounds = call(port, "/api/preview", void, token)[1]
    table.chips(1, ante=5, blind=5)
    table.draw("Ah")
    code, answer = call(port, "/api/command", void | {"seen": between_rounds["seen"]}, token)
    assert (code, answer["error"]) == (409, "The table has changed since the preview: look again")
    seen = call(port, "/api/preview", void, token)[1]["seen"]
    table.draw("Kc")  # this changes nothing that a void would do
    assert call(port, "/api/command", void | {"seen": seen, "round": 1}, token)[0] == 200


def test_a_wrong_pin_is_called_one_and_the_last_try_says_how_long_the_lock_is(new_table):
    port, wrong = new_table().screen.port, vars(DEALER) | {"pin": "0000"}
    errors = [call(port, "/api/sign-in", wrong)[1]["error"] for _ in range(MAX_TRIES + 1)]
    assert errors[-3:] == [
        "That id and PIN don't match",
        "That id and PIN don't match: locked for 15 minutes",
        "Too many wrong tries: locked for 15 minutes",
    ]


class DealingPit(Pit):
    """As much of a running table as the desk needs to sign a dealer out."""

    def take(self, kind, **fields):
        return super().take(kind, **fields) if isinstance(kind, type) else self.apply(kind)


def test_a_dealer_who_deals_nothing_for_half_an_hour_is_signed_out_but_never_in_a_round(tmp_path):
    pit, roster, now = DealingPit(), Roster(tmp_path / "staff.json"), [0]
    roster.members["1"] = new_member("1", "Test Dealer", "dealer", "1111")
    desk = Desk(pit, roster, tmp_path, lambda: now[0])
    token = desk.sessions.begin(roster.members["1"], "dealer", math.inf)

    def is_signed_in(minutes):
        desk.sign_out_if_gone()
        now[0] += 60 * minutes
        desk.sign_out_if_gone()
        return bool(pit.table.dealer), bool(desk.sessions.find(token))

    assert is_signed_in(29) == (True, True)
    heads_up(pit)
    assert is_signed_in(45) == (True, True)
    pit.press()
    assert (is_signed_in(29), is_signed_in(1)) == ((True, True), (False, False))
