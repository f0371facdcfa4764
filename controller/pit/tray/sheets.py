"""What the pit prints and signs: each slip and count, and the day's sheet."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from operator import itemgetter

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.audit.searching.succession import Place
from controller.errors import listed
from controller.games.summary import Json, Money
from controller.pit.amounts import entry_amount, percent, written
from controller.pit.tray import paper
from controller.pit.tray.days import Day, count_of, day_of
from controller.pit.tray.openings import Opening
from controller.poker.money import Currency

_NAMES = {
    "open_table": "Opening count",
    "close_table": "Closing count",
    "fill": "Fill",
    "credit": "Credit",
    "buy_in": "Buy-in",
    "count_drop": "Count of the drop",
}
_BLANK = "\N{EN DASH}"
_TEST = "TEST TABLE: these are not real figures"


def has_paper(entry: Json) -> bool:
    return "chips" in entry or entry["do"] == "count_drop"


def title_of(entry: Json) -> str:
    match entry:
        case {"do": "recount", "of": which}:
            return f"Recount of the {which}"
        case {"do": "strike", "strikes": struck}:
            return f"Entry {struck} struck"
        case {"do": do, "slip": slip}:
            return f"{_NAMES[do]} slip {slip}"
    return _NAMES[entry["do"]]


class Sheets:
    """One opening's pages, to go in a `paper.document`."""

    def __init__(self, catalog: Catalog, opening: Opening) -> None:
        self.opening = opening
        self.calendar = catalog.calendar(Search(log=opening.opener["log"]))
        self.day = day_of(opening, self.calendar)
        currencies = (Currency(**each["currency"]) for each in opening.entries)
        self._notation = catalog.notation(opening.opener["log"], *currencies)
        self._local = self._notation.sentence
        self._keys: dict[int, str] = dict(catalog.select("SELECT log, key FROM logs"))

    def entry_page(self, entry: Json) -> str:
        facts = [("Time", self._when(entry["time"])), *self._place()]
        facts += [("Reason", entry["reason"])] * bool(entry["reason"])
        signers = [f"Supervisor {entry['by']}"]
        signers += [
            "Dealer {name} ({id})".format(**entry["dealer"]) if "dealer" in entry else "Count room"
        ]
        signers += ["Cage cashier", "Runner"] * ("slip" in entry)
        place = f"Entry {entry['entry']}, record {entry['seq']}"
        total = self._sums(["", ">"], [("Total", entry_amount(entry))])
        return paper.page(
            f"Table {entry['table']}: {title_of(entry)}",
            [_TEST] * self.day["test"] + list(self._withdrawn(entry)),
            paper.table("facts", ["", ""], facts),
            paper.section("Chips", self._chips(entry))
            if "chips" in entry
            else paper.section("Cash", total),
            paper.footer(signers, self._proof(place, entry["log"])),
        )

    def day_page(self) -> str:
        day, opening = self.day, self.opening
        numbers = (
            f"{first} to {last}" + f" in log {log}" * bool(opening.line.logs[1:])
            for log, (first, last) in opening.numbers.items()
        )
        rounds = f"{day['rounds']:,}, numbered {listed(numbers)}"
        facts = [
            *self._place(),
            ("Opened", self._when(day["opened"])),
            ("Closed", self._when(day["closed"]) if day["closed"] else "not yet"),
            ("Rounds", self._local(rounds) if day["rounds"] else "none"),
        ]
        counts = {which: count_of(opening, which) for which in ("opener", "closer")}
        logs = {
            log: [x["seq"] for x in own] for log, own in groupby(opening.entries, itemgetter("log"))
        }
        proofs = (self._proof(f"Records {s[0]} to {s[-1]}", log) for log, s in logs.items())
        return paper.page(
            f"Table {day['table']}: the day's sheet",
            [_TEST] * day["test"] + ["NOT CLOSED: these figures may change"] * (not day["closed"]),
            paper.table("facts", ["", ""], facts),
            paper.beside(*(paper.section(k, self._sums(["", ">"], x)) for k, x in _wins(day))),
            *(paper.text(f"Note: {self._local(note)}") for note in day["notes"]),
            paper.beside(
                *(paper.section(f"The {k}", self._chips(x)) for k, x in counts.items() if x)
            ),
            paper.section("Entries", self._entries()),
            paper.footer(
                ["Supervisor", "Dealer", "Shift manager", "Accounting"], ". ".join(proofs)
            ),
        )

    def _entries(self) -> str:
        rows = [
            (
                self.opening.line.place(each),
                each["time"],
                each["entry"],
                self._what(each),
                each["by"],
                entry_amount(each),
            )
            for each in self.opening.entries
        ]
        for each in self.opening.amendments:
            moved = "collected from" if each["adjustment"].startswith("-") else "paid to"
            what = f"Round {each['round']} amended: {moved} seat {each['seat']} ({each['note']})"
            amount = written(each["adjustment"].lstrip("-"), self.day["currency"])
            rows.append((self.opening.line.place(each), each["time"], "", what, each["by"], amount))
        return paper.table(
            "list",
            ["Time", "Entry", "What", "By", ">Amount", ">Record"],
            (
                (
                    self._when(time, self._notation.brief_time),
                    *rest,
                    self._local(amount),
                    self._record(place),
                )
                for place, time, *rest, amount in sorted(rows)
            ),
        )

    def _chips(self, entry: Json) -> str:
        symbol = entry["currency"]["symbol"]
        rows = [
            (written(value, symbol), f"{count:,}", written(str(Decimal(value) * count), symbol))
            for value, count in entry["chips"].items()
        ]
        total = "Total", "", entry_amount(entry)
        return self._sums(["Chip", ">Count", ">Amount"], [*rows, total])

    def _sums(self, headings: list[str], rows: Iterable[Iterable[str]]) -> str:
        return paper.table("sums", headings, (list(map(self._local, row)) for row in rows))

    def _record(self, place: Place) -> str:
        logs = self.opening.line.logs
        return f"{place.seq}{f', log {logs[place.turn]}' * (len(logs) > 1)}"

    def _what(self, entry: Json) -> str:
        seat = f" at seat {entry['seat']}" if entry.get("seat") else ""
        why = f" ({entry['reason']})" if entry["reason"] else ""
        marks = "".join(f", {words.partition(':')[0]}" for words in self._withdrawn(entry))
        return f"{title_of(entry)}{seat}{why}{marks}"

    def _withdrawn(self, entry: Json) -> Iterator[str]:
        if strike := self.opening.strike_of(entry):
            yield f"STRUCK by entry {strike['entry']}: {strike['reason']}"
        for later in self.opening.after(entry) if _counted(entry) else ():
            if _counted(later) == _counted(entry) and later["log"] == entry["log"]:
                yield f"REPLACED by entry {later['entry']}"
                return

    def _place(self) -> list[tuple[str, str]]:
        return [("Gaming day", f"{self._local(self.day['gaming_day'])}, opening {self.day['day']}")]

    def _when(self, time: str, form: str = "%Y-%m-%d %H:%M:%S %Z") -> str:
        return self._local(self.calendar.local(time).strftime(form))

    def _proof(self, records: str, log: int) -> str:
        return (
            f"{records} of the table's signed log. Compare this key with the one on file for the "
            f"table, and check the log with: tablectl audit verify --key {self._keys[log]}"
        )


