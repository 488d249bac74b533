"""Every route and format, small and large, in units of an empty route."""

import gzip
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import polars as pl

from benchmarks.client import Connection, delete, get, post, put
from benchmarks.empty import EMPTY_REQUEST, empty_server
from benchmarks.inputs import LIVE_MATCHUP, MULTIPART, Inputs, as_csv, as_form, as_parquet
from benchmarks.server import serve
from benchmarks.table import Row, duration

Make = Callable[[], bytes]

DECISION = "/fourth-down-decision"
BATCH = f"{DECISION}/batch"
FLAT = ("rows", "csv", "xml")
CSV, PARQUET = "text/csv", "application/vnd.apache.parquet"
OTHER_ADDRESSES = ("/flat", "/file", "/picture")
GAME = "/games/bench"
STREAM = ("/games/{id}/stream", "GET")  # It has no last byte, so benchmarks/live.py times it.
SECONDS_A_CASE = 0.4
MOST_REQUESTS = 400


def median_seconds(connection: Connection, make: Make, budget: float = SECONDS_A_CASE) -> float:
    """Each request is a new one. The first, which may import a library, counts only if it is a long job."""
    times, deadline = [connection.seconds(make())], time.perf_counter() + budget
    if times[0] > 5 * budget:
        return times[0]
    while len(times) < 2 or (len(times) < MOST_REQUESTS and time.perf_counter() < deadline):
        times.append(connection.seconds(make()))
    return median(times[1:])


def _question_cases(path: str, draw: Callable[[], dict]) -> Iterator[tuple[str, Make]]:
    def one(**query: object) -> bytes:
        return get(path, **draw(), **query)

    def many(count: int, **query: object) -> bytes:
        return post(f"{path}/batch", [draw() for _ in range(count)], **query)

    yield "", one
    yield "", lambda: post(path, draw())
    for format in FLAT if path == DECISION else FLAT[:1]:
        yield format, partial(one, format=format)
    yield "10", partial(many, 10)
    yield "1,000", partial(many, 1000)
    if path == DECISION:
        for format in FLAT:
            yield f"1,000, {format}", partial(many, 1000, format=format)
        yield "1,000, with the draws returned", partial(many, 1000, include_draws=True)
        yield "10,000, no uncertainty", partial(many, 10_000, uncertainty=False)


def _file_cases(inputs: Inputs) -> Iterator[tuple[str, Make]]:
    def game() -> bytes:
        season = inputs.season()
        return as_csv(season.filter(pl.col("game_id") == season["game_id"].sample().item()))

    yield "a game's CSV file, csv", lambda: post(BATCH, game(), CSV, format="csv")
    yield "a season's CSV file, csv", lambda: post(BATCH, as_csv(inputs.season()), CSV, format="csv")
    yield "a season's csv.gz file", lambda: post(BATCH, gzip.compress(as_csv(inputs.season()), 1), CSV)
    yield "a season's parquet file", lambda: post(BATCH, as_parquet(inputs.season()), PARQUET)
    yield "a game's CSV file", lambda: post("/game-review", game(), CSV)
    yield "a season's parquet file", lambda: post("/game-review", as_parquet(inputs.season()), PARQUET)
    yield "a season's parquet file", lambda: post("/scout", as_parquet(inputs.season()), PARQUET)
    form = as_form(inputs.data / "tracking" / "2021")
    yield "6 plays", partial(post, "/tracking/plays", form, MULTIPART)


def _chart_cases(inputs: Inputs) -> Iterator[tuple[str, Make]]:
    yield "", lambda: get("/fourth-down-chart", **inputs.scoreboard())
    yield "svg", lambda: get("/fourth-down-chart", **inputs.scoreboard(), format="svg")
    yield "no uncertainty", lambda: post("/fourth-down-chart", inputs.scoreboard(), uncertainty=False)
    yield "one chart", lambda: get("/game-book", **inputs.matchup(), clocks="Q4 5:00", scores=0)
    yield "the whole book", lambda: get("/game-book", **inputs.matchup())


def _passing_cases(inputs: Inputs) -> Iterator[tuple[str, Make]]:
    def ask(path: str, draw: Callable[[], dict], format: str = "json", **fields: object) -> Make:
        return lambda: post(path, {"play": draw(), **fields}, format=format)

    def covariates() -> bytes:
        return post(
            "/completion-probability", {"covariates": {"separation": inputs.snap()["yardline_100"] / 20}}
        )

    yield "covariates", covariates
    for format in ("json", *FLAT):
        note = "" if format == "json" else f", {format}"
        yield f"a whole play{note}", ask("/completion-probability", inputs.play, format)
        yield f"a live frame, the first of its snap{note}", ask("/ehcp", inputs.live_frame, format)
        yield f"a whole play{note}", ask("/ehcp", inputs.play, format)
    yield "a live frame, the first of a snap in the last 30 s", ask("/ehcp", inputs.late_frame)
    yield "a whole play, pooled", ask("/ehcp", inputs.play, imputation="pooled")
    yield "a whole play, at arrival", ask("/ehcp", inputs.play, anchor="arrival")
    yield "a whole play", ask("/ehcp/coverage", inputs.play)


