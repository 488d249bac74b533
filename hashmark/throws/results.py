"""What each throw is worth, in plain values."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hashmark.passing.results import Ehcp

# Throws that win equally often, as all do once a game is decided, are told apart by the yards that they gain.
_A_YARD = 1e-7  # of win probability


class Values(NamedTuple):
    """The offense's win probability after each of `Ehcp`'s rows, and at the snap."""

    win_probability: np.ndarray
    draws: np.ndarray  # [row, draw]
    snap: float
    snap_draws: np.ndarray
    probability_best: np.ndarray  # that he is the most valuable receiver in that frame
    stakes: np.ndarray  # what a catch is worth over a miss

    @property
    def added(self) -> np.ndarray:
        """Percentage points."""
        return 100 * (self.win_probability - self.snap)


@dataclass(frozen=True)
class Throws:
    ehcp: Ehcp
    values: Values | None  # None if the models have no endings, or no game can reach the situation
    situation: dict[str, Any]  # with its defaults
    assumed: list[str]
    warnings: list[str]

    @property
    def best_value(self) -> int | None:
        """The row of the most valuable throw, or None if no row is in support."""
        if not self.values:
            return None
        return self.ehcp.highest(self.values.win_probability + tie_break(self.ehcp))


def tie_break(ehcp: Ehcp) -> np.ndarray:
    return _A_YARD * ehcp.estimate * (ehcp.endings.expected_yards if ehcp.endings else 0)
