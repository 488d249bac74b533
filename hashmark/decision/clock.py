"""How the clock runs: during plays, and between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hashmark.decision.arrays import larger, pick, smaller, whole
from hashmark.decision.state import IN_FIRST_HALF, QUARTER_SECONDS, State

TWO_MINUTE_WARNING = 120
PLAY_CLOCK_SECONDS = 40
SIDELINE_SECONDS = 300  # left in the game; until then, and the first half's warning, the clock restarts
# Means of trailing teams in the last minute, 2015-2021. The tempo's own waits mix spikes with plays.
SPIKE_WAIT_SECONDS = 10.6  # from the whistle to the snap of a spike
SPIKE_SECONDS = 1.0
QUICKEST_WAIT_SECONDS = 14.5  # from the whistle to a real play, or to a kick with no timeout

# Plays of one kind vary in length by about this much either way, so when one should end at about 0:00 there
# is a chance of another snap, rising from none at -2 s to certainty at +2 s.
LAST_SECONDS = 2.0
LAST_PLAY_SECONDS = 2 * LAST_SECONDS  # with no more than this left, every down is a fourth down


class Durations(NamedTuple):
    """Seconds from the snap to the whistle."""

    play: float
    field_goal: float
    punt: float
    kickoff: float
    kneel: float


class Tempo(NamedTuple):
    """What an offense can do with a clock that is still running at the whistle."""

    hurried: np.ndarray  # the clock at the next snap, if it hurries
    slow: np.ndarray  # the same, if it takes its time
    sideline: np.ndarray  # the chance that a runner who wants to stop the clock gets out of bounds


@dataclass(frozen=True)
class Clock:
    durations: Durations
    tempo_table: np.ndarray  # [hurried seconds | slow seconds | sideline, later half | first half, clock]

    @classmethod
    def of(cls, arrays: Mapping[str, np.ndarray]) -> "Clock":
        return cls(Durations(*arrays["durations"].tolist()), arrays["tempo"])

    def tempo(self, snap: State, whistle: State) -> Tempo:
        second = whole(larger(whistle.clock, 0))
        hurried, slow, sideline = self.tempo_table[:, whole(IN_FIRST_HALF[whistle.board]), second]
        stop = smaller(next_stoppage(snap.clock), whistle.clock)
        return Tempo(larger(whistle.clock - hurried, stop), larger(whistle.clock - slow, stop), sideline)

    def waits(self, clock: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Seconds from the whistle to the snap for an offense that hurries, and for one that need not."""
        hurried = self.tempo_table[0, 0, whole(smaller(clock, TWO_MINUTE_WARNING))]
        return larger(hurried, QUICKEST_WAIT_SECONDS), self.tempo_table[0, 1, QUARTER_SECONDS]


def next_stoppage(clock: np.ndarray) -> np.ndarray:
    """The end of the quarter or the two-minute warning, whichever comes next."""
    warning = pick(clock > TWO_MINUTE_WARNING, TWO_MINUTE_WARNING, -np.inf)
    return pick(clock > QUARTER_SECONDS, QUARTER_SECONDS, warning)


def sideline_stops_the_clock(whistle: State) -> np.ndarray:
    """Whether it waits for the snap after a runner goes out of bounds."""
    return whistle.clock <= pick(IN_FIRST_HALF[whistle.board], TWO_MINUTE_WARNING, SIDELINE_SECONDS)


def chance_of_a_snap(clock: np.ndarray) -> np.ndarray:
    return smaller(larger(0.5 + clock / (2 * LAST_SECONDS), 0), 1)
