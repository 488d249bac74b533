"""Turns tracked plays into a table of thrown passes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from hashmark.errors import InputError
from hashmark.files.tracking import Skipped, read_plays
from hashmark.passing.catalog import Table
from hashmark.passing.covariates import of_pass
from hashmark.passing.play import Play
from training.passing.flights import FLIGHT, PASSES, read_flights
from training.passing.records import KEY, read_records
from training.progress import track

_FACTS = {
    "game": pl.String, "play": pl.String, "week": pl.Float64, "receiver": pl.String, "passer": pl.String,
    "complete": pl.Boolean, "own_gain": pl.Float64, "own_interception": pl.Boolean,
}  # fmt: skip


class Passes(NamedTuple):
    """`facts` has a row for each of the table's, with null for what is not known:

    game, play, week, complete
    receiver, passer          their names; and receiver_player_id and passer_player_id, the play-by-play's
    gained                    yards on a catch, with those after it
    out_of_bounds             whether the play ended there
    intercepted
    """

    table: Table
    facts: pl.DataFrame
    left_out: dict[str, int]  # plays, by reason

    @property
    def complete(self) -> np.ndarray:
        return self.facts["complete"].to_numpy()

    def numbers(self, fact: str) -> np.ndarray:
        """With NaN for what is not known."""
        return self.facts[fact].cast(float).to_numpy()

    def rows(self, mask: np.ndarray) -> "Passes":
        return Passes(self.table.rows(mask), self.facts.filter(mask), self.left_out)


def plays_in(source: Path, skipped: list[Skipped] | None = None) -> Iterator[Play]:
    if (source / PASSES).exists() and (source / FLIGHT).exists():
        return read_flights(source)
    return read_plays([source], skipped)


def _facts(play: Play, table: Table) -> tuple[object, ...]:
    """In the order of `_FACTS`."""
    receiver = play.names[play.ids.index(str(play.target))]
    passer = next((play.names[column] for column in play.having("passer")), None)
    gain = None if play.yards_after_catch is None else table["ball_depth"][0] + play.yards_after_catch
    # A play that says only `"complete": false` does not say that the ball fell to the ground.
    intercepted = play.ending == "intercepted" or (False if play.description else None)
    return play.game_id, play.play_id, play.week, receiver, passer, play.complete, gain, intercepted


def _with_records(facts: pl.DataFrame, records: pl.DataFrame) -> pl.DataFrame:
    recorded = records.unique(KEY, keep="first", maintain_order=True)
    return facts.join(recorded, KEY, "left", maintain_order="left").select(
        *("game", "play", "week", "complete", "receiver", "receiver_player_id", "passer_player_id"),
        "out_of_bounds",
        passer=pl.coalesce("passer", "passer_player_name"),
        gained=pl.when("complete").then(pl.coalesce("gained", "own_gain")),
        intercepted=~pl.col("complete") & pl.coalesce(pl.col("interception") == 1, "own_interception"),
    )


def passes_of(plays: Iterable[Play], records: pl.DataFrame, each: Callable[[Play], object] = id) -> Passes:
    """The plays that show a whole pass: its target, throw, arrival and outcome. `each` is shown them."""
    rows, facts = [], []
    left_out: Counter[str] = Counter()
    for play in track(plays, "Measuring passes"):
        if play.complete is None or play.arrival_time is None or play.target is None:
            left_out["no target, arrival or outcome"] += 1
            continue
        try:
            table = of_pass(play)
        except InputError as error:
            left_out[f"bad {error.field.partition('[')[0]}"] += 1
            continue
        if np.isnan(table["arrival_ball_receiver_distance"][0]):
            left_out["no ball or target at the arrival"] += 1
            continue
        each(play)
        rows.append(table.values)
        facts.append(_facts(play, table))
    if not rows:
        raise InputError("passes", "hold no pass with a target, a ball's flight and an outcome (`complete`)")
    known = _with_records(pl.DataFrame(facts, _FACTS, orient="row"), records)
    return Passes(Table(np.vstack(rows)), known, dict(left_out))


def read_passes(source: Path, pbp: Path) -> Passes:
    skipped: list[Skipped] = []
    passes = passes_of(plays_in(source, skipped), read_records(pbp))
    return passes._replace(left_out=passes.left_out | ({"unreadable": len(skipped)} if skipped else {}))


def through_week(passes: Passes, last_week: int | None) -> Passes:
    if last_week is None:
        return passes
    if passes.facts["week"].has_nulls():
        raise InputError("last_week", "needs every play to have its `week`")
    return passes.rows(passes.numbers("week") <= last_week)
