"""Makes plays of `passes.parquet`, a row a pass, and `flight.parquet`, the players while the ball is up."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from hashmark.errors import InputError
from hashmark.files.tracking.context import PASS_RESULTS
from hashmark.files.tracking.layouts import FRAME_RATE
from hashmark.passing.play import Play, PlaySituation

PASSES, FLIGHT = "passes.parquet", "flight.parquet"
KEY = ["game_id", "play_id"]


def _play(row: dict[str, Any], ids: list[int], flight: np.ndarray) -> Play:
    """`flight` is x + iy, [frame, player], from one frame after the throw."""
    target = ids.index(row["target_nfl_id"])
    # A parabola through the first frames carries each player back to the throw, so that none is seen late.
    start = 3 * flight[0] - 3 * flight[1] + flight[2]
    start[target] = complex(row["rec_x_at_throw"], row["rec_y_at_throw"])
    position = np.vstack([start, flight])
    velocity = np.full_like(position, np.nan)
    velocity[0] = (4 * flight[0] - flight[1] - 3 * start) * FRAME_RATE / 2
    distance_run = np.full(position.shape, np.nan)
    distance_run[0, target] = row["rec_dist_before_throw"]
    ball = np.full((len(position), 2), np.nan)
    ball[-1] = row["ball_land_x"], row["ball_land_y"]
    times = (row["num_frames_input"] - 1 + np.arange(len(position))) / FRAME_RATE
    return Play(
        PlaySituation(*(row[name] for name in PlaySituation._fields)),
        row["play_direction"],
        times,
        tuple(map(str, ids)),
        tuple(row.get("target_name") if column == target else None for column in range(len(ids))),
        tuple("receiver" if column == target else "defender" for column in range(len(ids))),
        position.real,
        position.imag,
        np.abs(velocity),
        (90 - np.angle(velocity, deg=True)) % 360,
        distance_run,
        ball,
        target=str(ids[target]),
        throw_time=times[0],
        arrival_time=times[-1],
        complete=row["pass_result"] == "C",
        ending=PASS_RESULTS[row["pass_result"]],
        game_id=str(row["game_id"]),
        play_id=str(row["play_id"]),
        week=row["week"],
    )


def read_flights(folder: Path) -> Iterator[Play]:
    try:
        flights = (
            pl.read_parquet(folder / FLIGHT)
            .sort("frame_id", "nfl_id")
            .group_by(KEY)
            .agg("x", "y", ids=pl.col("nfl_id").unique().sort())
        )
        for row in pl.read_parquet(folder / PASSES).join(flights, KEY).sort(KEY).iter_rows(named=True):
            flight = np.array(row["x"]) + 1j * np.array(row["y"])
            yield _play(row, row["ids"], flight.reshape(row["num_frames_output"], len(row["ids"])))
    except (pl.exceptions.PolarsError, OSError, KeyError, ValueError, IndexError) as error:
        raise InputError(str(folder), f"{PASSES} and {FLIGHT} cannot be read as passes: {error}") from error
