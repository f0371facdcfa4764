"""A list of staff that was saved from a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from controller.errors import BadInput, listed
from controller.files.schema import BadKey, under
from controller.staff.changes import Members
from controller.staff.members import MAX_STAFF, Member
from controller.staff.secrets import NOBODY

TITLE_ROWS = 20  # that may stand above the headings

_OWNERS, _NUMBERS = ("employee", "staff", "badge", "personnel"), ("id", "no", "number")
# A column's own name comes first, and wins over its other names.
HEADINGS = {
    "id": ("id", *(f"{owner} {number}" for owner in _OWNERS for number in _NUMBERS), "badge"),
    "name": ("name", "full name", "employee name", "staff name"),
    "first name": ("first name", "given name", "forename"),
    "last name": ("last name", "family name", "surname"),
    "role": ("role", "position", "job title", "job"),
}
ROLES = {
    "dealer": ("dealer", "croupier"),
    "supervisor": ("supervisor", "pit supervisor", "floor supervisor", "inspector"),
}


@dataclass(frozen=True)
class HrList:
    people: tuple[Member, ...]  # with no PIN yet
    unread: tuple[str, ...]  # the other columns' headings


def read_hr_list(text: str, source: str, known: Members) -> HrList:
    """`known` are those on the list already, whose ids say which leading zeros were lost."""
    try:
        return _read(text, known)
    except BadKey as error:
        line, *keys = error.path
        problem = ": ".join(map(str, [*keys, error.problem]))
        raise BadInput(f"{source}, line {line}: {problem}") from None
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def _read(text: str, known: Members) -> HrList:
    if text.startswith(("PK\x03\x04", "\ufffd\ufffd\x11")):
        raise BadInput("is a workbook: save it as CSV UTF-8")
    delimiter, first, headings = _headings(text)
    with under(first):
        columns = _columns(headings)
    by_number: dict[str, list[Member]] = {}
    for member in known.values():
        by_number.setdefault(member.id.lstrip("0"), []).append(member)
    people: dict[str, tuple[int, Member]] = {}
    for line, cells in _rows(text, delimiter):
        if line <= first or cells == headings:  # a report repeats them on each page
            continue
        with under(line):
            if any(cells[len(headings) :]):
                raise BadInput(f"has more cells than headings: quote any with {delimiter!r} in it")
            row = dict(enumerate(cells))
            person = _person({name: row.get(at, "") for name, at in columns.items()})
            person = person.but(id=_known_id(person, by_number.get(person.id.lstrip("0"), [])))
            earlier, same = people.setdefault(person.id, (line, person))
            if same != person:
                raise BadInput(f"id {person.id} is on line {earlier} too: keep one")
            if len(people) > MAX_STAFF:
                raise BadInput(f"a list holds {MAX_STAFF:,} people at the most")
    unread = (each for at, each in enumerate(headings) if each and at not in columns.values())
    return HrList(tuple(person for _, person in people.values()), tuple(unread))


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that isn't blank, with the line that it starts on."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadKey((line,), f"can't be read as CSV ({error}): check its quotes") from None


def _headings(text: str) -> tuple[str, int, list[str]]:
    """The delimiter is the one that splits some early row into the most headings that we know."""
    found = []
    for delimiter in ",;\t|":
        with suppress(BadKey):  # quotes make sense with only the right one
            for line, cells in islice(_rows(text, delimiter), TITLE_ROWS + 1):
                known = sum(bool(_places(name, cells)) for name in HEADINGS)
                found.append((known, delimiter, line, cells))
    if not any(known for known, *_ in found):
        raise BadInput("needs a row of headings, with id, name and role")
    return max(found, key=lambda each: each[0])[1:]


def _places(column: str, headings: list[str]) -> list[int]:
    typed, names = [_letters(each) for each in headings], list(map(_letters, HEADINGS[column]))
    wanted = names[:1] if names[0] in typed else names
    return [at for at, heading in enumerate(typed) if heading in wanted]


def _columns(headings: list[str]) -> dict[str, int]:
    # Beside a surname, "name" may be only a part, so a first and a last name go before it.
    parts = ["first name", "last name"]
    names = parts if all(_places(part, headings) for part in parts) else ["name"]
    columns = {}
    for column in "id", *names, "role":
        places = _places(column, headings)
        if not places:
            raise BadInput(f"no column is headed {column}: rename the one that holds it")
        if len(places) > 1:
            which = listed((repr(headings[at]) for at in places), "or")
            raise BadInput(f"the {column} could be in {which}: head only one of them {column}")
        columns[column] = places[0]
    if "name" in columns and (surnames := _places("last name", headings)):
        columns["last name"] = surnames[0]
    return columns


def _person(row: dict[str, str]) -> Member:
    name, last = row.get("name", row.get("first name", "")), row.get("last name", "")
    is_whole = "name" in row and f" {last} " in f" {name} "
    name = name if is_whole else f"{name} {last}".strip()
    if "\ufffd" in name:
        raise BadKey(
            ("name",),
            f"{name[:60]!r} is not in UTF-8: save the list as CSV UTF-8, "
            "or name its encoding, as in --encoding windows-1252",
        )
    fields = {"id": _id(row["id"]), "name": name, "role": _role(row["role"]), "secret": NOBODY}
    return Member.model_validate(fields)


def _id(cell: str) -> str:
    """Spreadsheets add decimals to a number, and people guard its zeros with ' or ="…"."""
    if match := re.fullmatch(r"""(?:'|=")?([0-9]{1,10})(?:[.,]00?)?"?""", cell):
        return match[1]
    found = f"{cell[:40]!r} is not up to 10 plain digits" if cell else "is empty"
    raise BadKey(("id",), f"{found}: format the column as text, and give each person's id")


def _role(cell: str) -> str:
    for role, names in ROLES.items():
        if _letters(cell) in map(_letters, names):
            return role
    found = f"{cell[:40]!r} is not dealer or supervisor" if cell else "is empty"
    raise BadKey(("role",), f"{found}: write one of those, or take the row out")


def _known_id(person: Member, alike: list[Member]) -> str:
    """`alike` have the same id, but for leading zeros. The name says whether it is the same one."""
    named = [each.id for each in alike if each.name.casefold() == person.name.casefold()]
    if len(named) == 1:
        return named[0]
    if not alike or person.id in (each.id for each in alike):
        return person.id
    raise BadKey(
        ("id",),
        f"{person.id} may be {alike[0].id}, {alike[0].name}, with other leading zeros: "
        f"write {alike[0].id} in a column formatted as text, or give a new person another id",
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold().replace("#", "no"))