def _counted(entry: Json) -> str | None:
    """What it is a count of."""
    whats = {"open_table": "opener", "close_table": "closer", "count_drop": "drop"}
    return entry.get("of") or whats.get(entry["do"])


def _wins(day: Day) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    def money(amount: Money) -> str:
        return written(amount, day["currency"], _BLANK)

    drop = "plus drop, " + ("as counted" if day["counted_drop"] else "by the buy-ins")
    tray = [
        ("Closer", money(day["closer"])),
        ("plus credits", money(day["credits"])),
        (drop, money(day["drop"])),
        ("less opener", money(day["opener"])),
        ("less fills", money(day["fills"])),
        ("Win", money(day["win"])),
    ]
    over = Decimal(day["difference"] or 0)
    verdict = f": the tray is {'over' if over > 0 else 'short'}" * bool(over)
    hands = [
        ("Buy-ins", money(day["buy_ins"])),
        ("Hold", percent(day["hold"], _BLANK)),
        ("Win by the tray", money(day["win"])),
        ("Win by the hands", money(day["computed_win"])),
        *[("estimated", money(day["estimated_win"]))] * (day["computed_win"] is None),
        (f"Difference{verdict}", money(day["difference"])),
    ]
    yield "The tray", tray
    yield "Against the hands", hands
