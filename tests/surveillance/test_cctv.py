import socket

import pytest

from controller.surveillance.cctv import encode
from hardware_sim.process import free_port
from tests.pit import heads_up
from tests.waiting import until

SHOWDOWN = [
    "BOARD 2h 7h Jh 3c 4s",
    "DEALER Kc Kd PAIR",
    "S1 Ah 9h FLUSH",
    "S1 PLAY PAY 5 ANTE PAY 5 BLIND PAY 7.50 NET 17.50",
]


@pytest.fixture(params=["serial", "connecting", "listening"])
def recorded(request, new_table):
    """A table, and a function that gives the lines that its video recorder has had."""
    table, heard, port = new_table(config={"started": False}), bytearray(), free_port()
    link = {"start": "<", "end": ">", "width": 80}
    with socket.create_server(("127.0.0.1", 0)) as server:
        if request.param == "serial":
            table.wire("cctv").on_receive = heard.extend
        table.config["cctv"] = [
            link
            | {
                "serial": {"port": str(table.folder / "cctv")},
                "connecting": {"port": f"socket://127.0.0.1:{server.getsockname()[1]}"},
                "listening": {"listen": f"127.0.0.1:{port}"},
            }[request.param]
        ]
        table.start()
        peer = socket.socket()
        if request.param == "connecting":
            peer, _ = server.accept()
        elif request.param == "listening":
            until(lambda: peer.connect_ex(("127.0.0.1", port)) == 0)

    def lines():
        if request.param != "serial":
            heard.extend(peer.recv(65536))
        return [line.partition(" R1 ")[2] for line in heard.decode("ascii").split(">")]

    with peer:
        yield table, lines


def test_the_video_gets_the_round_and_a_seal_that_verify_accepts(recorded, tablectl):
    table, lines = recorded
    table.chips(1, ante=5, blind=5)
    table.draw("Ah")
    table.chips(2, ante=5)
    heads_up(table, "Kc 9h Kd 2h 7h Jh 3c 4s").press()
    said = until(lambda: (all := lines()) and any("SEAL" in line for line in all) and all)
    assert {
        "S1 ANTE 5 BLIND 5",
        "PREFLOP",
        "!! Seat 2: chips added to Ante after it locked",
    } <= set(said)
    showdown = said.index("SHOWDOWN")
    assert said[showdown + 1 : showdown + 5] == SHOWDOWN
    assert not {"Ah", "Kc", "2h"} & set(" ".join(said[:showdown]).split())
    head = next(line for line in said if "SEAL" in line).split()[-1]
    assert tablectl("audit", "verify", "--state", table.state.root, "--head", head).returncode == 0


def test_typed_text_cannot_forge_a_line():
    assert encode("Zoë><T7 SEAL\r\n", 48, "<", ">") == b"<Zoe  T7 SEAL>"


def test_a_recorder_that_is_away_is_shown_and_never_stops_the_table(new_table):
    table = new_table(config={"cctv": [{"port": f"socket://127.0.0.1:{free_port()}"}]})
    table.screen.wait(
        "the alert", lambda view: view["alerts"] == ["The CCTV link 1 is not answering"]
    )
    assert heads_up(table).view["step"] == "showdown"
