"""A Sunday's games: how soon a scoreboard reaches every stream, and what a poll costs, on each store."""

import random
import selectors
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from threading import Event

import numpy as np
import psutil

from benchmarks.client import Connection, get, post, put
from benchmarks.empty import EMPTY_REQUEST, empty_server
from benchmarks.inputs import LIVE_MATCHUP, Inputs, as_csv
from benchmarks.postgres import postgres
from benchmarks.routes import BATCH, CSV, median_seconds
from benchmarks.server import Server, serve
from benchmarks.table import Row, duration, slower

GAMES, STREAMS = 16, 200
PLAYED = 150  # scoreboards in each game beforehand
POSTS = 400
PAUSE_SECONDS = 0.02  # on average, between them
REPLAYED = f"/games/{GAMES}"  # one more game, which gets the plays
PLAY_PAUSE_SECONDS = 0.25  # between plays. Sixteen real games have a pass every 10 seconds.
MUST_SECONDS, AIM_SECONDS = 0.1, 0.025
PATIENCE_SECONDS = 30


@contextmanager
def _paused(worker: psutil.Process) -> Iterator[None]:
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


def _connect(server: Server, stack: ExitStack) -> tuple[list[Connection], list[list[Connection]]]:
    """A writer on each worker, and each game's streams, which are split between the workers."""
    workers = [each for each in server.processes() if "spawn_main" in " ".join(each.cmdline())]
    writers: list[Connection] = []
    streams: list[list[Connection]] = [[] for _ in range(GAMES)]
    for other in workers:
        with _paused(other):
            writers.append(stack.enter_context(Connection(server.port)))
            writers[-1].seconds(get("/games"))
            for number in range(STREAMS // len(workers)):
                stream = stack.enter_context(Connection(server.port))
                stream.sendall(get(f"/games/{number % GAMES}/stream"))
                stream.recv(1)
                streams[number % GAMES].append(stream)
    return writers, streams


def _wait_for(streams: Sequence[Connection], revision: int) -> None:
    """Until each has had the whole of that revision's event."""
    marker = b"id: %d\n" % revision
    with selectors.DefaultSelector() as waiting:
        for stream in streams:
            waiting.register(stream, selectors.EVENT_READ, (stream, bytearray()))
        while waiting.get_map():
            if not (ready := waiting.select(PATIENCE_SECONDS)):
                raise TimeoutError(f"revision {revision} did not reach every stream")
            for key, _ in ready:
                stream, received = key.data
                if not (piece := stream.recv(1 << 18)):
                    raise ConnectionError("the server ended a stream")
                received += piece
                if b"\n\n" in received.partition(marker)[2]:
                    waiting.unregister(stream)


def _delays(
    inputs: Inputs, writers: Sequence[Connection], streams: Sequence[Sequence[Connection]]
) -> list[float]:
    """From just before each scoreboard is sent until the last of its game's streams has it."""
    revisions = {int(game["id"]): game["revision"] for game in writers[0].ask(get("/games")).json()["games"]}
    delays = []
    for number in range(POSTS):
        game, writer = number % GAMES, random.choice(writers)
        request = post(f"/games/{game}/scoreboard", inputs.live_scoreboard())
        revisions[game] += 1
        time.sleep(random.uniform(0, 2 * PAUSE_SECONDS))
        start = time.perf_counter()
        writer.sendall(request)
        _wait_for(streams[game], revisions[game])
        delays.append(time.perf_counter() - start)
        writer.seconds(b"")
    return delays


@contextmanager
def _sending(server: Server, requests: Sequence[bytes], pause_seconds: float = 0) -> Iterator[None]:
    """One after another, over and over, until the block ends."""
    done = Event()

    def send() -> None:
        with Connection(server.port) as connection:
            for request in cycle(requests):
                if done.wait(pause_seconds):
                    return
                connection.seconds(request)

    with ThreadPoolExecutor(1) as client:
        sending = client.submit(send)
        try:
            yield
        finally:
            done.set()
        sending.result()


def _delay_row(what: str, delays: Sequence[float]) -> Row:
    p99 = float(np.quantile(delays, 0.99))
    figure = f"{duration(p99)} (median {duration(median(delays))})"
    targets = (
        f"under {duration(MUST_SECONDS)}",
        p99 < MUST_SECONDS,
        duration(AIM_SECONDS),
        p99 < AIM_SECONDS,
    )
    return Row(what, figure, "", "", *targets)


def _store_rows(
    name: str, env: dict[str, str], inputs: Inputs, season: bytes, floor: Connection
) -> Iterator[Row]:
    with serve("--workers", "2", env=env) as server, ExitStack() as stack:
        server.wait_for_log("startup complete", times=2)
        with Connection(server.port) as connection:
            for game in range(GAMES):
                connection.seconds(put(f"/games/{game}", LIVE_MATCHUP))
                played = [inputs.live_scoreboard() for _ in range(PLAYED)]
                connection.seconds(post(f"/games/{game}/scoreboard", played))
        writers, streams = _connect(server, stack)
        yield _delay_row(f"{name}: a scoreboard to every stream, p99", _delays(inputs, writers, streams))
        with _sending(server, [season]):
            yield _delay_row(f"{name}: the same, beside a season file", _delays(inputs, writers, streams))
        writers[0].seconds(put(REPLAYED, LIVE_MATCHUP))
        plays = [post(f"{REPLAYED}/play", {"play": inputs.play()}) for _ in range(GAMES)]
        with _sending(server, plays, PLAY_PAUSE_SECONDS):
            yield _delay_row(f"{name}: the same, beside posted plays", _delays(inputs, writers, streams))
        games = [f"/games/{game}" for game in range(GAMES)]
        for what, paths, format in (
            ("a poll", games, "json"),
            ("a poll", games, "xml"),
            ("a poll of the play", [f"{REPLAYED}/play"], "xml"),
        ):
            polls = [get(path, format=format) for path in paths]
            rounds = [
                (
                    median_seconds(writers[0], partial(random.choice, polls)),
                    median_seconds(floor, lambda: EMPTY_REQUEST),
                )
                for _ in range(5)
            ]
            ours, empty = np.median(rounds, axis=0).tolist()
            yield slower(f"{name}: {what} in {format}, against an empty route", ours, empty, 4, 2)


def measure(data: Path) -> list[Row]:
    inputs = Inputs(data)
    season = post(BATCH, as_csv(inputs.season()), CSV, format="csv")
    with empty_server() as empty, Connection(empty.port) as floor:
        rows = list(_store_rows("SQLite", {}, inputs, season, floor))
        with postgres() as cluster:
            return rows + list(
                _store_rows("PostgreSQL", {"HASHMARK_DATABASE_URL": cluster.url}, inputs, season, floor)
            )
