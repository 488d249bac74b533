"""A play's situation: the six fields that passing reads, and the rest of a decision's."""

from typing import Any, Literal

from pydantic import Field

from hashmark.decision.schemas import NextPlay, Timeouts
from hashmark.passing.play import PlaySituation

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
        None, ge=1, le=3, description="Default: 2 if the offense is behind, else 1 or 3 by the clock."
    )
    next: Literal["snap"] = "snap"

    def snap(self) -> PlaySituation:
        return PlaySituation(*(getattr(self, name) for name in PlaySituation._fields))

    def game(self) -> dict[str, Any]:
        """The other fields that were given."""
        given = self.model_fields_set.difference(PlaySituation._fields)
        return self.model_dump(mode="json", include=given) if given else {}
