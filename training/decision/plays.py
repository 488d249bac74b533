"""Loads a folder of nflverse play-by-play, and works out what each play led to."""

from pathlib import Path

import numpy as np
import polars as pl

from hashmark.decision.checks import DEFAULTS
from hashmark.decision.columns import USUAL_WEATHER, Columns
from hashmark.decision.situation import DTYPES
from hashmark.errors import InputError
from hashmark.files import pbp
from hashmark.files.cells import convert
from hashmark.files.tables import read_table
from training.options import pbp_files
from training.progress import track

_TEXT = (
    "desc", "td_team", "field_goal_result", "extra_point_result", "two_point_conv_result",
    "kicker_player_name", "punter_player_name",
)  # fmt: skip
_NUMBERS = (
    "play_id", "result", "yards_gained", "touchdown", "safety", "interception", "fumble_lost",
    "incomplete_pass", "first_down_penalty", "fourth_down_converted", "vegas_wp", "old_game_id",
)  # fmt: skip
_TYPES: dict[str, type] = (
    {name: str if dtype == pl.String else float for name, dtype in pbp.COLUMNS.items()}
    | dict.fromkeys(_TEXT, str)
    | dict.fromkeys(_NUMBERS, float)
)
_OPTIONAL = ("vegas_wp", "old_game_id")  # the peer, which is never fitted to; and the key of tracking
FEWEST_GAMES = 200  # most of a season: with fewer, rare plays such as onside kicks cannot be rated

IS_SNAP = pl.col("down").is_not_null()
IS_RUN_OR_PASS = pl.col("play_type").is_in(["run", "pass"])
IN_REGULATION = pl.col("qtr") <= 4
SCORED_TOUCHDOWN = (pl.col("touchdown") == 1) & pl.col("td_team").eq_missing(pl.col("posteam"))
CONCEDED_TOUCHDOWN = (pl.col("touchdown") == 1) & pl.col("td_team").ne_missing(pl.col("posteam"))
KEPT_THE_BALL = pl.col("next_posteam") == pl.col("posteam")


def _read(path: Path) -> pl.DataFrame:
    table = read_table(path, _TYPES, required=[name for name in _TYPES if name not in _OPTIONAL])
    return convert(table, _TYPES, name=str(path)).select(list(_TYPES))


def _with_columns(plays: pl.DataFrame) -> pl.DataFrame:
    """Adds the fields of `Columns`, by the code that serves requests."""
    outdoors = pl.col("roof") == "outdoors"
    fields = plays.with_columns(
        pl.col(name).fill_null(value) if name in plays.columns else pl.lit(value).alias(name)
        for name, value in DEFAULTS.items()
        if value is not None
    ).with_columns(
        pl.when(outdoors).then(pl.col(name).fill_null(value)) for name, value in USUAL_WEATHER.items()
    )
    rows = fields.select(
        (pl.col(name) if name in fields.columns else pl.lit(None)).cast(dtype).alias(name)
        for name, dtype in DTYPES.items()
    )
    columns = Columns.of(rows)
    return plays.with_columns(
        pl.Series(name, np.broadcast_to(column.ravel(), plays.height), nan_to_null=True)
        for name, column in columns._asdict().items()
    )


def _with_what_followed(plays: pl.DataFrame) -> pl.DataFrame:
    """Adds `next_*`: the next snap of the half, null if there was none."""
    half = ("game_id", (pl.col("qtr") + 1) // 2)
    names = ("posteam", "down", "ydstogo", "yardline", "clock", "own_timeouts", "their_timeouts")
    return plays.with_columns(
        pl.when(IS_SNAP).then(name).backward_fill().shift(-1).over(half).alias(f"next_{name}")
        for name in names
    ).with_columns(
        seconds=pl.col("clock") - pl.col("clock").shift(-1).over(half),
        after_safety=pl.col("safety").shift(1).over(half).fill_null(0) == 1,
    )


def _prepare(rows: pl.DataFrame) -> pl.DataFrame:
    margin = pl.when(pl.col("posteam") == pl.col("home_team")).then("result").otherwise(-pl.col("result"))
    needed = ["play_type", "posteam", "result", "qtr", "quarter_seconds_remaining", "yardline_100"]
    plays = (
        rows.with_columns(pbp.situations(rows))
        .drop_nulls(
            [*needed, "score_differential", "posteam_timeouts_remaining", "defteam_timeouts_remaining"]
        )
        .filter(pl.col("yardline_100").is_between(1, 99))
        .with_columns(
            pl.col("posteam_timeouts_remaining", "defteam_timeouts_remaining").clip(0, 3),
            pl.col("touchdown", "safety", "interception", "fumble_lost", "incomplete_pass").fill_null(0),
            pl.col("desc").fill_null(""),
            ydstogo=pl.min_horizontal("ydstogo", "yardline_100").clip(lower_bound=1),
            won=(margin.sign() + 1) / 2,
        )
    )
    return _with_what_followed(_with_columns(plays))


def load(folder: Path, last_season: int | None = None) -> pl.DataFrame:
    """Every play of every finished game in `folder`, in order."""
    paths = pbp_files(folder)
    if not paths:
        raise InputError("--pbp", f"{folder} holds no parquet or CSV files")
    seasons: list[pl.DataFrame] = []
    seen: dict[str, Path] = {}
    for path in track(paths, "Reading play-by-play"):
        rows = _read(path).filter(pl.col("season") <= (last_season or np.inf))
        for game in rows["game_id"].unique():
            if seen.setdefault(game, path) != path:
                raise InputError("--pbp", f"game {game} is in both {seen[game]} and {path}: keep one of them")
        if rows.height:
            seasons.append(_prepare(rows))
    if len(seen) < FEWEST_GAMES:
        up_to = f" up to {last_season}" if last_season else ""
        raise InputError("--pbp", f"{folder} has {len(seen)} games{up_to}, and training needs {FEWEST_GAMES}")
    return pl.concat(seasons).sort("game_date", "game_id", maintain_order=True)


def columns_of(plays: pl.DataFrame) -> Columns:
    return Columns(
        *(plays[name].cast(float).to_numpy(writable=True)[:, None, None] for name in Columns._fields)
    )


def recency(half_life: float) -> pl.Expr:
    """A weight of 1 for the latest season, halving every `half_life` seasons before it."""
    return 0.5 ** ((pl.col("season").max() - pl.col("season")) / half_life)
