"""What the passing model answers, in plain values."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hashmark.passing.endings import Endings
from hashmark.passing.play import Play


@dataclass(frozen=True)
class Ehcp:
    """A row for each receiver in each frame, in order of receiver and then of time."""

    player: np.ndarray  # his column in the play
    frame: np.ndarray
    time: np.ndarray
    x: np.ndarray
    y: np.ndarray
    estimate: np.ndarray
    draws: np.ndarray  # [row, posterior draw]
    probability_best: np.ndarray  # that he is the most catchable receiver in that frame
    first_down_probability: np.ndarray
    in_support: np.ndarray
    endings: Endings | None  # None if the model folder has none
    anchor: str
    imputation: str
    warnings: list[str]

    def rows_of(self, player: int) -> np.ndarray:
        return np.flatnonzero(self.player == player)

    @property
    def best(self) -> int | None:
        """The row of the most catchable throw, or None if no row is in support."""
        return self.highest(self.estimate)

    @property
    def best_first_down(self) -> int | None:
        return self.highest(self.first_down_probability)

    def highest(self, values: np.ndarray) -> int | None:
        """Of the rows in support."""
        return int(np.where(self.in_support, values, -np.inf).argmax()) if self.in_support.any() else None


class Split(NamedTuple):
    """The three parts sum to the outcome: 1 for a catch, else 0."""

    route: float  # EHCP at the throw
    throw: float  # completion probability minus EHCP: the throw and the contest
    catch: float | None  # outcome minus completion probability, if the outcome is known


@dataclass(frozen=True)
class Completion:
    estimate: float
    draws: np.ndarray
    covariates: dict[str, float]  # those that were known
    imputed: list[str]  # those that the model uses, and that were averaged over
    in_support: bool
    warnings: list[str]
    ehcp_draws: np.ndarray  # the same, knowing only the throw
    split: Split


@dataclass(frozen=True)
class Coverage:
    receiver: int  # columns in the play
    defender: int
    max_speed: float
    play: Play  # with the defender on the path that was found
    actual: Ehcp  # the receiver's rows, as he was really covered
    covered: Ehcp  # and against that path
    scored: np.ndarray  # the rows whose mean EHCP was minimized
