"""/completion-probability, /ehcp and /ehcp/coverage."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, Response

from app.api.decision.shapes import FlatRow
from app.api.formats import FLAT_MEDIA_TYPES, flat_response
from app.api.passing.answers import (
    Json,
    completion_json,
    completion_rows,
    coverage_json,
    ehcp_json,
    ehcp_rows,
)
from app.api.passing.schemas import (
    CompletionAnswer,
    CompletionBody,
    CoverageAnswer,
    CoverageBody,
    EhcpAnswer,
    EhcpBody,
    NestedOptions,
)
from app.api.query import Options
from app.api.routing import Call, route
from app.errors import InputError
from app.passing.contract import PlayBody
from app.passing.examples import example

router = APIRouter(tags=["Passing"])

WHOLE_PLAY = {"A made-up play": example("whole_play")}
COVARIATES = {"separation": 2.1, "time_to_throw": 2.6, "air_time": 1.2, "arrival_ball_receiver_distance": 1.0}


@contextmanager
def _inside_play() -> Iterator[None]:
    """Name a fault of the play by its whole path in the body, as the schema's own errors do."""
    try:
        yield
    except InputError as error:
        if error.field.replace("[", ".").partition(".")[0] in PlayBody.model_fields:
            raise type(error)(f"play.{error.field}", error.message) from None
        raise


def _is_nested(options: Options) -> bool:
    if options.include_draws and options.format != "json":
        raise InputError("include_draws", "needs format=json: a flat row cannot hold them")
    return options.format == "json"


@route(
    router,
    "POST",
    "/completion-probability",
    query=Options,
    body=CompletionBody,
    examples={"A few covariates": {"covariates": COVARIATES}} | WHOLE_PLAY,
    response=CompletionAnswer | list[FlatRow],
    produces=FLAT_MEDIA_TYPES,
    run="by_size",
)
def completion_probability(call: Call[Options]) -> Json | Response:
    """The chance that one pass is caught.

    Whatever is not known is averaged over, so with no `arrival_time` this is the target's EHCP at the throw.
    """
    body, model = call.json(CompletionBody), call.models.passing
    with _inside_play():
        play = body.play.to_play() if body.play else None
        result = model.completion(play) if play else model.completion_of(body.covariates or {})
    if _is_nested(call.query):
        return completion_json(play, result, call.query, call.models.version)
    return flat_response(completion_rows(play, result, call.query, call.models.version), call.query.format)


@route(
    router,
    "POST",
    "/ehcp",
    query=Options,
    body=EhcpBody,
    examples={"A made-up live frame": example("live_frame")} | WHOLE_PLAY,
    response=EhcpAnswer | list[FlatRow],
    produces=FLAT_MEDIA_TYPES,
    run="by_size",
)
def ehcp(call: Call[Options]) -> Json | Response:
    """Each receiver's expected hypothetical completion probability, frame by frame.

    With `anchor: "throw"` it asks "what if he threw now?", and reads nothing after that frame.
    """
    body = call.json(EhcpBody)
    with _inside_play():
        play = body.play.to_play()
        result = call.models.passing.ehcp(play, body.anchor, body.imputation, body.fixed)
    if _is_nested(call.query):
        return ehcp_json(play, result, call.query, call.models.version)
    return flat_response(ehcp_rows(play, result, call.query, call.models.version), call.query.format)


@route(
    router,
    "POST",
    "/ehcp/coverage",
    query=NestedOptions,
    body=CoverageBody,
    examples=WHOLE_PLAY,
    response=CoverageAnswer,
    run="job",
)
def coverage(call: Call[NestedOptions]) -> Json:
    """The path, within a defender's speed, that holds one receiver's EHCP lowest."""
    body = call.json(CoverageBody)
    with _inside_play():
        result = call.models.passing.coverage(
            body.play.to_play(), body.receiver, body.defender, body.max_speed
        )
    return coverage_json(result, call.query, call.models.version)
