"""What is done to the guest. Each stage finds the table dealing, and leaves it so."""

import json
import threading
import time

from controller import words
from tests.appliance import image
from tests.appliance.table import AS_TABLE, CARDS, CONFIG, PORT

INSTALL = "sudo /kit/checkout/systemd/install.sh"
LATE_ADDRESS = "192.0.2.7"  # for examples; the guest gives it to its own loopback

# As RPi.GPIO does, it needs /dev/gpiomem, which only a Pi has.
GPIO_STAND_IN = """
BCM, IN, OUT, PUD_UP, PUD_DOWN = range(5)
setwarnings = setmode = output = cleanup = lambda *_: None
input = lambda pin: 1

def setup(*_, **__):
    try:
        open("/dev/gpiomem", "rb").close()
    except OSError:
        raise RuntimeError("No access to /dev/gpiomem") from None
"""


def install(table, _):
    run = table.guest.run
    run(INSTALL)
    run("systemctl start tablectl-kiosk")
    table.notice("not-started", words.STOPPED)
    table.commission()
    table.wait_until_up()
    assert run("tablectl status").endswith("Healthy.")

    pages = (image.CHECKOUT / "controller/display").rglob("*.*")
    texts = [file.read_text() for file in pages if file.suffix in (".js", ".css", ".html")]
    symbols = {
        c for text in (*texts, str(vars(words))) for c in text if c.isprintable() and c > "~"
    }
    codes = " ".join(f"{ord(symbol):x}" for symbol in symbols)
    lacking = run(f"for c in {codes}; do fc-list -q :charset=$c || echo $c; done")
    assert not lacking, f"no font has {lacking}"


def deal(table, _):
    table.play_until(lambda view: len(view["reads"]) == 4)
    table.picture("dealing")
    table.play_until(lambda view: view["step"] == "showdown")
    table.picture("showdown")
    table.finish_round()
    table.check_log()


def unplug(table, _):
    guest = table.guest
    table.play_until(lambda view: len(view["reads"]) == 2 and not view["held"])
    guest.unplug(guest.shoe)
    table.screen.wait("the shoe to be missed", lambda view: view["lost"] == ["shoe"])
    table.picture("unplugged")
    warnings = guest.run("journalctl -b -u tablectl -p warning -o cat").splitlines()
    ours = [json.loads(line) for line in warnings if line.startswith("{")]
    assert any(line.get("device") == "shoe" for line in ours), warnings
    assert "info" not in {line["level"] for line in ours}
    guest.plug(guest.shoe)
    table.finish_round()


def freeze(table, _):
    before = table.play_until(lambda view: len(view["reads"]) == 3)
    connections = table.screen.connections
    table.guest.run("systemctl kill -s STOP tablectl")
    table.guest.wait_for("journalctl -b -u tablectl -n 20 -g 'Watchdog timeout'")
    table.screen.wait("the restart", lambda _: table.screen.connections > connections)
    _check_kept(before, table.wait_until_up())
    table.picture("after-freeze")
    table.finish_round()


def browser(table, _):
    run = table.guest.run
    table.picture("before-kills")
    for name, how in [
        ("renderer-killed", "-KILL -f 'chromium.*--type=[r]enderer'"),
        ("renderer-hung", "-STOP -f 'chromium.*--type=[r]enderer'"),
        ("browser-killed", "-KILL -x chromium"),
    ]:
        loads = len(table.kiosk_loads())
        run(f"pkill -u tablectl-kiosk {how}")
        table.wait_for_load(after=loads)
        table.picture(f"after-{name}")

    # At a boot, the kiosk may be there before the screen is.
    loads, card = len(table.kiosk_loads()), "/sys/bus/pci/drivers/bochs-drm"
    run(f"systemctl stop tablectl-kiosk; basename {card}/0* | tee slot > {card}/unbind")
    run("systemctl start tablectl-kiosk")
    table.guest.wait_for("[ $(systemctl show --value -p NRestarts tablectl-kiosk) != 0 ]")
    run(f"cat slot > {card}/bind")
    table.wait_for_load(after=loads)
    table.picture("after-late-screen")


def cuts(table, options):
    guest, chance = table.guest, options.chance
    for cut in range(1, options.cuts + 1):
        for _ in range(chance.randint(3, CARDS)):  # the first two may only lift the last cut's hold
            began = time.monotonic()
            table.move()
        power = threading.Timer(chance.random() * (time.monotonic() - began), guest.cut_power)
        power.start()
        table.move()
        power.join()
        table.screen.wait_until_blank()
        before = table.shown
        guest.boot(kiosk=cut == options.cuts)
        _check_kept(before, table.wait_until_up())
        table.check_log()
        print(
            f"  cut {cut}: round {before['round']}, {before['step']}, {len(before['reads'])} cards"
        )
    table.picture("after-cuts")
    table.finish_round()
    table.check_log()
    assert '"event": "ready"' in guest.run("journalctl -b -1 -u tablectl -o cat")


