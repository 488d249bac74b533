"""Where a play leaves the ball, and what the snaps that may follow are worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hashmark.decision import game as after
from hashmark.decision.arrays import anywhere, larger, number, pick, smaller
from hashmark.decision.clock import LAST_PLAY_SECONDS, LAST_SECONDS
from hashmark.decision.columns import Columns
from hashmark.decision.game import Game
from hashmark.decision.results import LEADS_TO
from hashmark.decision.state import (
    LEAD,
    OWN_TIMEOUTS,
    PHASE,
    RESULT,
    THEIR_TIMEOUTS,
    State,
    after_losing_the_ball,
)
from hashmark.decision.valuation import SnapValues, Valuation

TO_SNAP, TO_TURNOVER, TO_TOUCHDOWN, TO_FIELD_GOAL, TO_THEIR_TOUCHDOWN, TO_SAFETY, TO_TIME_UP = map(
    number, range(len(LEADS_TO))
)
YES, NO = number(1) > 0, number(0) > 0


class Series(NamedTuple):
    down: np.ndarray
    ydstogo: np.ndarray
    yardline: np.ndarray


class Ending(NamedTuple):
    leads_to: np.ndarray  # a place in LEADS_TO
    series: Series  # for the team that has the ball next. After a score it is a legal one, and means nothing.


def first_and_ten(yardline: np.ndarray) -> Series:
    on_the_field = smaller(larger(yardline, 1), 99)
    return Series(number(1), smaller(on_the_field, 10), on_the_field)


def either(condition: np.ndarray, if_so: Ending, if_not: Ending) -> Ending:
    series = (pick(condition, *pair) for pair in zip(if_so.series, if_not.series, strict=True))
    return Ending(pick(condition, if_so.leads_to, if_not.leads_to), Series(*series))


def ball_at(c: Columns, spot: np.ndarray, down: np.ndarray, first_down: np.ndarray = NO) -> Ending:
    """The offense has the ball at `spot`, and it is `down` unless it has earned or been given a first."""
    left, new_series = spot - (c.yardline - c.ydstogo), first_and_ten(spot)
    ending = either(
        down > 4, Ending(TO_TURNOVER, first_and_ten(100 - spot)), Ending(TO_SNAP, Series(down, left, spot))
    )
    ending = either(first_down | (left <= 0), Ending(TO_SNAP, new_series), ending)
    return either(
        (spot <= 0) | (spot >= 100), Ending(pick(spot <= 0, TO_TOUCHDOWN, TO_SAFETY), new_series), ending
    )


class Snap(NamedTuple):
    """One that an option may lead to."""

    state: State
    series: Series
    possible: np.ndarray = YES
    in_full: np.ndarray = YES  # see `Valuation.snap`


def _stacked(parts: Sequence[np.ndarray], size: int) -> np.ndarray:
    """A column for each snap, end to end."""
    column = np.empty((len(parts), size, 1, 1), parts[0].dtype)
    if size == 1 and not any(part.ndim for part in parts):
        column[:, 0, 0, 0] = parts
    else:
        for place, part in enumerate(parts):
            column[place] = part
    return column.reshape(-1, 1, 1)


def _shared(column: np.ndarray) -> np.ndarray:
    """As one number if every row has it, so that the rows share the work that follows from it."""
    return column if anywhere(column != column[0]) else column[0, 0, 0]


def snap_values(valuation: Valuation, game: Game, c: Columns, snaps: Sequence[Snap]) -> list[SnapValues]:
    """The values of each, if there is time for it, or NaN if it is not possible.

    They are valued in one pass, which costs little more than one of them would.
    """
    size, flat = c.size, [(*snap.state[:2], *snap.series, *snap[2:]) for snap in snaps]
    board, clock, *series, possible, in_full = (_stacked(parts, size) for parts in zip(*flat, strict=True))
    found = np.empty((len(SnapValues._fields), len(board), 1, valuation.draws))
    found[:] = np.where(possible, RESULT[board], np.nan)  # A timeout that a team lacks is a lost game.
    if len(rows := np.flatnonzero(possible & np.isnan(RESULT[board]))):
        board, (down, ydstogo, yardline) = _shared(board[rows]), (column[rows] for column in series)
        now = c.take(rows % size)
        asked = now._replace(
            phase=PHASE[board],
            lead=LEAD[board],
            own_timeouts=OWN_TIMEOUTS[board],
            their_timeouts=THEIR_TIMEOUTS[board],
            clock=_shared(np.maximum(clock[rows], LAST_SECONDS)),
            down=down,
            ydstogo=ydstogo,
            yardline=yardline,
            inches=now.inches * (yardline == now.yardline),
        )
        found[:, rows] = valuation.snap(asked, in_full[rows])
    by_snap = found.reshape(len(found), len(snaps), size, 1, valuation.draws).swapaxes(0, 1)
    states = [snap.state for snap in snaps]
    return [SnapValues(*values) for values in after.unless_time_is_up(game, states, lambda _: by_snap)]


def _after_a_turnover(
    valuation: Valuation, game: Game, c: Columns, state: State, theirs: Series
) -> np.ndarray:
    """A last play is valued in full, since it may be a kick, whose chance the table knows only roughly."""
    value = after.their_first_down(game, state, theirs.yardline)
    if anywhere(last := (state.clock <= LAST_PLAY_SECONDS) & (state.clock > -LAST_SECONDS)):
        snap = Snap(after_losing_the_ball(state), theirs, last)
        [found] = snap_values(valuation, game, c.with_the_other_teams_players(), [snap])
        return pick(last, 1 - found.best, value)
    return value


def ending_value(
    valuation: Valuation, game: Game, c: Columns, state: State, ending: Ending, if_a_snap: np.ndarray
) -> np.ndarray:
    """For the offense."""
    others = {
        TO_TURNOVER: lambda: _after_a_turnover(valuation, game, c, state, ending.series),
        TO_TOUCHDOWN: lambda: after.touchdown(game, state),
        TO_FIELD_GOAL: lambda: after.made_field_goal(game, state),
        TO_THEIR_TOUCHDOWN: lambda: after.their_touchdown(game, state),
        TO_SAFETY: lambda: after.safety(game, state),
    }
    value = if_a_snap
    for leads_to, worth in others.items():
        if anywhere(where := ending.leads_to == leads_to):
            value = pick(where, worth(), value)
    return value
