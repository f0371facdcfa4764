#!/usr/bin/env bash
# Installs this checkout on Raspberry Pi OS, or upgrades to it between rounds.
# It is safe to run again, and never touches the config, the keys or the journal.
#
#   sudo systemd/install.sh [--floor] [--sign | --no-kiosk] [--root DIR]
#
# --root installs the files under DIR, and prints the system commands in place of running them.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
source=$(dirname "$here")
# The console needs NumPy, from the odds extra, to judge decisions.
root="" extras="[odds]" kiosk=yes sign=""
while [ $# -gt 0 ]; do
    case $1 in
        --root) root=$(realpath -m "${2:?--root needs a directory}"); shift ;;
        --floor) extras="[floor,odds]" ;;
        --sign) sign=yes ;;
        --no-kiosk) kiosk="" ;;
        *) sed -n '2,7s/^# \{0,1\}//p' "$0" >&2; exit 2 ;;
    esac
    shift
done
if [ -z "$root" ] && [ "$(id -u)" != 0 ]; then
    echo "Run this with sudo." >&2
    exit 2
fi
if [ -n "$sign" ] && [ -z "$kiosk" ]; then
    echo "The sign is shown by the kiosk: choose --sign or --no-kiosk." >&2
    exit 2
fi
umask 022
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
    # shellcheck disable=SC2046 # the package's name is empty off a Pi
    system apt-get install -y -qq python3-venv $(gpio_package) ${kiosk:+cage chromium curl fonts-liberation} ${sign:+sway}
}

# Each release is built beside the running one, and named after its content.
build_release() {
    local parts=(pyproject.toml README.md controller drivers config hardware-sim) scratch
    [ -d "$root/opt/tablectl/current" ] && "$root/opt/tablectl/current/bin/python" -c 'import psycopg' 2>/dev/null && extras="[floor,odds]"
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

install_files() {
    install -Dm644 -t "$root/etc/systemd/system" "$here"/*.service
    install -Dm644 -t "$root/etc/udev/rules.d" "$here/70-tablectl.rules"
    install -Dm644 "$here/sysusers.conf" "$root/usr/lib/sysusers.d/tablectl.conf"
    install -Dm644 "$here/tmpfiles.conf" "$root/usr/lib/tmpfiles.d/tablectl.conf"
    install -d "$root/etc/tablectl" "$root/etc/modules-load.d" "$root/usr/local/bin"
    if [ -n "$sign" ]; then
        install -Dm644 "$here/kiosk-with-sign.conf" "$with_sign"
        [ -e "$root/etc/tablectl/screens.conf" ] || install -m644 -t "$root/etc/tablectl" "$here/screens.conf"
    fi
    printf '%s\n' usbserial cdc_acm >"$root/etc/modules-load.d/tablectl.conf"
    ln -sfn ../../../opt/tablectl/current/bin/tablectl "$root/usr/local/bin/tablectl"
    system systemd-sysusers tablectl.conf
    system systemd-tmpfiles --create tablectl.conf
    system modprobe -a usbserial cdc_acm || true
    system udevadm control --reload
    system udevadm trigger --subsystem-match=tty --subsystem-match=gpio
    system systemctl daemon-reload
    system systemctl enable tablectl ${kiosk:+tablectl-kiosk}
}

switch_release() {
    local current=$root/opt/tablectl/current config=$root/etc/tablectl/table.yaml
    local new=$root/opt/tablectl/releases/$release/bin/tablectl
    if [ "$(readlink "$current")" = "releases/$release" ]; then
        echo "Release $release is installed already."
        return
    fi
    if [ -e "$config" ]; then
        "$new" check "$config" >/dev/null # it must take the config and the checkpoint
        echo "Waiting until no round is open..."
        # This fails at once if the table is stopped, and after the wait if a device is lost.
        "$new" status --config "$config" --wait-idle >/dev/null 2>&1 || true
    fi
    ln -sfn "releases/$release" "$current.new"
    mv -T "$current.new" "$current"
    system systemctl try-restart tablectl tablectl-console tablectl-push tablectl-kiosk
    echo "Installed release $release."
    [ -e "$config" ] || echo "Next: sudo tablectl init /etc/tablectl/table.yaml --table NAME"
}

install_packages
build_release
install_files
switch_release
