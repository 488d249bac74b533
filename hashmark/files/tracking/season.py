"""A tracked game's season, and whether it is a playoff game, which decide the rules of its plays."""

from calendar import MONDAY
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from hashmark.files.plays import EIGHTEEN_WEEKS_FROM, SEASON_TYPES

SEASONS = range(2002, 2101)  # since 2002, each has opened in the week of Labor Day and kept to its calendar
OFFSEASON_MONTH = 5  # a game earlier in the year belongs to the season before
LAST_GAME_TO_PLAYOFFS = timedelta(days=3)  # from the last week's Monday; wild cards start that Saturday


def season_of(game_id: int, facts: Mapping[str, Any]) -> dict[str, Any]:
    """`season` and `season_type`, as far as the files' columns, or else the date in the id, tell them."""
    day = _day(game_id)
    stated = facts.get("season", "").removesuffix(".0")
    season = next((year for year in SEASONS if str(year) == stated), None)
    if season is None and day:
        season = day.year - (day.month < OFFSEASON_MONTH)
    season_type = SEASON_TYPES.get(facts.get("season_type", "").upper())
    if season is None or season not in SEASONS:
        return {"season_type": season_type} if season_type else {}
    weeks = 17 + (season >= EIGHTEEN_WEEKS_FROM)
    # The date comes before the week, since some feeds number the playoffs from 1.
    if not season_type and day:
        season_type = (
            "POST" if day > _labor_day(season) + timedelta(weeks=weeks) + LAST_GAME_TO_PLAYOFFS else "REG"
        )
    if not season_type and "week" in facts:
        season_type = "POST" if facts["week"] > weeks else "REG"
    return {"season": season} | ({"season_type": season_type} if season_type else {})


def _day(game_id: int) -> date | None:
    """The league's ids are the day and two digits, as in 2024010713."""
    with suppress(ValueError, OverflowError):
        day = date(game_id // 10**6, game_id // 10**4 % 100, game_id // 100 % 100)
        return day if day.year in SEASONS else None
    return None


def _labor_day(year: int) -> date:
    first = date(year, 9, 1)
    return first + timedelta(days=(MONDAY - first.weekday()) % 7)
