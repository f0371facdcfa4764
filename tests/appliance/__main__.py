"""`make appliance`: the installer, the units and the kiosk, under a real systemd in qemu."""

import argparse
import random
import sys
import time

from tests.appliance import image
from tests.appliance.guest import Guest
from tests.appliance.stages import ON_A_NEW_DISK, STAGES, install, upgrade
from tests.appliance.table import Table


def main():
    names = [stage.__name__ for stage in STAGES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", default=names, help=", ".join(names))
    parser.add_argument("--cuts", type=int, default=20)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    if unknown := {*options.stages} - {*names}:
        parser.error(f"there is no stage {min(unknown)}: use {', '.join(names)}")
    options.chance = random.Random(options.seed)
    image.require_tools()
    (image.BUILD / "screenshots").mkdir(parents=True, exist_ok=True)
    print(f"Seed {options.seed}. The screenshots go to {image.BUILD}/screenshots.")

    chosen = [stage for stage in STAGES if stage.__name__ in options.stages]
    run_on("table", [stage for stage in chosen if stage is not upgrade], options)
    run_on("upgrade", [stage for stage in chosen if stage is upgrade], options)
    print("Passed.")


def run_on(name, stages, options):
    """A first stage that doesn't install goes on with the disk that the last run left."""
    if not stages:
        return
    guest, began = Guest(image.BUILD / name), time.monotonic()
    guest.folder.mkdir(exist_ok=True)
    if stages[0] in ON_A_NEW_DISK:
        image.new_disk(guest.disk)
    elif not guest.disk.exists():
        sys.exit(f"There is no table yet: begin with the stage {install.__name__}.")
    image.new_kit(guest.kit)
    image.format_disk(guest.stick, "256M")
    try:
        guest.boot()
        table = Table(guest)
        for stage in stages:
            print(f"{stage.__name__}...")
            stage(table, options)
            print(f"  passed in {time.monotonic() - began:.0f} s")
            began = time.monotonic()
    finally:
        guest.switch_off()


main()
