"""Inputs drawn afresh from the real data, so that no cache can help."""

import io
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import polars as pl

from hashmark.bundled import SHIPPED_MODELS
from hashmark.decision.engine import DecisionEngine
from hashmark.files.pbp import situations
from hashmark.files.tracking import read_plays
from hashmark.passing.play import MAX_FRAMES, MAX_PLAYERS, MAX_RECEIVERS, Play
from hashmark.throws.contract import play_to_json

Json = dict[str, Any]

SEASONS = range(2016, 2025)
SPOT = ("down", "ydstogo", "yardline_100")
LIVE_MATCHUP = {"home_team": "LA", "away_team": "SEA", "opening_kickoff_received_by": "SEA"}
BOUNDARY = "hashmark-benchmark"
MULTIPART = f"multipart/form-data; boundary={BOUNDARY}"


def as_csv(table: pl.DataFrame) -> bytes:
    return table.write_csv().encode()


def as_parquet(table: pl.DataFrame) -> bytes:
    table.write_parquet(file := io.BytesIO())
    return file.getvalue()


def as_form(folder: Path) -> bytes:
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="files"; filename="%s"\r\n\r\n'
    parts = [(head % file.name).encode() + file.read_bytes() + b"\r\n" for file in folder.iterdir()]
    return b"".join(parts) + f"--{BOUNDARY}--\r\n".encode()


def _snaps_of(season: pl.DataFrame) -> pl.DataFrame:
    """Its plays from scrimmage in regulation, in our fields."""
    return (
        situations(season)
        .drop("kick_date")
        .filter(pl.col("qtr") <= 4, pl.col("quarter_seconds_remaining") > 0)
        .filter(pl.col("down").is_not_null(), pl.col("ydstogo").is_between(1, pl.col("yardline_100")))
        .drop_nulls(["score_differential", "posteam_timeouts_remaining", "defteam_timeouts_remaining"])
        .cast(dict.fromkeys([*SPOT, "qtr", "score_differential", "season"], pl.Int64))
    )


def fourth_downs_of(season: pl.DataFrame) -> list[Json]:
    return _snaps_of(season).filter(down=4).to_dicts()


def _shuffled(table: pl.DataFrame) -> Iterator[Json]:
    while True:
        for row in table.sample(fraction=1, shuffle=True).iter_rows(named=True):
            yield {name: value for name, value in row.items() if value is not None}


