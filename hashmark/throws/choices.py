"""The win probability that a passer's choices left on the field, in percentage points.

    left[n] = V[best, n] - V[target, n]

V is a throw's value in draw n, at the moment of the real throw. The best receiver is chosen once, by the
estimate, and is the same man in every draw. Choosing again in each draw would charge the passer for the
models' own doubt.
"""

from typing import Any, NamedTuple

import numpy as np

from hashmark.summary import summarize
from hashmark.throws.running_mean import RunningMean

TRIAL_MARKDOWN = 0.1  # off each passed-over receiver's chance of a catch; a round figure, and no estimate
COLUMNS = (
    *("valued_throws", "best_value", "best_value_by_chance"),
    *("wp_left", "wp_left_lower", "wp_left_upper", "wp_left_by_chance", "wp_left_marked_down"),
    *("wp_left_per_throw", "wp_left_per_throw_lower", "wp_left_per_throw_upper"),
    "wp_left_per_throw_by_chance",
    *("wp_over_chance_per_throw", "wp_over_chance_per_throw_lower", "wp_over_chance_per_throw_upper"),
)


class Choice(NamedTuple):
    """The receivers who were in support at one throw: the target and at least one other."""

    target: int  # his place in the arrays
    caught: bool
    ehcp: np.ndarray
    value: np.ndarray  # against the snap
    draws: np.ndarray  # [receiver, draw]
    stake: np.ndarray  # what a catch is worth over a miss
    depth: np.ndarray  # yards past the line at which the ball would arrive

    @property
    def best(self) -> int:
        """The target wins a tie."""
        return self.target if self.value[self.target] == self.value.max() else int(self.value.argmax())

    @property
    def passed_over(self) -> np.ndarray:
        return np.arange(len(self.value)) != self.target

    def left_after(self, markdowns: np.ndarray) -> np.ndarray:
        """What was left if the others' chances of a catch are lower by each of `markdowns`."""
        lost = np.minimum(markdowns[:, None], self.ehcp) * self.stake.clip(0) * self.passed_over
        return (self.value - lost).max(axis=1) - self.value[self.target]


class Ledger:
    """Sums over one passer's choices, or over everyone's."""

    def __init__(self) -> None:
        self.left = RunningMean()
        self.over_chance = RunningMean()  # the target's value less the mean of all: it has no maximum in it
        self._best = self._best_by_chance = self._marked_down = 0.0

    def add(self, choice: Choice) -> None:
        value, draws, target, best = choice.value, choice.draws, choice.target, choice.best
        self.left.add(value[best] - value[target], draws[best] - draws[target])
        self.over_chance.add(value[target] - value.mean(), draws[target] - draws.mean(axis=0))
        self._best += best == target
        self._best_by_chance += float(np.mean(value == value.max()))
        self._marked_down += choice.left_after(np.array([TRIAL_MARKDOWN])).item()

    def row(self, everyone: "Ledger", level: float) -> dict[str, Any]:
        left, over, count = self.left, self.over_chance, self.left.count
        if not count:
            return dict.fromkeys(COLUMNS) | {"valued_throws": 0}
        total, blind = summarize(np.array(left.total), left.draws, level), left.total + over.total
        lower, upper = left.interval(everyone.left, level)
        if lower is not None:  # Only the models' doubt can take it under zero, and no sample of throws can.
            lower = max(lower, min(float(total.lower) / count, 0.0))
        values = (
            *(count, self._best / count, self._best_by_chance / count),
            *(left.total, float(total.lower), float(total.upper), blind, self._marked_down),
            *(left.mean, lower, upper, blind / count),
            *(over.mean, *over.interval(everyone.over_chance, level)),
        )
        return dict(zip(COLUMNS, values, strict=True))