def _game_cases(inputs: Inputs, connection: Connection) -> Iterator[tuple[str, Make]]:
    def after(preparation: Make, make: Make) -> Make:
        def prepared() -> bytes:
            connection.seconds(preparation())
            return make()

        return prepared

    def scoreboard(**fields: object) -> bytes:
        return post(f"{GAME}/scoreboard", inputs.live_scoreboard() | fields)

    def restart() -> bytes:
        connection.ask(delete(GAME))
        return put(GAME, LIVE_MATCHUP)

    def play() -> bytes:
        return post(f"{GAME}/play", {"play": inputs.play()})

    def whole_game() -> bytes:
        return post(f"{GAME}/scoreboard", [inputs.live_scoreboard() for _ in range(180)])

    feed = next((inputs.data / "espn").glob("live_playbyplay_*_SEA_LA_*.json")).read_bytes()
    yield "", restart
    yield "", after(restart, partial(delete, GAME))
    yield "180", after(restart, whole_game)
    connection.seconds(restart())
    connection.seconds(whole_game())
    for format in ("json", *FLAT):
        yield "" if format == "json" else format, partial(get, GAME, format=format)
    yield "after a change", after(partial(scoreboard, key="last"), partial(get, f"{GAME}/review"))
    yield "", partial(get, "/games")
    yield "", after(scoreboard, partial(post, f"{GAME}/undo", b""))
    yield "", scoreboard
    yield "", lambda: put(f"{GAME}/graphics", {"plan": random.random() < 0.5})
    yield "a whole play", play
    for format in ("json", *FLAT):
        yield "" if format == "json" else format, partial(get, f"{GAME}/play", format=format)
    yield "", after(play, partial(delete, f"{GAME}/play"))
    yield "a game's play-by-play", after(restart, partial(post, f"{GAME}/espn", feed))


def _cases(inputs: Inputs, connection: Connection) -> Iterator[tuple[str, Make]]:
    yield from _question_cases(DECISION, inputs.fourth_down)
    yield from _question_cases("/win-probability", inputs.snap)
    yield from _question_cases("/two-point-decision", inputs.scoreboard)
    yield from _question_cases("/series-plan", inputs.snap)
    yield from _question_cases("/penalty-decision", inputs.penalty)
    yield from _question_cases("/clock-decision", inputs.clock)
    yield from _question_cases("/kickoff-decision", inputs.scoreboard)
    yield "", lambda: post("/compare", inputs.challenge())
    yield from _file_cases(inputs)
    yield from _chart_cases(inputs)
    yield from _passing_cases(inputs)
    yield from _game_cases(inputs, connection)
    for path in (
        "/specialists",
        "/models",
        "/health/live",
        "/health/ready",
        "/metrics",
        "/",
        "/overlay",
        "/docs",
    ):
        yield "", partial(get, path)


def measure(data: Path) -> list[Row]:
    times: dict[tuple[str, str, str], tuple[float, float]] = {}
    inputs = Inputs(data)
    with (
        serve() as server,
        empty_server() as empty,
        Connection(server.port) as ours,
        Connection(empty.port) as floor,
    ):
        for note, make in _cases(inputs, ours):
            method, target, _ = make().split(b" ", 2)
            key = target.decode().partition("?")[0].replace(GAME, "/games/{id}"), method.decode(), note
            times[key] = median_seconds(ours, make), median_seconds(floor, lambda: EMPTY_REQUEST, 0.05)
        paths = ours.ask(get("/openapi.json")).json()["paths"]
    # A route's other addresses, for generated clients, run the same code.
    routes = {(p, method.upper()) for p in paths for method in paths[p] if not p.endswith(OTHER_ADDRESSES)}
    if untimed := routes - {key[:2] for key in times} - {STREAM}:
        raise RuntimeError(f"these routes have no benchmark: {untimed}")
    empty_seconds = median(seconds for _, seconds in times.values())
    order = [path for path, _, _ in times]
    return [Row("An empty FastAPI route", duration(empty_seconds), ratio="1")] + [
        Row(f"`{method} {path}` {note}".strip(), duration(seconds), ratio=f"{seconds / empty_seconds:,.1f}")
        for (path, method, note), (seconds, _) in sorted(
            times.items(), key=lambda item: order.index(item[0][0])
        )
    ]
