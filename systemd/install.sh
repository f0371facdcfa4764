#!/usr/bin/env bash
# Installs this checkout on Raspberry Pi OS, or upgrades to it between rounds.
# It is safe to run again, and never touches the config, the keys or the journal.
#
#   sudo systemd/install.sh [--floor] [--sign | --no-kiosk] [--wait SECONDS] [--root DIR]
#
# --wait is how long a round may take to end, 600 by default. With 0, an open round is held.
# --root installs the files under DIR, and prints the system commands in place of running them.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
source=$(dirname "$here")
# The console needs NumPy, from the odds extra, to judge decisions.
root="" extras="[odds]" kiosk=yes sign="" wait=600
while [ $# -gt 0 ]; do
    case $1 in
        --root) root=$(realpath -m "${2:?--root needs a directory}"); shift ;;
        --wait) wait=${2:-}; shift ;;
        --floor) extras="[floor,odds]" ;;
        --sign) sign=yes ;;
        --no-kiosk) kiosk="" ;;
        *) sed -n '2,8s/^# \{0,1\}//p' "$0" >&2; exit 2 ;;
    esac
    shift
done
if [ -z "$root" ] && [ "$(id -u)" != 0 ]; then
    echo "Run this with sudo." >&2
    exit 2
fi
if ! [[ $wait =~ ^[0-9]{1,6}$ ]]; then
    echo "--wait needs a number of seconds." >&2
    exit 2
fi
if [ -n "$sign" ] && [ -z "$kiosk" ]; then
    echo "The sign is shown by the kiosk: choose --sign or --no-kiosk." >&2
    exit 2
fi
umask 022
export DEBIAN_FRONTEND=noninteractive
current=$root/opt/tablectl/current config=$root/etc/tablectl/table.yaml
with_sign=$root/etc/systemd/system/tablectl-kiosk.service.d/sign.conf
[ -e "$with_sign" ] && sign=yes

system() {
    if [ -n "$root" ]; then echo "would run: $*"; else "$@"; fi
}

gpio_package() {
    # The two libraries can't be installed together, and RPi.GPIO doesn't run on a Pi 5.
    local model
    model=$(tr -d '\0' 2>/dev/null <"$root/proc/device-tree/model") || true
    case $model in
        *"Raspberry Pi 5"* | *"Compute Module 5"*) echo python3-rpi-lgpio ;;
        *"Raspberry Pi"*)
            if [ -d "$root/usr/share/doc/python3-rpi-lgpio" ]; then
                echo python3-rpi-lgpio
            else
                echo python3-rpi.gpio
            fi ;;
    esac
}

install_packages() {
    system apt-get update -qq
    # Liberation has the pages' letters, and DejaVu their symbols.
    local screen="cage chromium procps fonts-liberation fonts-dejavu-core"
    # shellcheck disable=SC2046,SC2086 # lists of names, which may be empty
    system apt-get install -y -qq python3-venv $(gpio_package) ${kiosk:+$screen} ${sign:+sway}
}

# Each release is built beside the running one, and named after its content.
build_release() {
    local parts=(pyproject.toml README.md controller drivers config hardware-sim) scratch
    [ -d "$current" ] && "$current/bin/python" -c 'import psycopg' 2>/dev/null && extras="[floor,odds]"
    release=$(cd "$source" && {
        find "${parts[@]}" -type f ! -name '*.pyc' -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
        echo "$extras"
    } | sha256sum | cut -c1-12)
    local folder=$root/opt/tablectl/releases/$release
    [ -e "$folder/complete" ] && return
    rm -rf "$folder"
    # The GPIO library comes from apt, so the environment must see the system's packages.
    "${PYTHON:-python3}" -m venv --system-site-packages "$folder"
    scratch=$(mktemp -d)
    (cd "$source" && cp -r "${parts[@]}" "$scratch")
    "$folder/bin/pip" install -qq --disable-pip-version-check "$scratch$extras"
    rm -rf "$scratch"
    touch "$folder/complete"
}

