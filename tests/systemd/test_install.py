import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import tool

CHECKOUT = Path(__file__).parents[2]
UNITS = sorted((CHECKOUT / "systemd").glob("tablectl*.*"))


def test_the_units_verify(tmp_path):
    for unit in UNITS:  # with programs that exist here
        (tmp_path / unit.name).write_text(
            re.sub(r"=/opt/tablectl/\S+|=/usr/bin/pkill", "=/bin/true", unit.read_text())
        )
    done = subprocess.run(
        [tool("systemd-analyze", "systemd"), "verify", *tmp_path.iterdir()],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, [line for line in done.stderr.splitlines() if "tablectl" in line]) == (
        0,
        [],
    )


@pytest.mark.parametrize(
    "unit", ["tablectl", "tablectl-console", "tablectl-push", "tablectl-backup"]
)
def test_the_exposure_is_at_most_two_and_a_half(unit):
    words = [
        "security",
        "--offline=true",
        "--threshold=25",
        CHECKOUT / "systemd" / f"{unit}.service",
    ]
    assert (
        subprocess.run([tool("systemd-analyze", "systemd"), *words], capture_output=True).returncode
        == 0
    )


def test_the_table_s_unit_leaves_the_hardware_in_reach():
    unit = (CHECKOUT / "systemd/tablectl.service").read_text()
    settings = set(re.findall(r"^(\w+)=", unit, re.M))
    assert not settings & {"PrivateDevices", "ProtectClock", "ProcSubset"}
    # systemd looks a named device up as the unit starts, and so denies one that comes later.
    assert re.findall(r"^DeviceAllow=(.*)", unit, re.M) == ["char-* rw"]


def test_only_the_table_itself_can_stop_for_good():
    giving_up = [unit.name for unit in UNITS if "RestartPreventExitStatus" in unit.read_text()]
    assert giving_up == ["tablectl.service"]
    for unit in UNITS:
        assert ("Restart=always" in unit.read_text()) == ("IntervalSec=0" in unit.read_text())


@pytest.mark.parametrize(
    ("place", "why"),
    [("", "set TABLECTL_BACKUP"), ("gone", "no folder"), (".", "is it mounted"), ("/proc", "")],
)
def test_a_backup_must_go_to_another_disk(tmp_path, place, why):
    done = subprocess.run(
        [CHECKOUT / "systemd/check-backup-place.sh", tmp_path],
        cwd=tmp_path,
        env=os.environ | {"TABLECTL_BACKUP": place},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, why in done.stderr) == (bool(why), True)


def test_the_installer_runs_twice_and_what_it_installs_runs_outside_the_checkout(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHON", sys.executable)
    monkeypatch.setenv("PIP_COMPILE", "no")  # so that only what runs is compiled, and that once
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    root, model = tmp_path / "root", tmp_path / "root/proc/device-tree/model"
    model.parent.mkdir(parents=True)

    def install(board, *options):
        model.write_text(f"{board}\0")
        words = [CHECKOUT / "systemd/install.sh", "--root", root, *options]
        return subprocess.check_output(words, text=True)

    first = install("Raspberry Pi 5 Model B Rev 1.0")
    assert {"python3-rpi-lgpio", "fonts-dejavu-core", "tablectl-backup.timer"} <= {*first.split()}
    assert "persistent" in (root / "etc/systemd/journald.conf.d/90-tablectl.conf").read_text()
    command, config = root / "usr/local/bin/tablectl", root / "etc/tablectl/table.yaml"
    subprocess.run([command, "init", config, "--table", "T7"], check=True, cwd=tmp_path)
    written = config.read_text()
    again = install("Raspberry Pi 4 Model B Rev 1.4")
    assert ("python3-rpi.gpio" in again, "installed already" in again, "restart" in again) == (
        True,
        True,
        False,
    )

    (root / "opt/tablectl/current").unlink()
    (root / "opt/tablectl/current").symlink_to("releases/older")
    upgrade = install("Raspberry Pi 4 Model B Rev 1.4")
    assert upgrade.index("Waiting until no round is open") < upgrade.index("systemctl try-restart")
    assert config.read_text() == written
    assert sorted(path.name for path in (root / "etc/systemd/system").iterdir()) == [
        u.name for u in UNITS
    ]

    assert "sway" not in upgrade
    install("Raspberry Pi 4 Model B Rev 1.4", "--sign")
    screens = root / "etc/tablectl/screens.conf"
    turned = screens.read_text().replace("$turn 0", "$turn 90")
    screens.write_text(turned.replace("/opt/tablectl/current/bin/tablectl kiosk ", ""))  # as it was
    assert "sway" in install("Raspberry Pi 4 Model B Rev 1.4")
    assert screens.read_text() == turned
    kiosk = root / "etc/systemd/system/tablectl-kiosk.service.d/sign.conf"
    assert f"--config /{screens.relative_to(root)}" in kiosk.read_text()

    scenario = shutil.copy(CHECKOUT / "tests/scenarios/holdem-presence.yaml", tmp_path)
    subprocess.run(
        [command, "sim", "play", scenario], check=True, cwd=tmp_path, capture_output=True
    )
    [site] = (root / "opt/tablectl/current").glob("lib/*/site-packages")
    for source, package in (
        ("controller",) * 2,
        ("drivers",) * 2,
        ("config", "controller/config"),
        ("hardware-sim/hardware_sim", "hardware_sim"),
    ):
        for file in (CHECKOUT / source).rglob("*.*"):
            assert (
                file.suffix == ".pyc"
                or (site / package / file.relative_to(CHECKOUT / source)).exists()
            )
