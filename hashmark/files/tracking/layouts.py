"""What each edition calls its columns, and what a file holds, told from its header and not its name.

The table reader ignores letter case and punctuation, so `frame_id` is also `frameId` and `frame.id`.
"""

from collections.abc import Iterator, Mapping
from enum import Enum, auto

import polars as pl

from hashmark.errors import InputError
from hashmark.files.cells import PROBLEM, ROW, convert_rows
from hashmark.files.tables import read_batches
from hashmark.files.tracking.files import File

Columns = Mapping[str, tuple[type, list[str]]]  # our name: its type, and the other names that it goes by
Key = tuple[int, int]  # game_id, play_id

FRAME_RATE = 10  # frames a second, in every edition

KEYS: Columns = {"game_id": (int, []), "play_id": (int, [])}
POSITIONS: Columns = {**KEYS, "nfl_id": (int, []), "frame_id": (int, []), "x": (float, []), "y": (float, [])}
PLAYERS: Columns = {
    "nfl_id": (int, []),
    "name": (str, ["displayName", "player_name"]),
    "first_name": (str, []),
    "last_name": (str, []),
    "position": (str, ["officialPosition", "PositionAbbr"]),
}
MOTION: Columns = {
    **POSITIONS,
    "name": PLAYERS["name"],
    "s": (float, []),
    "dir": (float, []),
    "play_direction": (str, []),
}
TAGGED: Columns = {
    **MOTION,
    "team": (str, ["club"]),
    "event": (str, []),
    "position": (str, []),
    "jersey_number": (int, []),
    "route": (str, []),
}
BEFORE_THROW: Columns = {
    **MOTION,
    "player_role": (str, []),
    "num_frames_output": (int, []),
    "ball_land_x": (float, []),
    "ball_land_y": (float, []),
}
GAMES: Columns = {
    "game_id": (int, []),
    "week": (int, []),
    "season": (str, []),  # as text, since one that cannot be read is passed over
    "season_type": (str, ["game_type"]),
    "home_team_abbr": (str, []),
    "visitor_team_abbr": (str, []),
}
PLAYS: Columns = {
    **GAMES,
    **KEYS,
    "quarter": (int, ["qtr"]),
    "game_clock": (str, []),
    "quarter_seconds_remaining": (float, []),
    "down": (int, []),
    "yards_to_go": (int, ["ydstogo"]),
    "possession_team": (str, ["posteam"]),
    "yardline_side": (str, []),
    "yardline_number": (int, []),
    "yard_line": (str, []),
    "yardline_100": (int, []),
    "pre_snap_home_score": (int, ["HomeScoreBeforePlay"]),
    "pre_snap_visitor_score": (int, ["VisitorScoreBeforePlay"]),
    "score_differential": (int, []),
    "play_description": (str, []),
    "pass_result": (str, []),
    "play_nullified_by_penalty": (bool, []),
    "yards_after_catch": (float, []),
    "target_nfl_id": (int, []),
}
PLAYER_PLAYS: Columns = {
    **KEYS,
    "nfl_id": (int, []),
    "was_targetted_receiver": (bool, []),  # sic
    "was_running_route": (bool, []),  # 2025
    "pff_role": (str, []),  # 2023
}


class Layout(Enum):
    TAGGED = auto()  # 2019-2025: players and ball through the whole play, with event tags
    BEFORE_THROW = auto()  # 2026 input: players up to the throw
    AFTER_THROW = auto()  # 2026 output: a few players while the ball is in the air
    PLAYER_PLAYS = auto()
    PLAYS = auto()
    GAMES = auto()
    PLAYERS = auto()


def layout_of(file: File) -> Layout | None:
    """None for a table of something else. A tracking file that lacks a column is an error."""
    known = {**TAGGED, **BEFORE_THROW, **PLAYS, **PLAYERS, **PLAYER_PLAYS}
    header = next(_cells(file, known)).columns
    has = {ours for ours, (_, others) in known.items() if {ours, *others} & set(header)}
    if has & {"frame_id", "x", "y"}:
        layout, needs = Layout.AFTER_THROW, [*POSITIONS]
        if has & {"player_role", "ball_land_x"}:
            layout, needs = Layout.BEFORE_THROW, [*POSITIONS, "player_role", "play_direction"]
        elif has & {"team", "event"}:
            layout, needs = Layout.TAGGED, [*POSITIONS, "team", "event"]
        if absent := [column for column in needs if column not in has]:
            raise InputError(file.name, f"is tracking with no column named {', '.join(absent)}")
        return layout
    if has >= set(KEYS):
        return Layout.PLAYER_PLAYS if "nfl_id" in has else Layout.PLAYS
    if has >= {"game_id", "home_team_abbr"}:
        return Layout.GAMES
    return Layout.PLAYERS if "nfl_id" in has else None


def typed_batches(
    file: File, columns: Columns, required: list[str], plays: pl.DataFrame | None = None
) -> Iterator[pl.DataFrame]:
    """The file under our names and types, with `ROW` and `PROBLEM`. An absent column is null.

    With `plays`, only their rows are converted and kept.
    """
    types = {ours: kind for ours, (kind, _) in columns.items()}
    for batch in _cells(file, columns):
        theirs = {ours: [c for c in (ours, *others) if c in batch] for ours, (_, others) in columns.items()}
        place = pl.selectors.by_name(ROW, PROBLEM, require_all=False)
        batch = batch.select(place, **{ours: names[0] for ours, names in theirs.items() if names})
        if plays is not None:
            keys = list(KEYS)
            batch = convert_rows(batch, dict.fromkeys(keys, int)).join(
                plays, on=keys, how="semi", maintain_order="left"
            )
        yield convert_rows(batch, types, required).select(ROW, PROBLEM, *columns)


def _cells(file: File, columns: Columns) -> Iterator[pl.DataFrame]:
    names = [name for ours, (_, others) in columns.items() for name in (ours, *others)]
    return read_batches(file.source, names, limits=file.limits, name=file.name)
