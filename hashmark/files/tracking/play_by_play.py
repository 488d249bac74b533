"""Gives tracked plays the rest of their situations, from nflverse play-by-play."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum
from pathlib import Path

import polars as pl

from hashmark.decision.questions import WIN_PROBABILITY
from hashmark.errors import InputError
from hashmark.files import pbp
from hashmark.files.cells import PROBLEM, convert_rows
from hashmark.files.situations import TYPES, play_situations
from hashmark.files.tables import read_table
from hashmark.passing.play import Play, PlaySituation
from hashmark.throws.situation import SituationBody
from hashmark.validation import validate

IDS = {"old_game_id": int, "play_id": int}
SPOT_ERROR = 1  # yards, by which two records of one snap may round its spot differently

_FIELDS = [name for name in SituationBody.model_fields if name != "next"]


class Miss(Enum):
    """Why a play was not joined."""

    ABSENT = "not in it"
    DIFFERENT = "with another quarter, down or spot there"
    UNREADABLE = "with a bad cell there"


class PlayByPlay:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._snaps = pl.concat(map(_snaps, paths), how="vertical_relaxed")
        self._rows: dict[tuple[str | None, ...], int] = {}
        for row, ids in enumerate(self._snaps.select(pl.col(*IDS).cast(pl.String)).iter_rows()):
            self._rows.setdefault(ids, row)

    def join(self, play: Play) -> Play | Miss:
        """The play with what it lacks of its row. Whatever it already says stands."""
        if (place := self._rows.get((play.game_id, play.play_id))) is None:
            return Miss.ABSENT
        row = self._snaps.row(place, named=True)
        if row[PROBLEM]:
            return Miss.UNREADABLE
        try:
            theirs = validate(SituationBody, {name: row[name] for name in _FIELDS})
        except InputError:
            return Miss.UNREADABLE
        if not _same_snap(play.situation, theirs.snap()):
            return Miss.DIFFERENT
        return replace(play, game={**theirs.game(), **play.game})


def _snaps(path: Path) -> pl.DataFrame:
    if not path.is_file():
        raise InputError(str(path), "is not a file")
    table = read_table(path, TYPES, required=[*IDS, *pbp.REQUIRED], name=str(path))
    ids = convert_rows(table.select(*IDS), IDS).select(*IDS)
    fields = play_situations(table, WIN_PROBABILITY).fields
    return fields.select(*_FIELDS, PROBLEM, *ids).filter(fields["next"] == "snap").drop_nulls([*IDS])


def _same_snap(ours: PlaySituation, theirs: PlaySituation) -> bool:
    """Ids alone can mislead: a game that was moved may have another's id."""
    near = abs(ours.yardline_100 - theirs.yardline_100) <= SPOT_ERROR
    return near and (ours.qtr, ours.down) == (theirs.qtr, theirs.down)
