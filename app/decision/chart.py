"""The call at every yard line and distance, for one score and clock."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from app.decision.results import Choice, confidence
from app.decision.situation import Situation
from app.errors import InputError

if TYPE_CHECKING:
    from app.decision.engine import DecisionEngine

YARD_LINES = 99
GO = 0  # The index of going for it among a Choice's options.
NO_CALL = -1
ANY_FOURTH_DOWN = {"down": 4, "ydstogo": 1, "yardline_100": 50}  # Makes a situation of a score and clock.


def confidences(choice: Choice) -> list[str | None]:
    """How sure each call is. None without uncertainty."""
    if choice.agreement is None:
        return [None] * len(choice.recommendation)
    return [confidence(agreement) for agreement in choice.agreement.tolist()]


@dataclass(frozen=True)
class Chart:
    """Grids are indexed [yardline_100 - 1, ydstogo - 1]. `choice` has a row for each `legal` cell."""

    situation: Situation
    legal: np.ndarray
    choice: Choice

    @property
    def max_ydstogo(self) -> int:
        return self.legal.shape[1]

    @cached_property
    def calls(self) -> np.ndarray:
        """The index of each cell's call among the options, or NO_CALL past the goal line."""
        calls = np.full(self.legal.shape, NO_CALL)
        calls[self.legal] = self.choice.recommendation
        return calls

    @cached_property
    def confidence(self) -> np.ndarray:
        grid = np.full(self.legal.shape, None)
        grid[self.legal] = confidences(self.choice)
        return grid

    @cached_property
    def go_up_to(self) -> np.ndarray:
        """At each yard line, the longest distance that is a "go" along with every shorter one, or 0."""
        return np.cumprod(self.calls == GO, axis=1).sum(axis=1)


def fourth_down_chart(
    engine: "DecisionEngine", situation: Situation, max_ydstogo: int, uncertainty: bool = True
) -> Chart:
    """The chart for `situation`, whose own spot and distance are not used."""
    for name in ("conversion_probability", "field_goal_probability"):
        if getattr(situation, name) is not None:
            raise InputError(name, "cannot hold at every distance: leave it out of a chart")
    legal = np.tri(YARD_LINES, max_ydstogo, dtype=bool)
    cells = [
        situation._replace(yardline_100=yardline, ydstogo=distance)
        for yardline, distance in (np.argwhere(legal) + 1).tolist()
    ]
    return Chart(situation, legal, engine.fourth_down(cells, uncertainty))
