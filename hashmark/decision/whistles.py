"""What one snap is worth to the offense for each way that it can end: wherever the ball is, and whenever."""

from typing import NamedTuple

import numpy as np

from hashmark.decision import game as after
from hashmark.decision.arrays import number, pick
from hashmark.decision.clock import (
    LAST_SECONDS,
    TWO_MINUTE_WARNING,
    chance_of_a_snap,
    sideline_stops_the_clock,
)
from hashmark.decision.columns import Columns
from hashmark.decision.conversion import SHOT_SECONDS
from hashmark.decision.field import SPOTS, TOUCHBACK_SPOT, shares
from hashmark.decision.game import Game
from hashmark.decision.sideline import endings
from hashmark.decision.sideline.endings import TO_SNAP, TO_THEIR_TOUCHDOWN, TO_TURNOVER, Ending, Snap
from hashmark.decision.state import State, at_clock
from hashmark.decision.valuation import Valuation

PLACES = np.arange(101.0)  # yards to the goal that the offense attacks; the two ends are the end zones
# Values are worked out at these, and are straight lines between them.
YARDS_SHORT = np.array([0, 1, 2, 3, 5, 8, 12, 17, 24, 33, 45, 60, 80])  # of the line to gain
LAST_MINUTE = 60
LONGEST_PLAY = 14  # seconds
CLOCK_DOUBT = 1.0  # seconds either way, between a play whose length is known and what the clock takes off
# Seconds from the snap to the whistle, for a snap with no more than so many left in the half.
LENGTHS = {
    30: (2.5, 6, 10),
    LAST_MINUTE: (3, 9),
    TWO_MINUTE_WARNING: (),
    TWO_MINUTE_WARNING + 10: (3, 6, 10),
}
LONGEST_LOSS = 12  # yards; a play that loses more is valued as one that loses this
_LOST_SPOTS = np.array([0, *(100 - SPOTS[::-1]), 100])
_TO_LOST_SPOTS = shares(PLACES[None], _LOST_SPOTS).astype(np.float32)


class Line(NamedTuple):
    """One kind of ending, along the field."""

    spots: np.ndarray
    shares: np.ndarray  # [1, place, spot]: how each of PLACES divides between them
    values: np.ndarray  # [part, length and then spot, draw]


class Whistles(NamedTuple):
    lengths: np.ndarray
    kept: Line  # in bounds; then for a runner who can get out of bounds, and does so if it helps
    lost: Line  # by where the defense is stopped
    incomplete: np.ndarray  # [1, length, draw]
    a_yard: np.ndarray  # [part, place]: what one more yard would add to a ball that is kept


def _lengths(game: Game, clock: float) -> dict[float, float]:
    """Each length of play, with the clock at its whistle. Where seconds settle nothing, there is one."""
    lengths = next((lengths for latest, lengths in LENGTHS.items() if clock <= latest), ())
    clocks = {seconds: clock - seconds for seconds in lengths or [game.clock.durations.play]}
    if clock > LONGEST_PLAY:
        return clocks
    # The decision models doubt a last snap for longer, since they do not know how long the play took.
    sure = {seconds: left for seconds, left in clocks.items() if left > LAST_SECONDS}
    return sure | {clock - CLOCK_DOUBT: LAST_SECONDS, clock + CLOCK_DOUBT: -LAST_SECONDS}


def _kept_spots(yardline: float, ydstogo: float) -> np.ndarray:
    line, worst = yardline - ydstogo, min(yardline + LONGEST_LOSS, 100)
    past, short = SPOTS[line > SPOTS], line + YARDS_SHORT
    return np.array(
        sorted({0, *past.tolist(), *short[short < worst].tolist(), yardline, min(worst, 99), worst})
    )


def _turnover(spot: np.ndarray) -> Ending:
    theirs = endings.first_and_ten(pick(spot <= 0, TOUCHBACK_SPOT, 100 - spot))
    return Ending(pick(spot >= 100, TO_THEIR_TOUCHDOWN, TO_TURNOVER), theirs)


def _best(valuation: Valuation, game: Game, c: Columns, snaps: list[Snap]) -> list[np.ndarray]:
    """The last minute's rules are costly, and a state's snaps can share them if it is valued by itself."""
    if c.clock > LAST_MINUTE:
        return [found.best for found in endings.snap_values(valuation, game, c, snaps)]
    return [
        endings.snap_values(valuation, game, c, [snap])[0].best
        if chance_of_a_snap(snap.state.clock)
        else after.first_down(game, snap.state, snap.series.yardline)
        for snap in snaps
    ]


def _if_play_goes_on(
    valuation: Valuation, game: Game, c: Columns, whistle: State, ending: Ending, no_gain: np.ndarray
) -> np.ndarray:
    """[spot, in bounds | out of bounds | incomplete, draw]"""
    goes_on, late = ending.leads_to == TO_SNAP, sideline_stops_the_clock(whistle)
    moves = after.clock_moves(whistle, game.clock.tempo(c.state(), whistle))
    if not late:  # No team spends a timeout yet.
        moves = moves[2:]
    wanted = [*((state, goes_on) for state in moves), (whistle, goes_on & (late | no_gain))]
    snaps = [Snap(state, ending.series, where, state.clock <= SHOT_SECONDS) for state, where in wanted]
    *moved, stopped = _best(valuation, game, c, snaps)
    running = after.with_the_best_moves(moved) if late else np.maximum(moved[0], moved[-1])
    return np.concatenate([running, np.maximum(running, stopped) if late else running, stopped], axis=1)


def whistles(valuation: Valuation, c: Columns) -> Whistles:
    """`c` is one situation."""
    game, snap, draws = valuation.game(c), c.state(), valuation.draws
    lengths, kept = _lengths(game, float(c.clock)), _kept_spots(float(c.yardline), float(c.ydstogo))
    spot = np.concatenate([kept, _LOST_SPOTS])[:, None, None]
    is_kept = np.arange(len(spot))[:, None, None] < len(kept)
    ending = endings.either(is_kept, endings.ball_at(c, spot, c.down + 1), _turnover(spot))
    # The caller's own figures are for this snap, and not for the next.
    unknown = number(np.nan)
    c = c._replace(
        down=ending.series.down,
        conversion_probability=unknown,
        field_goal_probability=unknown,
        runoff=number(0),
    )
    values = np.empty((len(lengths), len(spot), 3, draws), np.float32)
    for place, clock in enumerate(lengths.values()):
        whistle = at_clock(snap, number(clock))
        snaps = _if_play_goes_on(valuation, game, c, whistle, ending, spot == c.yardline)
        values[place] = endings.ending_value(valuation, game, c, whistle, ending, snaps)
    by_part = values.transpose(2, 0, 1, 3)
    ours, theirs = by_part[:2, :, : len(kept)], by_part[2:, :, len(kept) :]
    to_kept = shares(PLACES[None], kept).astype(np.float32)
    by_place = ours[..., 0].mean(axis=1) @ to_kept[0].T
    return Whistles(
        np.array([*lengths], float),
        Line(kept, to_kept, ours.reshape(2, -1, draws).copy()),
        Line(_LOST_SPOTS, _TO_LOST_SPOTS, theirs.reshape(1, -1, draws).copy()),
        by_part[2:, :, kept.searchsorted(c.yardline)].copy(),
        np.concatenate([by_place[:, :1], by_place[:, :-1]], axis=1) - by_place,
    )
