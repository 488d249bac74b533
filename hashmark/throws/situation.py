"""A play's situation: the six fields that passing reads, and the rest of a decision's."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from hashmark.decision.schemas import NextPlay, Timeouts
from hashmark.decision.seasons import LATEST_SEASON, overtime_seconds, overtime_timeouts
from hashmark.decision.state import TIMEOUTS
from hashmark.passing.play import PlaySituation

USUAL_POSSESSION = 180  # seconds; a level overtime that is older than this is taken to be sudden death
_TIMEOUTS = "Default: 3, or 2 in regular-season overtime."


class SituationBody(NextPlay):
    """The snap. Whatever else `/win-probability` takes may be added, and changes only the throws' values."""

    qtr: int = Field(ge=1, le=10, description="5 and up is overtime")
    quarter_seconds_remaining: float = Field(ge=0, le=900)
    down: int = Field(ge=1, le=4)
    ydstogo: int = Field(ge=1, le=99)
    yardline_100: int = Field(ge=1, le=99, description="Yards to the opponent's goal")
    score_differential: int = Field(ge=-99, le=99, description="Offense minus defense")
    posteam_timeouts_remaining: Timeouts | None = Field(None, description=_TIMEOUTS)  # type: ignore[assignment]
    defteam_timeouts_remaining: Timeouts | None = Field(None, description=_TIMEOUTS)  # type: ignore[assignment]
    receive_2h_ko: bool | None = Field(
        None, description="True if the offense receives the second-half kickoff. Default: false."
    )
    ot_possession: int | None = Field(
        None, ge=1, le=3, description="Default: 2 if behind; else 1 in the first three minutes, then 3."
    )
    next: Literal["snap"] = "snap"

    def snap(self) -> PlaySituation:
        return PlaySituation(*(getattr(self, name) for name in PlaySituation._fields))

    def game(self) -> dict[str, Any]:
        """The other fields that were given."""
        given = self.model_fields_set.difference(PlaySituation._fields)
        return self.model_dump(mode="json", include=given) if given else {}


def assumptions(given: Mapping[str, Any]) -> dict[str, Any]:
    """Defaults for the missing fields that a decision needs, or that can change it much."""
    qtr, seconds = given["qtr"], given["quarter_seconds_remaining"]
    season = given.get("season", LATEST_SEASON)
    timeouts, usual = TIMEOUTS, dict[str, Any]()
    if qtr <= 2:
        usual["receive_2h_ko"] = False
    elif qtr > 4:
        usual["season_type"] = "POST" if qtr > 5 or seconds > overtime_seconds(season, False) else "REG"
        playoffs = given.get("season_type", usual["season_type"]) == "POST"
        opening = qtr == 5 and overtime_seconds(season, playoffs) - seconds < USUAL_POSSESSION
        usual["ot_possession"] = 2 if given["score_differential"] < 0 else 1 if opening else 3
        timeouts = overtime_timeouts(playoffs)
    usual = {f"{side}_timeouts_remaining": timeouts for side in ("posteam", "defteam")} | usual
    usual |= {"season": season, "posteam_favored_by": 0.0}
    return {name: value for name, value in usual.items() if name not in given}
