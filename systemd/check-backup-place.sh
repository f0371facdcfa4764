#!/bin/sh
# A backup on the table's own card would die with it. An unmounted stick's folder is on that card.
fail() {
    echo "<3>No backup was made: $*" >&2
    exit 1
}

place=${TABLECTL_BACKUP:-}
[ -n "$place" ] || fail "set TABLECTL_BACKUP in /etc/tablectl/backup.env"
# Looking inside is what wakes an automount.
disk=$(stat -c %d "$place/." 2>/dev/null) || fail "$place is no folder that can be reached"
for own in "$@"; do
    [ "$disk" != "$(stat -c %d "$own")" ] || fail "$place is on the same disk as $own: is it mounted?"
done
