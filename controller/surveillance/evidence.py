"""One round in full: its summary, its timeline, and what proves it."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

from typing_extensions import TypedDict

from controller.audit.proving.chain import understanding
from controller.audit.proving.head import Head
from controller.audit.proving.replay import Replay
from controller.audit.records import Record
from controller.audit.searching.catalog import Catalog, Found, FoundRound
from controller.audit.searching.export import together_with
from controller.audit.searching.query import Search
from controller.audit.telling.narration import amended, ruled
from controller.audit.telling.retelling import Frame, Retelling
from controller.files.shown import as_html
from controller.games.game import Game
from controller.games.summary import Json
from controller.games.wording import hand_words, money_rows
from controller.pit.tray import paper
from controller.view.changes import RULINGS
from controller.view.notation import PLAIN, Notation


class Moment(TypedDict):
    seq: int
    clock: str
    type: str  # of its record
    what: str


class TimedFrame(Frame):
    clock: str


class Proof(TypedDict):
    records: list[int]  # the first and the last
    head: str
    key: str
    replay: str | None  # how it differs
    amendments: list[int]  # the records that `signed_records` adds, with their own seals


class Evidence(TypedDict):
    summary: FoundRound
    log: int | None  # if its table has had several
    name: str  # such as "T7, round 12"
    title: str
    labels: dict[str, str]
    closed: str
    rulings: list[str]
    amendments: list[str]
    timeline: list[Moment]
    frames: list[TimedFrame]
    proof: Proof


def evidence(catalog: Catalog, found: Found) -> Evidence:
    segment, game = catalog.segment(found.log, found.seq), catalog.setup(found.setup).house
    summary, seal = catalog.summary(found, segment), segment.seal
    calendar = catalog.calendar(Search(log=found.log))
    log = found.log if found.log in catalog.shared_names() else None
    with understanding(segment):
        told = Retelling(segment.records)
        frames, timeline = told.frames(), list(told.timeline())
    return {
        "summary": summary,
        "log": log,
        "name": f"{found.table}{f', log {log}' * bool(log)}, round {found.round}",
        "title": game.title,
        "labels": game.labels,
        "closed": f"{calendar.words(found.closed)} {calendar.local(found.closed):%Z}",
        "rulings": [_ruling_words(each, game) for each in summary["rulings"]],
        "amendments": [
            _amendment_words(each, calendar.words(each["time"]), found.log)
            for each in summary["amendments"]
        ],
        "timeline": [
            {"seq": r.seq, "clock": calendar.clock(r.time), "type": r.type, "what": what}
            for r, what in timeline
        ],
        "frames": [{**frame, "clock": calendar.clock(frame["time"])} for frame in frames],
        "proof": {
            "records": [segment.evidence[0].seq, seal.seq],
            "head": str(Head.of(seal)),
            "key": seal.data["key"],
            "replay": next(Replay().differences([segment]), None),
            "amendments": _amending(summary, found),
        },
    }


def signed_records(catalog: Catalog, found: Found) -> Iterator[Record]:
    """A round's own, and those of each amendment that was made to it later."""
    segment = catalog.segment(found.log, found.seq)
    amending = _amending(catalog.summary(found, segment), found)
    return together_with(segment.evidence, catalog, amending, found.log)


def _amending(summary: FoundRound, found: Found) -> list[int]:
    """A file of records holds one log, so one that a restored table made is left out."""
    return [each["seq"] for each in summary["amendments"] if each["log"] == found.log]


def _amendment_words(amendment: Json, when: str, log: int) -> str:
    elsewhere = f" of log {amendment['log']}, not among this round's signed records" * (
        amendment["log"] != log
    )
    return f"{when}, {amended(amendment)} (record {amendment['seq']}{elsewhere})"


def _ruling_words(ruling: Json, game: Game) -> str:
    name = RULINGS.get(ruling["do"], ruling["do"])
    return f"{name}, by supervisor {ruling['by']} ({ruling['reason']}): {ruled(ruling, game)}"


def printable_page(round: Evidence, notation: Notation = PLAIN) -> str:
    """A page that stands alone. Every value goes through `as_html`."""
    summary, proof, dealer = round["summary"], round["proof"], round["summary"]["dealer"]
    title = f"Table {round['name']}"
    dealt_by, local = summary["dealt_by"], notation.sentence
    facts = [
        ("Game", round["title"] + (" (TEST TABLE)" if summary["test"] else "")),
        ("Closed", f"{local(round['closed'])}, {summary['outcome']}"),
        (
            "Dealt by",
            f"{dealt_by['name']} ({dealt_by['id']})" if dealt_by else "nobody was signed in",
        ),
        ("Board", " ".join(summary["board"])),
        ("Dealer", hand_words(dealer)),
        *(("Incident", local(incident["text"])) for incident in summary["incidents"]),
        *(("Ruling", local(words)) for words in round["rulings"]),
        *(("Amended", local(words)) for words in round["amendments"]),
    ]
    check = f"tablectl audit verify FILE --key {proof['key']} --head {proof['head']}"
    check += " --parts" * bool(proof["amendments"])
    proofs = [
        ("Records", "{} to {}; chain and seals verified".format(*proof["records"])),
        ("Replay", proof["replay"] or "gives the same results"),
        ("To check", f"{check} (compare the key with the one on file for this table)"),
    ]
    parts = [f"<h1>{as_html(title)}</h1>", _table(facts, "facts")]
    for seat in reversed(summary["seats"]):
        parts.append(f"<h2>Seat {seat['seat']:d} <small>{as_html(hand_words(seat))}</small></h2>")
        rows = money_rows(seat, round["labels"])
        parts.append(
            _table(((name, *map(notation.figures, rest)) for name, *rest in rows), "money")
        )
    parts += ["<h2>Proof</h2>", _table(proofs, "facts"), "<h2>Timeline</h2>"]
    parts.append(_table(((e["clock"], local(e["what"])) for e in round["timeline"]), "timeline"))
    css = files("controller.surveillance") / "static" / "evidence.css"
    return paper.document(title, parts, css)


def _table(rows: Iterable[tuple[str, ...]], kind: str) -> str:
    cells = (
        f"<tr><th>{as_html(first)}</th>{''.join(f'<td>{as_html(cell)}</td>' for cell in rest)}</tr>"
        for first, *rest in rows
        if any(rest)
    )
    return f'<table class="{kind}">{"".join(cells)}</table>'
