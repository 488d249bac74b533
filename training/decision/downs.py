"""How each down ended: the kind of result and the yards gained."""

from enum import IntEnum

import polars as pl

from training.decision.plays import (
    CONCEDED_TOUCHDOWN,
    IS_RUN_OR_PASS,
    IS_SNAP,
    KEPT_THE_BALL,
    SCORED_TOUCHDOWN,
)

FROM_A_KICK_FORMATION = pl.col("desc").str.contains("(?i)punt|field goal")


class Kind(IntEnum):
    GAIN = 0  # of any length, a loss or a safety too
    INCOMPLETE = 1
    PENALTY = 2  # a first down by a defensive penalty
    TOUCHDOWN = 3
    TURNOVER = 4
    RETURN_TOUCHDOWN = 5


def results(plays: pl.DataFrame) -> pl.DataFrame:
    """Runs, passes, spikes and penalties other than on kicks, with `kind`, `gain` and `converted`.

    `replayed` marks a snap that a penalty wiped out. Its result is that of the snap that finally ended the
    down, with the penalty's yards included.
    """
    wiped_out = pl.col("play_type") == "no_play"
    first_down = KEPT_THE_BALL & (pl.col("next_down") == 1)
    yards = pl.col("yards_gained").fill_null(0)
    gained = yards >= pl.col("ydstogo")
    awarded = (
        (pl.col("first_down_penalty").fill_null(0) == 1) & (wiped_out | ~gained) & first_down.fill_null(True)
    )
    turnover = (pl.col("interception") == 1) | (pl.col("fumble_lost") == 1)
    kind = (
        pl.when(SCORED_TOUCHDOWN & ~wiped_out).then(Kind.TOUCHDOWN)
        .when(CONCEDED_TOUCHDOWN & ~wiped_out).then(Kind.RETURN_TOUCHDOWN)
        .when(awarded & ~turnover).then(Kind.PENALTY)
        .when(turnover & ~KEPT_THE_BALL.fill_null(False)).then(Kind.TURNOVER)
        .when(pl.col("incomplete_pass") == 1).then(Kind.INCOMPLETE)
        .otherwise(Kind.GAIN)
    )  # fmt: skip
    end = (
        pl.when(pl.col("safety") == 1).then(100)
        .when(pl.col("touchdown") == 1).then(0)
        .when(KEPT_THE_BALL).then("next_yardline")
        .otherwise(pl.coalesce(100 - pl.col("next_yardline"), pl.col("yardline") - yards))
    )  # fmt: skip
    same_down = KEPT_THE_BALL & (pl.col("next_down") == pl.col("down"))
    set_back = pl.col("next_yardline") >= pl.col("yardline")
    replayed = (~awarded & (wiped_out | (same_down & set_back & (pl.col("touchdown") == 0)))).fill_null(False)
    is_kick = pl.col("play_type").is_in(["punt", "field_goal"]) | (wiped_out & FROM_A_KICK_FORMATION)
    went = (IS_RUN_OR_PASS | wiped_out | (pl.col("play_type") == "qb_spike")) & ~is_kick

    def finally_(value: pl.Expr) -> pl.Expr:
        return pl.when(~replayed).then(value).backward_fill().over("game_id")

    return (
        plays.filter(IS_SNAP)
        .with_columns(
            replayed=replayed,
            went=went & finally_(went),
            kind=finally_(kind),
            gain=pl.col("yardline") - finally_(end),
            converted=finally_(kind.is_in([Kind.TOUCHDOWN, Kind.PENALTY]) | ((kind == Kind.GAIN) & gained)),
        )
        .filter("went")
    )
