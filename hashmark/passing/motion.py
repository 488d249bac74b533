"""A play's movement as the offense sees it, whichever way it runs.

A point or a velocity is a complex number. Its real part is downfield, from the line of scrimmage, and its
imaginary part is to the offense's left, from the middle of the field.
"""

from typing import NamedTuple

import numpy as np

from hashmark.errors import InputError
from hashmark.passing.play import FIELD_WIDTH, SAME_TIME, Play, downfield_sign, line_of_scrimmage

LATE_START = 0.5  # seconds after the snap; a track that starts later has missed over a yard of running
BALL_GAP = 0.15  # seconds between frames, past which the ball cannot be placed between them
UNKNOWN = complex(np.nan, np.nan)


class Motion(NamedTuple):
    """Player arrays are [time, player], with NaN for what is not known."""

    times: np.ndarray
    position: np.ndarray
    velocity: np.ndarray
    path: np.ndarray  # yards run since the player's first frame
    run: np.ndarray  # yards run since the snap
    ball: np.ndarray

    def frames(self, index: np.ndarray) -> "Motion":
        return Motion(*(values[index] for values in self))

    def at(self, times: np.ndarray) -> "Motion":
        """The play at `times`, in a straight line between frames, and unknown outside them."""
        after = np.searchsorted(self.times, times - SAME_TIME).clip(max=len(self.times) - 1)
        exact = np.abs(self.times[after] - times) <= SAME_TIME
        before = np.where(exact, after, (after - 1).clip(min=0))
        gap = self.times[after] - self.times[before]
        inside = (self.times[0] < times) & (times < self.times[-1])
        share = np.where(exact, 0, np.where(inside, times - self.times[before], np.nan) / gap.clip(SAME_TIME))
        start, end = self.frames(before), self.frames(after)
        position, velocity, path, run = (
            a + share[:, None] * (b - a) for a, b in zip(start[1:-1], end[1:-1], strict=True)
        )
        ball = np.where(gap <= BALL_GAP, start.ball + share * (end.ball - start.ball), UNKNOWN)
        return Motion(times, position, velocity, path, run, ball)


def _axes(play: Play) -> tuple[complex, int]:
    """The origin and the sign with which x + iy = origin + sign * point."""
    line = line_of_scrimmage(play.direction, play.situation.yardline_100)
    return complex(line, FIELD_WIDTH / 2), downfield_sign(play.direction)


def on_field(play: Play, point: np.ndarray) -> np.ndarray:
    """The point as x + iy in the play's own coordinates."""
    origin, sign = _axes(play)
    return (origin + sign * point).round(10)  # The rounding gives back exactly the x and y that were sent.


def unit(vector: np.ndarray) -> np.ndarray:
    """Its direction, which for a vector of no length is downfield."""
    vector = vector + 1e-9
    return vector * (1 / np.maximum(np.abs(vector), 1e-12))


def _latest(known: np.ndarray) -> np.ndarray:
    """For each frame and player, the last frame up to it that is `known`, or -1."""
    return np.maximum.accumulate(np.where(known, np.arange(len(known))[:, None], -1), axis=0)


def _check_speeds(play: Play, present: np.ndarray, velocity: np.ndarray) -> None:
    for column in (present.any(axis=0) & np.isnan(velocity).all(axis=0)).nonzero()[0]:
        if play.roles[column] in ("receiver", "defender"):
            raise InputError(
                f"frames[{present[:, column].argmax()}].players",
                f"player {play.ids[column]!r} is in no other frame, so he needs s and dir",
            )


def motion_of(play: Play) -> Motion:
    """Speeds, headings and distances that were not given come from earlier frames, never from later ones."""
    origin, sign = _axes(play)
    position = (play.x + 1j * play.y - origin) * sign
    present = ~np.isnan(position)
    players = np.arange(len(play.ids))
    previous = np.full(present.shape, -1)
    previous[1:] = _latest(present[:-1])
    step = np.where(previous >= 0, position - position[previous, players], UNKNOWN)
    pace = step * (1 / np.maximum(play.times[:, None] - play.times[previous], SAME_TIME))

    speed = np.where(np.isnan(play.s), np.abs(pace), play.s)
    heading = np.where(np.isnan(play.dir), unit(pace), sign * np.exp(1j * np.radians(90 - play.dir)))
    velocity = np.where(speed == 0, 0, speed * heading)
    _check_speeds(play, present, velocity)

    counted = (previous >= 0) & present & (play.times[:, None] > SAME_TIME)
    path = np.where(counted, np.abs(step), 0).cumsum(axis=0)
    from_snap = np.where(play.times[present.argmax(axis=0)] <= LATE_START, 0, np.nan)
    given = _latest(~np.isnan(play.distance_run))
    run = path + np.where(given >= 0, (play.distance_run - path)[given, players], from_snap)

    ball = (play.ball[:, 0] + 1j * play.ball[:, 1] - origin) * sign
    return Motion(play.times, position, velocity, path, run, ball)
