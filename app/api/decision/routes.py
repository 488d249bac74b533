"""The routes for a fourth down, a win probability and a try, their batches, and `/specialists`."""

import io
from collections.abc import Callable, Iterable
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from app.api.decision import examples, shapes
from app.api.decision.air import air_rows
from app.api.decision.answers import FOURTH_DOWN, TWO_POINT, WIN_PROBABILITY, Desk, Question
from app.api.decision.batches import Batch
from app.api.decision.files import File, read_situations
from app.api.decision.schemas import FourthDown, Moment, Snap, Try
from app.api.errors import Error
from app.api.formats import FLAT_MEDIA_TYPES, Rows, encode, flat_response, typed_response
from app.api.query import Options, Query
from app.api.routing import Call, route
from app.errors import InputError, TooLargeError
from app.limits import MAX_ANSWER_BYTES, MAX_BATCH_ROWS, MAX_FILE_ROWS, MAX_UPLOAD_BYTES
from app.tables import Limits

UPLOADS = ["text/csv", "application/vnd.apache.parquet"]

router = APIRouter(tags=["Decisions"])


class FourthDownQuery(Options, FourthDown):
    pass


class SnapQuery(Options, Snap):
    pass


class TryQuery(Options, Try):
    pass


class BatchOptions(Options):
    format: Literal["json", "rows", "csv", "xml"] = Field(
        "json", description="`rows`, `csv` and `xml` are flat: a file's own columns, then the answers."
    )
    keep_skipped: bool = Field(
        True, description="If false, play-by-play loses the rows that have no answer to give."
    )


class SpecialistQuery(Query):
    role: Literal["kicker", "punter"] | None = None
    team: str | None = Field(None, description="The last team that he kicked for, as in GB.")


def desk(question: Question, call: Call[Any], options: Options) -> Desk:
    return Desk(question, call.models.decision, call.models.version, options)


def uploaded_file(call: Call[Any]) -> File:
    return File(call.body, "body", Limits(MAX_UPLOAD_BYTES, MAX_FILE_ROWS))


def _one(question: Question, call: Call[Any], moment: Moment) -> object:
    answer = desk(question, call, call.query).answer(moment)
    return answer if call.query.format == "json" else flat_response(air_rows(answer), call.query.format)


def _many(question: Question, call: Call[BatchOptions]) -> Response:
    batch = Batch(desk(question, call, call.query))
    if call.is_json:
        rows = call.json(list[Any])
        if len(rows) > MAX_BATCH_ROWS:
            raise TooLargeError(
                "body", f"has {len(rows):,} rows, and the limit is {MAX_BATCH_ROWS:,}: split it"
            )
        batch.desk.check_draws(len(rows))
        return _joined(batch.of_list(rows), call.query.format)
    if call.body[:64].lstrip().startswith((b"[", b"{")):
        raise InputError(
            "Content-Type", "must be application/json: with curl, add -H 'Content-Type: application/json'"
        )
    file = uploaded_file(call)
    situations = read_situations(file, question)
    batch.desk.check_draws(situations.asked)
    return _joined(batch.of_file(file, situations, call.query.keep_skipped), call.query.format)


def _joined(parts: Iterable[Rows], format: str) -> Response:
    content = io.BytesIO()
    for piece in encode(parts, format):
        content.write(piece)
        if content.tell() > MAX_ANSWER_BYTES:
            advice = "ask for format=csv or keep_skipped=false, split the file, or use `hashmark decide`"
            raise TooLargeError("format", f"the answer would be past {MAX_ANSWER_BYTES:,} bytes: {advice}")
    return typed_response(content.getvalue(), format)


def _routes(
    path: str, fields: Any, query: type[Options], answer: Any, samples: dict[str, Any]
) -> list[Callable]:
    """The decorators for a question's GET, POST and batch."""
    flat = list[shapes.FlatRow]
    one: dict[str, Any] = {"response": answer | flat, "produces": FLAT_MEDIA_TYPES}
    return [
        route(router, "GET", path, query=query, **one),
        route(router, "POST", path, query=Options, body=fields, examples=samples, **one),
        route(
            router,
            "POST",
            f"{path}/batch",
            query=BatchOptions,
            body=list[fields],
            examples={"Situations": list(samples.values())},
            response=list[answer | Error | shapes.SkippedRow | shapes.FileRow],
            uploads=UPLOADS,
            produces=FLAT_MEDIA_TYPES,
            run="job",
        ),
    ]


get, post, many = _routes(
    "/fourth-down-decision", FourthDown, FourthDownQuery, shapes.FourthDownDecision, examples.FOURTH_DOWNS
)


@get
def get_fourth_down(call: Call[FourthDownQuery]) -> object:
    """Go for it, kick a field goal or punt."""
    return _one(FOURTH_DOWN, call, call.query)


@post
def post_fourth_down(call: Call[Options]) -> object:
    """Go for it, kick a field goal or punt."""
    return _one(FOURTH_DOWN, call, call.json(FourthDown))


@many
def fourth_downs(call: Call[BatchOptions]) -> object:
    """Decide many fourth downs.

    The body is a JSON array, or a CSV or parquet file of these fields or of nflverse play-by-play. Answers
    keep the rows' order, with an error in place of a bad row.
    """
    return _many(FOURTH_DOWN, call)


get, post, many = _routes("/win-probability", Snap, SnapQuery, shapes.WinProbability, examples.SNAPS)


@get
def get_win_probability(call: Call[SnapQuery]) -> object:
    """The chance that the team with the ball wins, on any down."""
    return _one(WIN_PROBABILITY, call, call.query)


@post
def post_win_probability(call: Call[Options]) -> object:
    """The chance that the team with the ball wins, on any down."""
    return _one(WIN_PROBABILITY, call, call.json(Snap))


@many
def win_probabilities(call: Call[BatchOptions]) -> object:
    """Many win probabilities, from a JSON array or a file."""
    return _many(WIN_PROBABILITY, call)


get, post, many = _routes("/two-point-decision", Try, TryQuery, shapes.TryDecision, examples.TRIES)


@get
def get_two_point(call: Call[TryQuery]) -> object:
    """Go for two or kick the extra point. The score includes the touchdown."""
    return _one(TWO_POINT, call, call.query)


@post
def post_two_point(call: Call[Options]) -> object:
    """Go for two or kick the extra point. The score includes the touchdown."""
    return _one(TWO_POINT, call, call.json(Try))


@many
def two_points(call: Call[BatchOptions]) -> object:
    """Decide many tries, from a JSON array or a file."""
    return _many(TWO_POINT, call)


@route(router, "GET", "/specialists", query=SpecialistQuery, response=shapes.Specialists)
def specialists(call: Call[SpecialistQuery]) -> object:
    """The kickers and punters that a situation can name, at their latest ratings."""
    role, team = call.query.role, call.query.team
    listed = [
        player
        for player in call.models.decision.specialists()
        if (not role or player["role"] == role) and (not team or player["team"] == team.upper())
    ]
    return {"specialists": listed, "model_version": call.models.version}
