"""Time and memory at ten times the size."""

from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from benchmarks.client import Connection, post
from benchmarks.inputs import Inputs, as_csv
from benchmarks.routes import BATCH, CSV, median_seconds
from benchmarks.server import Server, serve
from benchmarks.table import Row, duration

TARGET = 12.5  # ten times, and a quarter more for noise
MEMORY_NOISE_MB = 16  # A smaller rise may be met from memory that the process already holds.


def _rows(server: Server, what: str, size: int, make: Callable[[int], bytes]) -> Iterator[Row]:
    def cost(connection: Connection, size: int) -> tuple[float, float]:
        server.reset_peaks()
        before = server.peak_megabytes()
        seconds = median_seconds(connection, lambda: make(size))
        return seconds, max(server.peak_megabytes() - before, MEMORY_NOISE_MB)

    with Connection(server.port) as connection:
        connection.seconds(make(size // 10))  # imports what it needs
        usual, large = cost(connection, size), cost(connection, 10 * size)
    shown = (("time", duration), ("added memory", lambda megabytes: f"{megabytes:.0f} MB"))
    for (name, text), one, ten in zip(shown, usual, large, strict=True):
        title, against = f"{what % f'{10 * size:,}'}: {name}", f"{text(one)} at {size:,}"
        yield Row(title, text(ten), against, f"{ten / one:.1f}x", f"under {TARGET}x", ten / one < TARGET)


def measure(data: Path) -> list[Row]:
    inputs = Inputs(data)

    def file(rows: int) -> bytes:
        seasons = pl.concat(inputs.season() for _ in range(3))
        return post(BATCH, as_csv(seasons.head(rows)), CSV, format="csv")

    cases: list[tuple[str, int, Callable[[int], bytes]]] = [
        ("A batch of %s", 1000, lambda rows: post(BATCH, inputs.fourth_downs(rows))),
        ("A file of %s rows", 10_000, file),
        ("A play of %s frames", 60, lambda frames: post("/ehcp", {"play": inputs.long_play(frames, 22)})),
    ]
    rows: list[Row] = []
    for case in cases:
        with serve() as server:  # a new one, which holds no memory from an earlier case
            rows += _rows(server, *case)
    return rows
