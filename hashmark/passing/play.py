"""A tracked pass play, whatever file or request it came from.

Coordinates are the Big Data Bowl's: x from 0 to 120 and y from 0 to 53.3 yards, and `dir` in degrees
clockwise from +y. Times are seconds since the snap.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from hashmark.errors import InputError, TooLargeError

Role = Literal["receiver", "defender", "passer", "other"]
Direction = Literal["left", "right"]
Ending = Literal["complete", "incomplete", "intercepted", "sacked", "scrambled", "no play"]

FIELD_LENGTH = 120.0  # yards, with both end zones
FIELD_WIDTH = 53.3
END_ZONE = 10.0
MAX_FRAMES = 600  # a minute at 10 frames a second, or 24 s at 25
MAX_PLAYERS = 40
MAX_RECEIVERS = 11
MAX_TIME = 120.0  # seconds either side of the snap
OFF_FIELD = 30.0  # yards out of bounds that a player or the ball may be
SAME_TIME = 1e-6  # seconds; nearer than this is rounding


class PlaySituation(NamedTuple):
    qtr: int
    quarter_seconds_remaining: float
    down: int
    ydstogo: int
    yardline_100: int
    score_differential: int


class Heading(NamedTuple):
    """What a list of plays shows of one, all of which is known before its tracking is read."""

    situation: PlaySituation | None
    description: str | None
    game_id: str | None
    play_id: str | None


@dataclass(frozen=True, eq=False)
class Play:
    """The player arrays are [frame, player], with NaN where a player is absent or a value was not given."""

    situation: PlaySituation
    direction: Direction
    times: np.ndarray  # [frame], increasing
    ids: tuple[str, ...]
    names: tuple[str | None, ...]
    roles: tuple[Role, ...]
    x: np.ndarray
    y: np.ndarray
    s: np.ndarray  # yards a second
    dir: np.ndarray
    distance_run: np.ndarray  # yards since the snap
    ball: np.ndarray  # [frame, (x, y)]; at `arrival_time`, where it came down
    target: str | None = None
    throw_time: float | None = None
    arrival_time: float | None = None
    # The rest of the situation, such as timeouts, as far as it was given. Only a throw's value reads it.
    game: Mapping[str, Any] = field(default_factory=dict)
    # What happened and where it came from. Forecasts never read these; training and reports do.
    complete: bool | None = None
    yards_after_catch: float | None = None
    game_id: str | None = None
    play_id: str | None = None
    week: int | None = None
    description: str | None = None
    ending: Ending | None = None  # after any review or penalty

    def __post_init__(self) -> None:
        self._check_size()
        if self.situation.ydstogo > self.situation.yardline_100:
            raise InputError("situation.ydstogo", "cannot exceed yardline_100")
        if (late := (~(self.times[1:] - self.times[:-1] > SAME_TIME)).nonzero()[0]).size:
            raise InputError(f"frames[{late[0] + 1}].time", "must be later than the frame before it")
        if self.target is not None and self.target not in [self.ids[i] for i in self.having("receiver")]:
            raise InputError("target", f"{self.target!r} is not the id of a receiver in this play")
        if self.arrival_time is not None and not (
            self.throw_time is not None and self.throw_time + SAME_TIME < self.arrival_time
        ):
            raise InputError("arrival_time", "needs a throw_time that is earlier")

    def _check_size(self) -> None:
        if not len(self.times):
            raise InputError("frames", "needs at least one frame")
        check_size(len(self.times), len(self.ids))
        if self.roles.count("receiver") > MAX_RECEIVERS:
            raise TooLargeError("frames", f"a play may have {MAX_RECEIVERS} receivers at most")

    @property
    def heading(self) -> Heading:
        return Heading(self.situation, self.description, self.game_id, self.play_id)

    @property
    def whole_situation(self) -> dict[str, Any]:
        return {**self.situation._asdict(), **self.game}

    def having(self, role: Role) -> list[int]:
        """The columns of the players with this role."""
        return [column for column, own in enumerate(self.roles) if own == role]


def downfield_sign(direction: Direction) -> int:
    return 1 if direction == "right" else -1


def line_of_scrimmage(direction: Direction, yardline_100: int) -> float:
    """Its x."""
    return FIELD_LENGTH / 2 + downfield_sign(direction) * (FIELD_LENGTH / 2 - END_ZONE - yardline_100)


def check_size(frames: int, players: int) -> None:
    """Refuse a play that is too large, before its arrays are made."""
    if frames > MAX_FRAMES:
        raise TooLargeError("frames", f"a play may have {MAX_FRAMES} frames at most, and this has {frames}")
    if players > MAX_PLAYERS:
        raise TooLargeError(
            "frames", f"a play may have {MAX_PLAYERS} players at most, and this has {players}"
        )
