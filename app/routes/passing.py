"""/completion-probability, /ehcp and /ehcp/coverage."""

from fastapi import APIRouter, Response

from app.limits import MAX_LIVE_OBJECTS, MAX_SHORT_PLAY_OBJECTS
from app.query import NestedOptions, Options
from app.responses import flat_response
from app.routing import BySize, Call, flat, route
from hashmark.answers import passing
from hashmark.answers.passing import Json
from hashmark.bundled import example
from hashmark.results.decisions import FlatRow
from hashmark.results.passing import CompletionAnswer, CoverageAnswer, EhcpAnswer
from hashmark.throws.schemas import CompletionBody, CoverageBody, EhcpBody

router = APIRouter(tags=["Passing"])

BY_SIZE = BySize(short=MAX_SHORT_PLAY_OBJECTS, live=MAX_LIVE_OBJECTS)
WHOLE_PLAY = {"A made-up play": example("whole_play")}
COVARIATES = {"separation": 2.1, "time_to_throw": 2.6, "air_time": 1.2, "arrival_ball_receiver_distance": 1.0}


@route(
    router,
    "POST",
    "/completion-probability",
    query=Options,
    body=CompletionBody,
    examples={"A few covariates": {"covariates": COVARIATES}} | WHOLE_PLAY,
    response=CompletionAnswer,
    twin=flat(FlatRow),
    run=BY_SIZE,
)
def completion_probability(call: Call[Options]) -> Json | Response:
    """The chance that one pass is caught.

    Whatever is not known is averaged over, so with no `arrival_time` this is the target's EHCP at the throw.
    """
    play, result = passing.completion(call.models, call.json(CompletionBody))
    if call.query.format == "json":
        return passing.completion_json(play, result, call.query, call.models.version)
    rows = passing.completion_rows(play, result, call.query, call.models.version)
    return flat_response(rows, call.query.format)


@route(
    router,
    "POST",
    "/ehcp",
    query=Options,
    body=EhcpBody,
    examples={"A made-up live frame": example("live_frame")} | WHOLE_PLAY,
    response=EhcpAnswer,
    twin=flat(FlatRow),
    run=BY_SIZE,
)
def ehcp(call: Call[Options]) -> Json | Response:
    """Each receiver's expected hypothetical completion probability, and the throw's value, frame by frame.

    With `anchor: "throw"` it asks "what if he threw now?", and reads nothing after that frame.
    """
    play, result = passing.ehcp(call.models, call.json(EhcpBody))
    if call.query.format == "json":
        return passing.ehcp_json(play, result, call.query, call.models.version)
    return flat_response(passing.ehcp_rows(play, result, call.query, call.models.version), call.query.format)


@route(
    router,
    "POST",
    "/ehcp/coverage",
    query=NestedOptions,
    body=CoverageBody,
    examples=WHOLE_PLAY,
    response=CoverageAnswer,
    run=BySize(short=MAX_SHORT_PLAY_OBJECTS),
)
def coverage(call: Call[NestedOptions]) -> Json:
    """The path, within a defender's speed, that holds one receiver's EHCP lowest."""
    result = passing.coverage(call.models, call.json(CoverageBody))
    return passing.coverage_json(result, call.query, call.models.version)
