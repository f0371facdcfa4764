"""The shipper's part in a linked meter: it carries the daemon's question to the floor, and back."""

import http.client
import json
from decimal import Decimal
from pathlib import Path
from typing import Any

from controller.display.control import call
from controller.floor.database import NO_METERS, Connection, keeps
from controller.floor.messages import ROUTE, Answers, Award, Offer, Question, Value
from controller.logs import log
from controller.table.events import ClaimEvent


class Courier:
    """A daemon that is stopped, or has no linked meter, has no token and asks nothing."""

    def __init__(self, token: Path, port: int) -> None:
        self._token, self._port = token, port
        self._complaint: str | None = None

    def fetch(self, table: str) -> Question | None:
        body = self._call(None)
        question = body and Question.model_validate(body)
        return question if question and question.table == table else None

    def deliver(self, answers: Answers) -> None:
        self._call(answers.model_dump(mode="json"))

    def _call(self, body: Any) -> Any:
        try:
            status, answer = call(self._port, ROUTE, body, self._token.read_text().strip())
        except FileNotFoundError:
            return None
        except (OSError, ValueError, http.client.HTTPException) as error:
            status, answer = 0, {"error": str(error)}
        complaint = None if status == 200 else answer["error"]
        if complaint and complaint != self._complaint:
            log.warning("table_trouble", why=complaint)
        self._complaint = complaint
        return None if complaint else answer


def answer(db: Connection, question: Question, who: str | None = None) -> Answers:
    """`who` is what the floor knows the table's log by, if not by the table's name."""
    who = who or question.table
    if not keeps(db, "meters"):
        return Answers(values=[Value(offer=offer, refusal=NO_METERS) for offer in question.offers])
    # First, so that each value is what its award left.
    awards = [_award(db, who, claim) for claim in question.claims]
    values = [_value(db, who, offer) for offer in question.offers]
    return Answers(closed=question.closed, values=values, awards=awards)


def _award(db: Connection, who: str, claim: ClaimEvent) -> Award:
    [(won, refusal)] = db.execute("SELECT * FROM floor.claim(%s, %s)", [who, json.dumps(claim)])
    return Award(
        wager=claim["wager"],
        round=claim["round"],
        claim=claim["claim"],
        shares={each["seat"]: Decimal(each["amount"]) for each in won or ()},
        refusal=refusal,
    )


def _value(db: Connection, who: str, offer: Offer) -> Value:
    [(amount, contribution, refusal)] = db.execute(
        "SELECT * FROM floor.join_meter(%s, %s, %s, %s, %s)",
        [who, offer.wager, offer.meter, offer.terms.model_dump_json(), offer.break_even],
    )
    return Value(offer=offer, amount=amount, contribution=contribution or 0, refusal=refusal)