# Nothing that runs is changed until the new release can take over.
wait_for_turn() {
    local new=$root/opt/tablectl/releases/$release/bin/tablectl status=0
    [ -e "$config" ] && [ "$(readlink "$current")" != "releases/$release" ] || return 0
    "$new" check "$config" >/dev/null # it must take the config and the checkpoint
    [ "$wait" -gt 0 ] || return 0
    echo "Waiting until no round is open..."
    # This fails at once if the table is stopped, and after the wait if a device is lost.
    timeout --foreground "$wait" "$new" status --config "$config" --wait-idle >/dev/null 2>&1 || status=$?
    if [ "$status" = 124 ]; then
        echo "A round is still open after $wait seconds, so the old release goes on." >&2
        echo "Run this again once it has ended, or with --wait 0." >&2
        exit 1
    fi
}

install_files() {
    local screens=$root/etc/tablectl/screens.conf name
    install -Dm644 -t "$root/etc/systemd/system" "$here"/*.service "$here"/*.timer
    install -Dm755 "$here/check-backup-place.sh" "$root/opt/tablectl/check-backup-place"
    install -Dm644 -t "$root/etc/udev/rules.d" "$here/70-tablectl.rules"
    install -Dm644 "$here/sysusers.conf" "$root/usr/lib/sysusers.d/tablectl.conf"
    install -Dm644 "$here/tmpfiles.conf" "$root/usr/lib/tmpfiles.d/tablectl.conf"
    install -d "$root/etc/tablectl" "$root/usr/local/bin"
    for name in backup.env ${sign:+screens.conf}; do
        [ -e "$root/etc/tablectl/$name" ] || install -m644 -t "$root/etc/tablectl" "$here/$name"
    done
    if [ -n "$sign" ]; then
        install -Dm644 "$here/kiosk-with-sign.conf" "$with_sign"
        # An earlier file starts its browsers with nothing to watch over them.
        # shellcheck disable=SC2016 # the variable is sway's
        sed -i 's|^set $browser chromium |set $browser /opt/tablectl/current/bin/tablectl kiosk chromium |' "$screens"
    fi
    ln -sfn ../../../opt/tablectl/current/bin/tablectl "$root/usr/local/bin/tablectl"
    system systemd-sysusers tablectl.conf
    system systemd-tmpfiles --create tablectl.conf
    system udevadm control --reload
    system udevadm trigger --subsystem-match=tty --subsystem-match=gpio
    system systemctl daemon-reload
    system systemctl enable tablectl ${kiosk:+tablectl-kiosk}
    system systemctl enable --now tablectl-backup.timer tablectl-archive.timer
}

# Raspberry Pi OS keeps the system's log in memory, where a power cut would take it.
keep_the_log() {
    local settings=$root/etc/systemd/journald.conf.d/90-tablectl.conf
    cmp -s "$here/journald.conf" "$settings" && return
    install -Dm644 "$here/journald.conf" "$settings"
    system systemctl restart systemd-journald
    system journalctl --flush
}

switch_release() {
    if [ "$(readlink "$current")" = "releases/$release" ]; then
        echo "Release $release is installed already."
        return
    fi
    ln -sfn "releases/$release" "$current.new"
    mv -T "$current.new" "$current"
    # A table that somebody has stopped stays so. One that had failed gets another try.
    if [ -z "$root" ] && systemctl -q is-failed tablectl; then systemctl start --no-block tablectl; fi
    system systemctl try-restart --no-block tablectl tablectl-console tablectl-push tablectl-kiosk
    echo "Installed release $release. To see how the table is: tablectl status"
    [ -e "$config" ] || echo "Next: sudo tablectl init /etc/tablectl/table.yaml --table NAME"
}

install_packages
build_release
wait_for_turn
install_files
keep_the_log
switch_release
