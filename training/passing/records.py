"""What the play-by-play records of each pass, and tracking does not."""

from pathlib import Path

import polars as pl

from hashmark.files.cells import convert
from hashmark.files.tables import read_table
from hashmark.files.tracking.description import REVERSED
from training.options import pbp_files

_TEXT = ("desc", "play_type", "passer_player_id", "passer_player_name", "receiver_player_id")
_NUMBERS = (
    "old_game_id", "play_id", "season", "qtr", "quarter_seconds_remaining", "down", "ydstogo", "yardline_100",
    "score_differential", "air_yards", "yards_after_catch", "complete_pass", "interception", "return_yards",
    "touchback", "return_touchdown", "fumble",
)  # fmt: skip
_TYPES: dict[str, type] = dict.fromkeys(_TEXT, str) | dict.fromkeys(_NUMBERS, float)
KEY = ["game", "play"]


def read_records(pbp: Path | None) -> pl.DataFrame:
    """A row for each charted pass in whatever play-by-play is in the folder, keyed as a `Play` is."""
    tables = [
        convert(read_table(path, _TYPES, name=path.name), _TYPES, name=path.name).select(*_TYPES)
        for path in (pbp_files(pbp) if pbp else ())
    ]
    account = pl.col("desc").str.split(REVERSED).list.last()
    return (
        pl.concat([pl.DataFrame(schema=_TYPES), *tables])
        .filter(pl.col("air_yards").is_not_null(), pl.col("play_type").ne_missing("no_play"))
        .with_columns(
            game=pl.col("old_game_id").cast(int).cast(str),
            play=pl.col("play_id").cast(int).cast(str),
            gained=pl.col("air_yards") + pl.col("yards_after_catch"),
            out_of_bounds=account.str.contains(r"\b(pushed|ran) ob\b"),
        )
        .drop("desc")
    )