class Inputs:
    def __init__(self, data: Path) -> None:
        self.data = data
        self._seasons = cycle(random.sample(SEASONS, len(SEASONS)))
        snaps = pl.concat(_snaps_of(self.season()) for _ in SEASONS)
        rated = pl.DataFrame(DecisionEngine.load(SHIPPED_MODELS).specialists())
        for role in ("kicker", "punter"):  # A stand-in with no rating would be refused.
            known = pl.col(role).is_in(rated.filter(role=role)["id"].to_list())
            snaps = snaps.with_columns(pl.when(known).then(pl.col(role)))
        self._snaps = _shuffled(snaps)
        self._fourth_downs = _shuffled(snaps.filter(down=4))
        self._late_snaps = _shuffled(
            snaps.filter(pl.col("qtr") % 2 == 0, pl.col("quarter_seconds_remaining") < 120)
        )

    def season(self) -> pl.DataFrame:
        return pl.read_parquet(self.data / "pbp" / f"play_by_play_{next(self._seasons)}.parquet")

    def snap(self) -> Json:
        return next(self._snaps)

    def fourth_down(self) -> Json:
        return next(self._fourth_downs)

    def fourth_downs(self, count: int) -> list[Json]:
        return list(islice(self._fourth_downs, count))

    def scoreboard(self) -> Json:
        return {name: value for name, value in self.snap().items() if name not in SPOT}

    def penalty(self) -> Json:
        snap = self.snap()
        foul = {"foul_on": random.choice(["posteam", "defteam"]), "penalty_yards": random.choice([5, 10, 15])}
        return snap | foul | {"yards_gained": random.randint(-5, min(snap["yardline_100"], 15))}

    def clock(self, running: bool = True) -> Json:
        """From the last two minutes of a half, where the question is asked, and costs most."""
        return next(self._late_snaps) | {"clock_running": running}

    def late_down_clock(self) -> Json:
        return next(fields for fields in iter(self.clock, None) if fields["down"] >= 3)

    def challenge(self) -> Json:
        snap = self.snap()
        outcomes = [{"probability": 0.5, "possession": "us", "situation": snap | {"down": d}} for d in (1, 3)]
        return {"options": {"Challenge": outcomes, "Play on": [outcomes[1] | {"probability": 1}]}}

    def live_scoreboard(self) -> Json:
        """A snap of `LIVE_MATCHUP`, with a key of its own."""
        snap = self.snap()
        spot, lead = snap["yardline_100"], snap["score_differential"]
        return {
            "qtr": snap["qtr"],
            "clock": snap["quarter_seconds_remaining"],
            "home_score": 10 + max(lead, 0),
            "away_score": 10 + max(-lead, 0),
            "possession": "LA",
            "down": snap["down"],
            "distance": snap["ydstogo"],
            "ball_on": f"LA {100 - spot}" if spot > 50 else f"SEA {spot}",
            "key": uuid4().hex,
        }

    def matchup(self) -> Json:
        names = ("season", "posteam_favored_by", "total_line", "roof", "temp", "wind", "kicker", "punter")
        return {name: value for name, value in self.snap().items() if name in names}

    @cached_property
    def _plays(self) -> list[Play]:
        """The real plays that have five receivers, and a target and an arrival."""
        tracking = self.data / "tracking"
        sources = [[tracking / "2026/input_87_plays.parquet", self.data / "passes"], [tracking / "2019"]]
        plays = (play for paths in sources for play in read_plays(paths))
        return [p for p in plays if p.roles.count("receiver") == 5 and p.target and p.arrival_time]

    def play(self) -> Json:
        """A real play, moved a little across the field so that no two are the same."""
        play, shift = random.choice(self._plays), random.uniform(-0.5, 0.5)
        steps = np.hypot(*(np.diff(axis, axis=0, prepend=axis[:1]) for axis in (play.x, play.y)))
        moved = replace(
            play,
            y=(play.y + shift).round(2),
            ball=play.ball + np.array([0, shift]),
            distance_run=np.nancumsum(steps, axis=0).round(2),
        )
        return play_to_json(moved)

    def live_feed(self) -> list[Json]:
        """A play's frames from the snap to the throw, each alone, at a clock that no other play has."""
        play = self.play()
        clock = max(play["situation"]["quarter_seconds_remaining"] - random.random(), 0)
        snap = {
            "situation": play["situation"] | {"quarter_seconds_remaining": clock},
            "play_direction": play["play_direction"],
        }
        return [snap | {"frames": [frame]} for frame in play["frames"] if frame["time"] <= play["throw_time"]]

    def live_frame(self) -> Json:
        """The frame at the throw."""
        return self.live_feed()[-1]

    def late_frame(self) -> Json:
        """The same, with the game to be won."""
        frame, late = self.live_frame(), {"qtr": 4, "quarter_seconds_remaining": random.uniform(0, 30)}
        return frame | {
            "situation": frame["situation"] | late | {"score_differential": random.randint(-8, 0)}
        }

    def long_play(self, frames: int = MAX_FRAMES, players: int = MAX_PLAYERS) -> Json:
        """Longer and fuller than any real play: copies of a real frame's players, drifting down the field."""
        play = self.live_frame()
        real = play["frames"][0]["players"]
        receivers, defenders = ([p for p in real if p["role"] == role] for role in ("receiver", "defender"))
        roster = [
            *islice(cycle(receivers), MAX_RECEIVERS),
            *islice(cycle(defenders), players - MAX_RECEIVERS),
        ]

        def frame(number: int) -> Json:
            drift = [
                {"id": str(i), "x": p["x"] + number / 100, "y": p["y"] + i / 10} for i, p in enumerate(roster)
            ]
            return {"time": 1 + number / 100, "players": [p | d for p, d in zip(roster, drift, strict=True)]}

        return play | {"frames": [frame(number) for number in range(frames)]}
