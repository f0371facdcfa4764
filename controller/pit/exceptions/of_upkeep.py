"""Exceptions around the game: sign-ins, and changes of staff, config, software and clock."""

import json
from collections.abc import Iterator
from datetime import timedelta
from typing import cast

from controller.audit.searching.query import Where
from controller.errors import counted, listed
from controller.games.summary import Json
from controller.pit.exceptions.finding import Excerpt, Finding, with_reason
from controller.staff.changes import Entry, told


def upkeep(log: Excerpt) -> Iterator[Finding]:
    for each in log.notes("sign_in_failed"):
        yield Finding(each, "sign_in_failed", each["id"], _failed(each), dealer=each["id"])
    for each in log.notes("staff_changed"):
        member = each["new"] or each["old"]
        text = told(cast(Entry, each))
        yield Finding(each, "staff_changed", each["by"], text, dealer=member["id"])
    for each in log.notes("config_changed"):
        yield Finding(each, "config_changed", None, _config(each["changes"]))
    for each in log.notes("clock_jump"):
        yield Finding(each, "clock_jump", None, _clock(each))
    for each in log.notes("journal_set_aside"):
        lost = f"Round {each['lost_round']} was lost" if each["lost_round"] else "No round was lost"
        text = f"A damaged journal was set aside, in {each['kept_in']}. {lost}"
        yield Finding(each, "journal_set_aside", each["by"], with_reason(text, each["reason"]))
    for each in log.notes("sealed_damaged"):
        text = f"The log's file {each['file']} was cut, changed or removed"
        yield Finding(each, "sealed_damaged", None, text)
    for each in log.notes("loss_accepted"):
        text = f"What was lost from {listed(each['files'])} won't be put back"
        yield Finding(each, "loss_accepted", each["by"], with_reason(text, each["reason"]))
    for each in log.notes("created"):
        if old := each.get("follows"):
            text = f"Restored from a backup of key {old['key'][:8]}, after round {old['round']}"
            yield Finding(each, "restored", each.get("by"), text)
    yield from _software(log)


def _failed(failure: Json) -> str:
    if more := failure.get("more"):
        ids = f", with the ids {listed(failure['ids'])} among them" if failure["ids"] else ""
        return f"Too many sign-ins failed to list each: {more:,} more{ids}"
    who = f"Id {failure['id']}" if failure["id"] else "An unknown id"
    what = f"sign in as a {failure['role']}" if failure["role"] else "change a PIN"
    return f"{who} failed to {what}{', and is locked out' * failure['locked']}"


def _config(changes: dict[str, Json]) -> str:
    def said(value: object) -> str:
        if value is None:
            return "not set"
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    if "table" in changes and all(each["old"] is None for each in changes.values()):
        return f"A config of {counted(len(changes), 'setting')} was recorded, with none to compare"
    return "; ".join(f"{k}: was {said(c['old'])}, now {said(c['new'])}" for k, c in changes.items())


def _clock(jump: Json) -> str:
    seconds = abs(jump["seconds"])
    far = f"{seconds:.1f} seconds" if seconds < 120 else str(timedelta(seconds=round(seconds)))
    text = f"The clock jumped {'back' if jump['seconds'] < 0 else 'forward'} by {far}"
    return text + ", and is not synchronised" * (jump["synchronised"] is False)


def _software(log: Excerpt) -> Iterator[Finding]:
    """Each start is compared with the one before, since a table's own note of it can be lost."""

    def named(start: Json) -> str:
        return f"{start['version']} (digest {start['digest'][:16]})"

    last: dict[int, Json | None] = {}
    for start in list(log.notes("started")):
        before = last[start["log"]] if start["log"] in last else _start_before(log, start)
        last[start["log"]] = start
        if start["digest_changed"] or (before and before["digest"] != start["digest"]):
            was = f"was {named(before)}, " if before else ""
            text = f"The software changed: {was}now {named(start)}"
            yield Finding(start, "software_changed", None, text)


def _start_before(log: Excerpt, start: Json) -> Json | None:
    latest = "SELECT max(seq) FROM notes WHERE log = ? AND type = 'started' AND seq < ?"
    where = Where(f"e.log = ? AND e.seq = ({latest})", (start["log"], start["log"], start["seq"]))
    return next(iter(list(log.catalog.notes(where))), None)
