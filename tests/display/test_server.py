import http.client

import pytest

from controller.display.control import call
from controller.staff.roster import MAX_TRIES
from hardware_sim.bench import DEALER, SUPERVISOR
from hardware_sim.screen import Badge, Refused
from tests.logs import records
from tests.pit import heads_up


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
