"""`/games`: a live game at one address that is always right."""

import re
from collections.abc import Callable
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool

from app.body import check_json_size
from app.games.channel import Channel
from app.games.errors import existing
from app.games.hub import Hub
from app.games.stream import Stream
from app.limits import MAX_FEED_BYTES, MAX_POSTED_SCOREBOARDS, MAX_SHORT_BODY_BYTES
from app.operation import ID_PATTERN
from app.query import Format, Query
from app.refusals import Refusal
from app.responses import EVENT_STREAM, typed_response
from app.routing import Call, flat, route
from hashmark.bundled import example
from hashmark.errors import InputError
from hashmark.live import changes
from hashmark.live.game import Change, Game
from hashmark.live.results import Deleted, GameList, GameNow, PlayNow
from hashmark.live.schemas import Graphic, Matchup, PostedPlay, Scoreboard
from hashmark.present.formats import encode
from hashmark.present.review import review_rows
from hashmark.results.decisions import FlatRow
from hashmark.results.review import Review
from hashmark.validation import UTF8_BOM

router = APIRouter(tags=["Live games"])

GAME = "/games/{id}"
Scoreboards = Annotated[list[Scoreboard], Field(min_length=1, max_length=MAX_POSTED_SCOREBOARDS)]
Graphics = dict[Graphic, StrictBool]

MATCHUPS = {
    "A playoff game": {"home_team": "GB", "away_team": "TB", "season_type": "POST", "home_favored_by": 3}
}
SCOREBOARDS = {
    "Fourth and goal": {
        "qtr": 4, "clock": "2:09", "home_score": 23, "away_score": 31, "home_timeouts": 3, "away_timeouts": 3,
        "next": "snap", "possession": "GB", "down": 4, "distance": "Goal", "ball_on": "TB 8",
    }
}  # fmt: skip
_SIDES = [
    {"id": "9", "homeAway": "home", "team": {"abbreviation": "GB"}},
    {"id": "27", "homeAway": "away", "team": {"abbreviation": "TB"}},
]
FEEDS = {
    "The least of a scoreboard, before kickoff": {
        "events": [
            {"id": "1", "competitions": [{"competitors": _SIDES, "status": {"type": {"state": "pre"}}}]}
        ]
    }
}


class GameQuery(Query):
    format: Format = Field("json", description="`rows`, `csv` and `xml` are flat, for broadcast graphics.")


class UndoQuery(Query):
    revision: int | None = Field(
        None, ge=1, description="Refuse, with a 409, unless the game is at this revision."
    )


class PlayQuery(Query):
    take: bool = Field(False, description="Take the replay to air with this play.")


def _find(request: Request) -> tuple[Hub, str]:
    if not re.fullmatch(ID_PATTERN, game_id := request.path_params["id"]):
        raise InputError(
            "id",
            "should be a letter or a digit, and up to 63 more of those, dots, dashes or underscores",
        )
    return request.app.state.hub, game_id


def _fresh(content: bytes, format: str = "json") -> Response:
    response = typed_response(content, format)
    response.raw_headers.append((b"cache-control", b"no-store"))
    return response


def _now(channel: Channel, format: str = "json") -> Response:
    return _fresh(channel.json() if format == "json" else channel.flat(format), format)


async def _play_now(request: Request, channel: Channel, format: str = "json") -> Response:
    return _fresh(await request.app.state.hub.plays.answer(channel, format), format)


async def _change(request: Request, decide: Callable[[Game], Change | None], heard: bool) -> Response:
    hub, game_id = _find(request)
    return _now(await hub.write(game_id, lambda game: decide(existing(game)), heard))


@route(router, "GET", "/games", response=GameList, run="stored")
async def list_games(call: Call[Query], request: Request) -> object:
    """The stored games."""
    return {"games": await request.app.state.hub.listing()}


@route(router, "GET", GAME, query=GameQuery, response=GameNow, twin=flat(FlatRow), run="stored")
async def game_now(call: Call[GameQuery], request: Request) -> Response:
    """A game now: each team's win probability, and the plan or the call before the next play.

    The flat formats give one row, with the same keys in every state of the game.
    """
    hub, game_id = _find(request)
    return _now(await hub.channel(game_id), call.query.format)


@route(router, "PUT", GAME, body=Matchup, examples=MATCHUPS, response=GameNow, run="stored")
async def put_matchup(call: Call[Query], request: Request) -> Response:
    """Start a game, or replace its matchup and keep its scoreboards."""
    (hub, game_id), matchup = _find(request), call.json(Matchup)
    return _now(await hub.write(game_id, lambda game: changes.matching(call.models, game, matchup)))


@route(router, "DELETE", GAME, response=Deleted, run="stored")
async def delete_game(call: Call[Query], request: Request) -> object:
    """Delete a game. This cannot be undone."""
    hub, game_id = _find(request)
    await hub.delete(game_id)
    return {"deleted": game_id}


