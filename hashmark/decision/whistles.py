"""What one snap is worth to the offense for each way that it can end: wherever the ball is, and whenever."""

from typing import NamedTuple

import numpy as np

from hashmark.decision import game as after
from hashmark.decision.arrays import number, pick
from hashmark.decision.clock import TWO_MINUTE_WARNING, sideline_stops_the_clock
from hashmark.decision.columns import Columns
from hashmark.decision.conversion import SHOT_SECONDS
from hashmark.decision.field import SPOTS, TOUCHBACK_SPOT, shares
from hashmark.decision.sideline import endings
from hashmark.decision.sideline.endings import TO_SNAP, TO_THEIR_TOUCHDOWN, TO_TURNOVER, Ending, Snap
from hashmark.decision.state import after_seconds
from hashmark.decision.valuation import Valuation

PLACES = np.arange(101.0)  # yards to the goal that the offense attacks; the two ends are the end zones
# Values are worked out at these, and are straight lines between them.
YARDS_SHORT = np.array([0, 1, 2, 3, 5, 8, 12, 17, 24, 33, 45, 60, 80])  # of the line to gain
LENGTHS = np.array([2.0, 4.0, 6.0, 8.0, 13.0])  # seconds from the snap to the whistle
LONGEST_LOSS = 12  # yards; a play that loses more is valued as one that loses this
TIMED_SECONDS = TWO_MINUTE_WARNING + LENGTHS[-1]  # with more left in the half, all plays are of one length


class Line(NamedTuple):
    """One kind of ending, along the field."""

    spots: np.ndarray
    shares: np.ndarray  # [place, spot]: how each of PLACES divides between them
    values: np.ndarray  # [length, spot, draw]


class Whistles(NamedTuple):
    lengths: np.ndarray
    in_bounds: Line
    out_of_bounds: Line  # for a runner who can get there, and does so if it helps
    turnover: Line  # by where the defense is stopped
    incomplete: np.ndarray  # [length, draw]


def _kept_spots(yardline: float, ydstogo: float) -> np.ndarray:
    line, worst = yardline - ydstogo, min(yardline + LONGEST_LOSS, PLACES[-1])
    short = line + YARDS_SHORT
    return np.unique([0, *SPOTS[line > SPOTS], *short[short < worst], yardline, min(worst, 99), worst])


def _turnover(spot: np.ndarray) -> Ending:
    theirs = endings.first_and_ten(pick(spot <= 0, TOUCHBACK_SPOT, 100 - spot))
    return Ending(pick(spot >= 100, TO_THEIR_TOUCHDOWN, TO_TURNOVER), theirs)


def whistles(valuation: Valuation, c: Columns) -> Whistles:
    """`c` is one situation. Every length and spot is a row of one batch."""
    c = c._replace(
        conversion_probability=number(np.nan), field_goal_probability=number(np.nan), runoff=number(0)
    )
    game, snap = valuation.game(c), c.state()
    lengths = LENGTHS if c.clock <= TIMED_SECONDS else np.array([game.clock.durations.play])
    kept, lost = _kept_spots(float(c.yardline), float(c.ydstogo)), np.array([0, *(100 - SPOTS[::-1]), 100])
    spots = np.concatenate([kept, lost])
    seconds, spot, is_kept = (
        np.broadcast_to(values, (len(lengths), len(spots))).reshape(-1, 1, 1)
        for values in (lengths[:, None], spots, np.arange(len(spots)) < len(kept))
    )
    ending = endings.either(is_kept, endings.ball_at(c, spot, c.down + 1), _turnover(spot))
    c = c._replace(clock=np.full(spot.shape, c.clock))

    whistle = after_seconds(snap, seconds)
    states = [whistle, *after.clock_moves(whistle, game.clock.tempo(snap, whistle))]
    snaps = [
        Snap(state, ending.series, ending.leads_to == TO_SNAP, state.clock <= SHOT_SECONDS)
        for state in states
    ]
    stopped, *moves = (found.best for found in endings.snap_values(valuation, game, c, snaps))
    running = after.with_the_best_moves(moves)
    sideline = pick(sideline_stops_the_clock(whistle), np.maximum(stopped, running), running)
    every = np.concatenate([running, sideline, stopped], axis=1)
    values = endings.ending_value(valuation, game, c, whistle, ending, every).astype(np.float32)
    running, sideline, stopped = values.reshape(len(lengths), len(spots), 3, -1).transpose(2, 0, 1, 3)

    to_kept, to_lost = (shares(PLACES, knots).astype(np.float32) for knots in (kept, lost))
    return Whistles(
        lengths,
        Line(kept, to_kept, running[:, : len(kept)].copy()),
        Line(kept, to_kept, sideline[:, : len(kept)].copy()),
        Line(lost, to_lost, stopped[:, len(kept) :].copy()),
        stopped[:, kept.searchsorted(c.yardline)].copy(),
    )
