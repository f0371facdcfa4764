"""What importing a file would do to a list, worked out before anything is changed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from controller.errors import BadInput, counted
from controller.files.text import name_of, read_text
from controller.staff.changes import Members
from controller.staff.hr_list import read_hr_list
from controller.staff.list_file import parse_list
from controller.staff.members import Member, one_time_pin

FEW = 3  # so many of one role may leave at once, however short the list


@dataclass(frozen=True)
class Incoming:
    members: tuple[Member, ...]
    new: tuple[Member, ...] = ()  # from HR's list, and still in need of a PIN
    unread: tuple[str, ...] = ()
    from_hr: bool = False

    @property
    def everyone(self) -> tuple[Member, ...]:
        return self.members + self.new


@dataclass(frozen=True)
class Slip:
    member: Member
    pin: str = field(repr=False)


def read_incoming(path: Path, encoding: str | None, members: Members) -> Incoming:
    """An export, or a list from HR. On that, those who are `members` already keep their PINs."""
    try:
        text = read_text(path, encoding)
    except (LookupError, UnicodeError):
        why = f"can't be read as {encoding!r}: name an encoding such as windows-1252"
        raise BadInput(f"{name_of(path)}: {why}") from None
    if text.lstrip().startswith("{"):
        return Incoming(parse_list(text, path).staff)
    hr = read_hr_list(text, name_of(path), members)
    kept = (members[each.id].but(**each.public) for each in hr.people if each.id in members)
    new = (each for each in hr.people if each.id not in members)
    return Incoming(tuple(kept), tuple(new), hr.unread, from_hr=True)


def doubt(incoming: Incoming, members: Members) -> str | None:
    """Why this looks like the wrong file, or a part of one, to put in the list's place."""
    if not incoming.everyone:
        return "it lists nobody"
    staying = {each.id for each in incoming.everyone}
    had = Counter(each.role for each in members.values())
    leaving = Counter(each.role for each in members.values() if each.id not in staying)
    for role, count in leaving.items():
        if count > max(FEW, had[role] / 2):
            return f"it would remove {count:,} of {counted(had[role], role)}"
    roles = {each.role for each in incoming.everyone}
    if incoming.from_hr and (lacking := had.keys() - roles):
        return f"it would leave no {min(lacking)}"
    return None


def issue_pins(people: Iterable[Member], known: Members) -> list[Slip]:
    """`known` is everyone whom the list holds, or has held."""
    pins = ((person, one_time_pin()) for person in people)
    return [Slip(each.with_one_time_pin(pin, known.get(each.id)), pin) for each, pin in pins]
