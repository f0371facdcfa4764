"""A change to a staff list: what it leaves, and how it is told."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from typing_extensions import TypedDict

from controller.errors import BadInput, listed
from controller.files.schema import Model
from controller.staff.members import MAX_STAFF, Member

Members: TypeAlias = Mapping[str, Member]


class StaffChange(Model):
    by: str
    add: tuple[Member, ...] = ()  # new, or in place of the member with that id
    remove: tuple[str, ...] = ()
    unlock: tuple[str, ...] = ()
    merge: tuple[Member, ...] = ()  # as `add`, but a newer PIN that the list has is kept


class Entry(TypedDict):
    """What changed for one person. It goes into the log, so it holds no hash."""

    by: str
    old: dict[str, str] | None
    new: dict[str, str] | None
    new_secret: bool
    one_time: bool
    unlocked: bool


def applied(change: StaffChange, members: Members, former: Members) -> dict[str, Member]:
    for id in (*change.remove, *change.unlock):
        member_with(id, members)
    after = {**members, **{id: members[id].unlocked() for id in change.unlock}}
    for id in change.remove:
        after.pop(id, None)
    for new in change.add:
        # It takes the old PIN's place in the order too, so what was older than that still is.
        old = members.get(new.id, new)
        after[new.id] = new.but(reset_at=old.reset_at, chosen_at=old.chosen_at).unlocked()
    for new in change.merge:
        gone = former.get(new.id)
        returning = gone if gone and gone.name == new.name else None  # else the id has a new owner
        after[new.id] = _merged(new, members.get(new.id, returning))
    if len(after) > max(MAX_STAFF, len(members)):
        raise BadInput(f"that makes {len(after):,} people, and a list holds {MAX_STAFF:,}")
    return after


def entries(
    by: str, before: Members, after: Members, is_locked: Callable[[Member], bool]
) -> list[Entry]:
    def entry(old: Member | None, new: Member | None) -> Entry:
        fresh = new if new and not (old and old.secret == new.secret) else None
        return Entry(
            by=by,
            old=old.public if old else None,
            new=new.public if new else None,
            new_secret=bool(fresh),
            one_time=bool(fresh and fresh.one_time),
            unlocked=bool(old and new and is_locked(old) and not is_locked(new)),
        )

    pairs = ((before.get(id), after.get(id)) for id in {**before, **after})
    return [entry(old, new) for old, new in pairs if old != new]


def member_with(id: str, members: Members) -> Member:
    if id not in members:
        raise BadInput(f"nobody has the id {id}: see tablectl staff list")
    return members[id]


def _merged(new: Member, old: Member | None) -> Member:
    if old and (old.pin_order > new.pin_order or _pin_of(old) == _pin_of(new)):
        return old.but(name=new.name, role=new.role)
    return new.unlocked()


def _pin_of(member: Member) -> object:
    return member.secret, member.pin_order


def told(entry: Entry) -> str:
    def named(member: dict[str, str]) -> str:
        return f"{member['role']} {member['name']} ({member['id']})"

    old, new = entry["old"], entry["new"]
    if not (old and new):
        return f"Added {named(new)}" if new else f"Removed {named(old or {})}"
    news = {
        f"now {named(new)}": old != new,
        "a one-time PIN" if entry.get("one_time") else "a new PIN": entry["new_secret"],
        "unlocked": entry["unlocked"],
    }
    return f"Changed {named(old)}: {listed(x for x in news if news[x]) or 'wrong tries forgotten'}"
