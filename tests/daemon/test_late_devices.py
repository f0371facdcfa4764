"""A table starts without its hardware, says what is missing, and takes each part as it comes."""

import os
import socket
from pathlib import Path

from hardware_sim.devices.pins import NO_ACCESS, NO_CHIP


def test_a_table_that_starts_with_nothing_comes_right_by_itself(new_table):
    table = new_table(sensors="presence", seats=1, config={"started": False})
    environment, empty = table.daemon.environment, table.folder / "site"
    site, _, others = environment["PYTHONPATH"].partition(os.pathsep)
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, [str(empty), others]))
    empty.mkdir()
    table.shoe.wire.unplug()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        table.config["cctv"] = [{"listen": f"127.0.0.1:{taken.getsockname()[1]}"}]
        table.start()
        view = table.screen.wait("the alerts", lambda v: len(v["alerts"] + v["lost"]) == 5)
    assert sorted(view["lost"]) == ["NEXT key", "sensor bank", "shoe"]
    assert "The alarm lamp is not answering" in view["alerts"]
    assert table.daemon.log.read_text().count("no GPIO library is installed") == 3

    (empty / "RPi").symlink_to(Path(site, "RPi"))
    table.shoe.wire.plug()
    table.screen.wait("every device", lambda view: not view["alerts"] + view["lost"])
    table.hire_staff()
    table.sign_in()
    table.chips(1, ante=5, blind=5, play=20)
    table.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    table.press()
    assert (table.view["step"], table.view["held"]) == ("showdown", False)
    assert table.stop() == 0


def test_doctor_names_a_wrong_chip_and_a_denied_device(new_table, tablectl):
    table = new_table(config={"started": False})
    for trouble, cause in (NO_CHIP, "can not open gpiochip"), (NO_ACCESS, "the group gpio"):
        table.header.set_trouble(trouble)
        config, environment = table.write_config(), table.daemon.environment
        done = tablectl("doctor", "--quick", "--config", config, env=environment)
        failures = [line for line in done.stdout.splitlines() if line.startswith("FAIL")]
        assert (done.returncode, cause in failures[0]) == (1, True)