def missing(table, _):
    guest, run = table.guest, table.guest.run
    table.write("/usr/lib/python3/dist-packages/RPi/GPIO.py", GPIO_STAND_IN)
    cctv = [{"listen": f"{LATE_ADDRESS}:9101"}]
    table.configure(monitor=f"{LATE_ADDRESS}:9100", cctv=cctv, next_key={"pin": 26})
    guest.switch_off()
    guest.boot(without=[guest.shoe])
    table.screen.wait(
        "all that is missing",
        lambda view: (len(view["alerts"]), {*view.get("lost", ())}) == (2, {"shoe", "NEXT key"}),
    )
    table.picture("things-missing")
    daemon = table.unit("MainPID")
    guest.plug(guest.shoe)
    run(f"ip address add {LATE_ADDRESS}/32 dev lo")
    run("modprobe cpuid; mknod -m660 /dev/gpiomem c 203 0; chgrp gpio /dev/gpiomem")
    table.screen.wait("all to be found", lambda view: not (view["alerts"] or view["lost"]))
    run(f"curl -fsS {LATE_ADDRESS}:9100/healthz")
    assert table.unit("MainPID") == daemon
    table.configure(monitor=None, cctv=None, next_key=None)
    table.finish_round()


def down(table, _):
    guest, run = table.guest, table.guest.run
    table.configure(seats="seven")
    guest.switch_off()
    guest.boot()
    table.notice("bad-config", words.BAD_CONFIG)
    assert (table.unit("ActiveState"), table.unit("ExecMainStatus")) == ("failed", "2")
    assert "seats" in run("journalctl -b -u tablectl -p err")
    table.configure(seats=7)

    journal = "/var/lib/tablectl/private/journal.db"
    run(f"mkdir kept; cp -p {journal}* kept; rm {journal}*; echo damaged > {journal}")
    run("systemctl start tablectl", status=1)
    table.notice("damaged-journal", words.DAMAGED_JOURNAL)
    run(f"cp -p kept/* {journal.rpartition('/')[0]}")

    users = "--role surveillance --users /var/lib/tablectl-console/users.json"
    run(f"echo a-long-password | sudo -u tablectl-console tablectl staff add eye1 Eye {users}")
    ports = f"--socket-property=ListenStream=127.0.0.1:{{{PORT},8701}}"
    run(f"systemd-run --unit=squatter {ports} sleep infinity")
    run("systemctl start --no-block tablectl tablectl-console")
    table.notice("port-taken", words.WAITING)
    guest.wait_for("journalctl -b -u tablectl-console -p err -g 'listen on'")
    run("systemctl stop squatter.socket squatter.service", status=None)
    table.picture("back-by-itself")
    guest.wait_for("curl -fso /dev/null 127.0.0.1:8701")
    run("systemctl stop tablectl-console")

    run("systemctl stop tablectl; fallocate -l $(df --output=avail -B1 / | tail -1) /srv/full")
    run("systemctl start --no-block tablectl")
    table.notice("disk-full", words.WAITING)
    run("rm /srv/full")
    table.wait_until_up()

    mount = "/run/systemd/system/var-lib-tablectl.mount"
    run("systemctl stop tablectl; mkfs.ext4 -qL late -d /var/lib/tablectl /srv/late.img 64M")
    table.write(mount, "[Mount]\nWhat=LABEL=late\nWhere=/var/lib/tablectl\nOptions=rw")
    run("systemctl daemon-reload; systemctl start --no-block tablectl")
    table.notice("late-disk", words.STARTING)
    run("systemctl cancel $(systemctl show --value -p Job var-lib-tablectl.mount)")  # as a time-out
    run("losetup -f /srv/late.img")
    guest.wait_for("systemctl is-active tablectl && mountpoint /var/lib/tablectl")
    run(f"systemctl stop tablectl var-lib-tablectl.mount; losetup -D; rm {mount}")
    run("systemctl daemon-reload; systemctl start tablectl")
    table.finish_round()