@route(
    router,
    "POST",
    f"{GAME}/scoreboard",
    body=Scoreboard | Scoreboards,
    body_limit=MAX_SHORT_BODY_BYTES,
    examples=SCOREBOARDS,
    response=GameNow,
    run="stored",
)
async def post_scoreboard(call: Call[Query], request: Request) -> Response:
    """What the scoreboard shows before the next play, or an array of scoreboards in order.

    A field that is left out keeps its value, an earlier `key` corrects that scoreboard, and a repeat changes
    nothing but the game's age. If one cannot happen, none is stored.
    """
    posted: Scoreboard | list[Scoreboard]
    if call.body.removeprefix(UTF8_BOM).lstrip().startswith(b"["):
        posted = await request.app.state.hub.aside(lambda: call.json(Scoreboards))
    else:
        posted = call.json(Scoreboard)
    return await _change(request, lambda game: changes.posting(call.models, game, posted), heard=True)


@route(
    router,
    "POST",
    f"{GAME}/espn",
    body=dict[str, Any],
    body_limit=MAX_FEED_BYTES,
    examples=FEEDS,
    response=GameNow,
    run="stored",
)
async def post_espn(call: Call[Query], request: Request) -> Response:
    """ESPN's summary, play-by-play or scoreboard, as it comes, any number of times.

    A scoreboard's game is found by its two teams.
    """
    hub, game_id = _find(request)
    matchup = (await hub.channel(game_id, latest=True)).stored.game.matchup

    def read() -> list[Scoreboard]:
        from hashmark.live import espn  # Most services never need its schemas in memory.

        check_json_size(call.body)
        return espn.scoreboards(call.body, matchup)

    feed = await hub.aside(read)
    return await _change(request, lambda game: changes.feeding(game, feed), heard=bool(feed))


@route(router, "POST", f"{GAME}/undo", query=UndoQuery, response=GameNow, run="stored")
async def undo(call: Call[UndoQuery], request: Request) -> Response:
    """Take back the last change to the scoreboards or the matchup."""

    def decide(game: Game) -> Change:
        if call.query.revision not in (None, game.revision):
            raise Refusal(409, "revision", f"is now {game.revision}: the game has changed since")
        return changes.undoing(game)

    return await _change(request, decide, heard=True)


@route(
    router,
    "PUT",
    f"{GAME}/graphics",
    body=Graphics,
    examples={"Clear the plan": {"plan": False}},
    response=GameNow,
    run="stored",
)
async def put_graphics(call: Call[Query], request: Request) -> Response:
    """Take graphics to air with true, or clear them with false. The others stay as they are.

    The replay clears itself after the matchup's `replay_seconds`, and each take plays it from the start.
    """
    graphics = call.json(Graphics)
    return await _change(request, lambda game: changes.taking(game, graphics), heard=False)


@route(
    router,
    "POST",
    f"{GAME}/play",
    query=PlayQuery,
    body=PostedPlay,
    body_limit=MAX_SHORT_BODY_BYTES,
    examples={"A made-up play": example("whole_play")},
    response=PlayNow,
    run="stored",
)
async def post_play(call: Call[PlayQuery], request: Request) -> Response:
    """A tracked pass play for the replay graphic, in place of the last.

    What its situation leaves out is taken from the game, as far as that can tell who had the ball.
    """
    hub, game_id = _find(request)
    return await _play_now(request, await hub.plays.post(game_id, call.body, call.query.take))


@route(router, "GET", f"{GAME}/play", query=GameQuery, response=PlayNow, twin=flat(FlatRow), run="stored")
async def play_now(call: Call[GameQuery], request: Request) -> Response:
    """The posted play: its paths up to the throw, and each receiver's numbers there.

    The flat formats give a row for each receiver, the best throw first. With no play, one row is blank.
    """
    hub, game_id = _find(request)
    return await _play_now(request, await hub.channel(game_id), call.query.format)


@route(router, "DELETE", f"{GAME}/play", response=PlayNow, run="stored")
async def delete_play(call: Call[Query], request: Request) -> Response:
    """Remove the posted play, and clear the replay."""
    hub, game_id = _find(request)
    channel = await hub.write(game_id, lambda game: changes.removing_the_play(existing(game)))
    return await _play_now(request, channel)


@route(router, "GET", f"{GAME}/stream", response=None, produces=[EVENT_STREAM], run="stored")
async def game_stream(call: Call[Query], request: Request) -> Response:
    """The game as server-sent events: on connecting, at each change, and on going stale.

    Each has the whole of the game's answer, and its revision for an id. A `heartbeat` event comes every 3
    seconds between them, and a `gone` event if the game is deleted.
    """
    hub, game_id = _find(request)
    return Stream(hub, await hub.channel(game_id, latest=True), request.app.state.settings)


@route(router, "GET", f"{GAME}/review", query=GameQuery, response=Review, twin=flat(FlatRow), run="stored")
async def game_so_far(call: Call[GameQuery], request: Request) -> Response:
    """The game so far: its win probability play by play, its biggest plays, and what each choice cost."""
    (hub, game_id), format = _find(request), call.query.format
    answer = await hub.review(game_id)
    if format != "json":
        answer = await hub.aside(lambda: b"".join(encode([review_rows(orjson.loads(answer))], format)))
    return _fresh(answer, format)
