"""The guest's disks: a Debian system that is built once, and a kit that is made for each run."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
BUILD = CHECKOUT / "build/appliance"
RELEASE = "8344029"
SUITE, PYTHON = "trixie", "3.13"

SYSTEM = "systemd-sysv udev dbus libpam-systemd kmod sudo iproute2 procps e2fsprogs"
KERNEL = "linux-image-amd64 tiny-initramfs"
# The guest has no network, so it has all that either release's installer asks apt for.
FOR_INSTALLER = "python3-venv cage sway chromium libgl1-mesa-dri curl"
FONTS = "fonts-liberation fonts-dejavu-core"
PACKAGES = f"{SYSTEM} {KERNEL} {FOR_INSTALLER} {FONTS}".split()

TOOLS = {"mmdebstrap": "mmdebstrap", "qemu-system-x86_64": "qemu-system-x86", "git": "git"}
MASKED = ("apt-daily.timer", "apt-daily-upgrade.timer", "dpkg-db-backup.timer", "fstrim.timer")
MASKED += ("e2scrub_all.timer", "e2scrub_reap.service", "serial-getty@ttyS0.service")
MASKED += ("sys-fs-fuse-connections.mount", "sys-kernel-config.mount", "sys-kernel-debug.mount")
MASKED += (
    "sys-kernel-tracing.mount",
    "dev-hugepages.mount",
    "dev-mqueue.mount",
    "ldconfig.service",
)
MASKED += ("modprobe@fuse.service", "systemd-random-seed.service", "systemd-pstore.service")
MASKED += ("getty-static.service", "systemd-udev-load-credentials.service")
UNUSED = """ata_piix ata_generic floppy psmouse i2c_piix4 pcspkr parport_pc ppdev serio_raw button
    qemu_fw_cfg aesni_intel crc32c_intel sha1_ssse3 sha256_ssse3 sha512_ssse3 intel_rapl_msr"""
FILES = {
    "etc/hostname": "table\n",
    "etc/hosts": "127.0.0.1 localhost table\n",
    "etc/fstab": "/dev/vda / ext4 noatime 0 0\n/dev/vdb /kit ext4 ro 0 0\n",
    "etc/apt/sources.list": "",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /kit/wheels\n",
    "etc/modprobe.d/unused.conf": "".join(f"blacklist {module}\n" for module in UNUSED.split()),
    # As on Raspberry Pi OS.
    "usr/lib/systemd/journald.conf.d/40-volatile.conf": "[Journal]\nStorage=volatile\n",
    # An emulated processor is too slow for a browser's usual time limits.
    "etc/chromium.d/slow": 'CHROMIUM_FLAGS="$CHROMIUM_FLAGS --ipc-connection-timeout=600 '
    "--disable-gpu --disable-hang-monitor --disable-features=WebUIOmniboxPopup,"
    'WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,SpareRendererForSitePerProcess"\n',
    "etc/systemd/system/tablectl-kiosk.service.d/slow.conf": "[Service]\n"
    "Environment=TABLECTL_KIOSK_PATIENCE=90 WLR_RENDERER=pixman\n",
    "etc/systemd/system/agent.service": "[Unit]\nRequiresMountsFor=/kit\n[Service]\n"
    "ExecStart=/usr/bin/python3 /kit/agent.py\nRestart=always\nRestartSec=1\n"
    "[Install]\nWantedBy=multi-user.target\n",
}


def require_tools() -> None:
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"make appliance needs more: sudo apt install {' '.join(missing)}")
    if os.geteuid() != 0:
        sys.exit("make appliance builds a Debian system, and so needs root: sudo make appliance")


def system() -> Path:
    """The system's files, with its kernel and a small initramfs in boot/."""
    tree = BUILD / f"system-{_digest(SUITE, *PACKAGES)}"
    if not tree.exists():
        draft = _emptied(BUILD / "draft")
        _run("mmdebstrap", "--variant=apt", f"--include={','.join(PACKAGES)}", SUITE, draft)
        draft.rename(tree)
    if not (tree / "boot/initrd").exists():
        [kernel] = (tree / "usr/lib/modules").iterdir()
        modules = "--include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4"
        _run("chroot", tree, "mktirfs", "-o/boot/initrd", "-mno", "-Mno", modules, kernel.name)
    return tree


def new_disk(disk: Path) -> None:
    """A system on which nothing of ours has been installed."""
    tree = system()
    for name, text in FILES.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text)
    _run("systemctl", "-q", f"--root={tree}", "mask", *MASKED)
    _run("systemctl", "-q", f"--root={tree}", "enable", "agent")
    format_disk(disk, "6G", "-d", tree)


def new_kit(disk: Path) -> None:
    """The agent, this checkout as it stands, the earlier release, and wheels for both."""
    kit = _emptied(disk.with_suffix(""))
    shutil.copy(Path(__file__).with_name("agent.py"), kit)
    shutil.copytree(_wheels(), kit / "wheels")
    for name in _run("git", "ls-files", "-zco", "--exclude-standard", ":!tests").split(b"\0"):
        if (source := CHECKOUT / os.fsdecode(name)).is_file():
            copy = kit / "checkout" / source.relative_to(CHECKOUT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)
    _run("tar", "-xC", kit, input=_run("git", "archive", "--prefix=release/", RELEASE))
    format_disk(disk, "512M", "-d", kit)
    shutil.rmtree(kit)


def format_disk(disk: Path, size: str, *options: object) -> None:
    disk.unlink(missing_ok=True)
    _run("mkfs.ext4", "-q", "-Elazy_itable_init=0", *options, disk, size)


def _wheels() -> Path:
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    project, build = settings["project"], settings["build-system"]["requires"]
    extras = project["optional-dependencies"]
    wanted = [*build, *project["dependencies"], *extras["odds"], *extras["floor"]]
    wheels = BUILD / f"wheels-{_digest(PYTHON, *wanted)}"
    if not wheels.exists():
        draft = _emptied(BUILD / "draft")
        platforms = [f"--platform=manylinux{glibc}_x86_64" for glibc in ("2014", "_2_28")]
        options = ["-q", "--only-binary=:all:", f"--python-version={PYTHON}", *platforms]
        _run(sys.executable, "-m", "pip", "download", *options, "-d", draft, *wanted)
        draft.rename(wheels)
    return wheels


def _emptied(folder: Path) -> Path:
    # An interrupted mmdebstrap may have left /dev and /proc mounted inside.
    _run("rm", "-rf", "--one-file-system", folder)
    folder.mkdir(parents=True)
    return folder


def _digest(*words: str) -> str:
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]


def _run(*words: object, input: bytes | None = None) -> bytes:
    return subprocess.check_output([str(word) for word in words], cwd=CHECKOUT, input=input)
