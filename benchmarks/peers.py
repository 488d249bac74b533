"""The speed targets: against sportsdataverse's port of nfl4th, and against an empty route."""

import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import orjson

from benchmarks.client import Connection, get, post
from benchmarks.empty import EMPTY_REQUEST, empty_server
from benchmarks.inputs import Inputs, Json, as_csv, fourth_downs_of
from benchmarks.routes import BATCH, CSV, DECISION, median_seconds
from benchmarks.server import ROOT, serve
from benchmarks.table import Row, faster, slower

Peer = Callable[[list[Json]], float]

PEER_COMMAND: list[str | Path] = [ROOT / ".venv-peer/bin/python", "-P", ROOT / "benchmarks/peer_worker.py"]
ROUNDS = 5
BATCH_ROWS = 500


@contextmanager
def _peer(threads: int) -> Iterator[Peer]:
    env = os.environ | {"OMP_NUM_THREADS": str(threads)}
    with subprocess.Popen(PEER_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as process:

        def seconds(situations: list[Json]) -> float:
            assert process.stdin and process.stdout
            process.stdin.write(orjson.dumps(situations) + b"\n")
            process.stdin.flush()
            return float(process.stdout.readline())

        yield seconds


def _round(inputs: Inputs, ours: Connection, floor: Connection, peer: Peer) -> dict[str, float]:
    """Everything once, so that a slow spell of the machine falls on both sides."""
    batch = inputs.fourth_downs(BATCH_ROWS)
    return {
        "peer": median(peer([inputs.fourth_down()]) for _ in range(5)),
        "one": median_seconds(ours, lambda: post(DECISION, inputs.fourth_down())),
        "peer_batch": peer(batch) / BATCH_ROWS,
        "draws": ours.seconds(post(BATCH, batch)) / BATCH_ROWS,
        "plain": ours.seconds(post(BATCH, inputs.fourth_downs(BATCH_ROWS), uncertainty=False)) / BATCH_ROWS,
        "chart": median_seconds(ours, lambda: get("/fourth-down-chart", **inputs.scoreboard())),
        "frame": median(map(ours.seconds, (post("/ehcp", {"play": frame}) for frame in inputs.live_feed()))),
        "first_frame": median_seconds(ours, lambda: post("/ehcp", {"play": inputs.live_frame()})),
        "empty": median_seconds(floor, lambda: EMPTY_REQUEST),
    }


def measure(data: Path) -> list[Row]:
    inputs = Inputs(data)
    with (
        serve() as server,
        empty_server() as empty,
        _peer(1) as one_thread,
        _peer(os.cpu_count() or 1) as all_threads,
    ):
        peers = (one_thread, all_threads)
        best = min(peers, key=lambda peer: min(peer(inputs.fourth_downs(BATCH_ROWS)) for _ in range(2)))

        def peer(situations: list[Json]) -> float:
            """With whichever number of threads suits it."""
            return best(situations) if len(situations) > 1 else min(each(situations) for each in peers)

        with Connection(server.port) as ours, Connection(empty.port) as floor:
            rounds = [_round(inputs, ours, floor, peer) for _ in range(ROUNDS)]
            season = inputs.season()
            our_season = ours.seconds(post(BATCH, as_csv(season), CSV, format="csv"))
        fourth_downs = fourth_downs_of(season)
        their_season = peer(fourth_downs)
    time = {name: median(each[name] for each in rounds) for name in rounds[0]}
    return [
        faster("One decision with its draws", time["one"], time["peer"], 100, 150),
        faster(f"A play in a batch of {BATCH_ROWS}, with draws", time["draws"], time["peer_batch"], 15, 30),
        faster("The same in the first batch after start-up", rounds[0]["draws"], time["peer_batch"], 15, 30),
        faster("The same without draws", time["plain"], time["peer_batch"], 20, 50),
        faster("A full chart, against four single plays", time["chart"], 4 * time["peer"], 5, 10),
        faster(
            f"A season's file, against its {len(fourth_downs):,} fourth downs", our_season, their_season, 2
        ),
        slower(
            "A live frame of five receivers with its values, against an empty route",
            time["frame"],
            time["empty"],
            25,
            15,
        ),
        slower(
            "The same for a snap's first frame, which values the snap",
            time["first_frame"],
            time["empty"],
            25,
            15,
        ),
    ]