def backups(table, _):
    run, settings = table.guest.run, "/etc/tablectl/backup.env"
    run("systemctl is-active tablectl-backup.timer; systemctl is-active tablectl-archive.timer")
    run("mkdir -p /mnt/backup")
    for place, why in ("", "set TABLECTL_BACKUP"), ("/mnt/backup", "is it mounted"):
        table.write(settings, f"TABLECTL_BACKUP={place}")
        run("systemctl start tablectl-backup", status=1)
        table.guest.wait_for(f"journalctl -b -u tablectl-backup -p err -g '{why}'")
    guide = (image.CHECKOUT / "docs/install.md").read_text()
    run("e2label /dev/vdc backup; udevadm trigger -w /dev/vdc")
    run(
        guide[guide.index("echo 'LABEL=backup") : guide.index("sudo nano /etc/tablectl/backup.env")]
    )
    run("systemctl stop mnt-backup.mount")  # as after a boot: the backup itself must wake it
    table.finish_round()
    number = table.play_until(lambda view: view["reads"])["round"]
    run(f"echo 'TABLECTL_ARCHIVE=--older-than 90 --to /mnt/backup' >> {settings}")
    run("systemctl start tablectl-backup tablectl-archive")
    table.finish_round()

    run("systemctl stop tablectl; mv /var/lib/tablectl $(mktemp -dp /srv)")
    run(f"rm {CONFIG}; {INSTALL}")  # which leaves the guest as a spare would be
    run(f"{AS_TABLE} restore /mnt/backup/T7.backup --after-round {number}")
    run("cp -r /var/lib/tablectl/config/. /etc/tablectl/; systemctl start tablectl")
    assert table.wait_until_up()["round"] == number + 1
    table.finish_round()
    table.picture("restored")
    table.check_log()
    run("sudo -u tablectl-console tablectl audit verify --state /var/lib/tablectl/earlier/*")
    run("systemctl start tablectl-backup; systemctl stop mnt-backup.automount")
    run("sed -i /LABEL=backup/d /etc/fstab; systemctl daemon-reload")


def sign(table, _):
    """With the screens.conf of an earlier install. The guest's one screen is the dealer's."""
    run, screens = table.guest.run, "/etc/tablectl/screens.conf"
    earlier = "s|/opt/.* kiosk ||; s| /;| http://127.0.0.1:8700/;|; s|HDMI-A-1|Virtual-1|"
    run(f"sed '{earlier}' /kit/checkout/systemd/screens.conf > {screens}; {INSTALL} --sign")
    for _ in range(2):  # the second must leave nothing of the first
        loads = len(table.kiosk_loads())
        run("systemctl restart tablectl-kiosk")
        table.wait_for_load(after=loads)
    table.picture("sway")
    table.guest.wait_for(f"""journalctl -b -g '"page": "/sign", "table": {PORT}'""")
    assert run("pgrep -cx tablectl -u tablectl-kiosk") == "2"
    run("rm /etc/systemd/system/tablectl-kiosk.service.d/sign.conf; systemctl daemon-reload")
    run("systemctl restart tablectl-kiosk")


def upgrade(table, _):
    run, old = table.guest.run, "/opt/tablectl/old"
    table.port = 8700  # the only one that the release's kiosk can show
    run(f"sudo /kit/release/systemd/install.sh; cp -P /opt/tablectl/current {old}")
    run(f"{AS_TABLE} sim history ultimate-holdem --rounds 600 --seed 1 --state /var/lib/tablectl")
    table.commission("SIM", test=True)
    table.finish_round()
    table.play_until(lambda view: len(view["reads"]) == 2)
    table.picture("release")

    assert "still open" in run(f"{INSTALL} --wait 60", status=1)
    assert run(f"readlink {old}") == run("readlink /opt/tablectl/current")
    run(f"systemd-run --unit=upgrade -r {INSTALL}")
    table.guest.wait_for("journalctl -b -u upgrade -g 'Waiting until no round'")
    table.finish_round()
    table.clear()
    table.guest.wait_for("journalctl -b -u upgrade -g 'Installed release'")
    table.wait_for_load()
    table.finish_round()
    table.picture("upgraded")
    table.guest.wait_for("journalctl -b -u tablectl -g packed && ls /var/lib/tablectl/sealed/*.gz")
    table.check_log()
    run("tablectl audit replay")
    _upgrade_while_down(table, old)


def _upgrade_while_down(table, old):
    """The release's kiosk then waits for the daemon for ever."""
    run = table.guest.run
    run("systemctl stop tablectl tablectl-kiosk")
    run(f"cp -PT {old} /opt/tablectl/current")
    run("cp /kit/release/systemd/tablectl-kiosk.service /etc/systemd/system")
    run("systemctl daemon-reload; systemctl start --no-block tablectl-kiosk")
    assert "Installed release" in run(INSTALL)
    table.notice("upgraded-while-down", words.STOPPED)
    run("systemctl start tablectl")
    table.finish_round()
    table.picture("started-again")


def _check_kept(before, after):
    """The table is where it was shown to be, or further on by what it took but never showed."""
    assert after["round"] in (before["round"], before["round"] + (before["step"] == "showdown"))
    if after["round"] == before["round"]:
        was, now = before["seats"][0], after["seats"][0]
        assert after["reads"][: len(before["reads"])] == before["reads"], (before, after)
        for wager, spot in was["spots"].items():
            assert not spot.get("locked") or now["spots"][wager]["stake"] == spot["stake"], wager
        if before["step"] == "showdown":
            assert (now["cards"], now["result"]) == (was["cards"], was["result"])


STAGES = [install, deal, unplug, freeze, browser, cuts, missing, down, backups, sign, upgrade]
ON_A_NEW_DISK = install, upgrade
