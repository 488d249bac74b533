"""The value of each fourth-down option, summed over its outcomes."""

from functools import partial
from typing import NamedTuple

import numpy as np

from hashmark.decision import game as after
from hashmark.decision.field import SPOTS, after_missed_kick
from hashmark.decision.game import EVERY_SPOT, Game
from hashmark.decision.state import State, after_losing_the_ball, after_seconds
from hashmark.products import expect

# A play's outcomes are weights in this order: three scores, then two kinds of first down at each of SPOTS.
OUR_TOUCHDOWN, THEIR_TOUCHDOWN, THEIR_SAFETY = range(3)
SCORES = slice(0, 3)
KEPT = slice(SCORES.stop, SCORES.stop + len(SPOTS))
LOST = slice(KEPT.stop, KEPT.stop + len(SPOTS))
OUTCOMES = LOST.stop


class Option(NamedTuple):
    """V = P(success) * V(success) + P(failure) * V(failure)."""

    chance: np.ndarray
    success: np.ndarray
    failure: np.ndarray

    @property
    def value(self) -> np.ndarray:
        return self.failure + self.chance * (self.success - self.failure)


class GoOutcomes(NamedTuple):
    """Where going for it ends. The first three have the shape [situation, play, draw or 1]."""

    gain: np.ndarray  # the chance of gaining the distance, if there is no penalty
    penalty: np.ndarray  # the chance of a first down by a defensive penalty
    runoff: np.ndarray | float  # extra seconds that pass after a gain
    if_gained: np.ndarray  # [situation, play, outcome], like the next two
    if_penalty: np.ndarray
    if_stopped: np.ndarray

    def beside(self, other: "GoOutcomes") -> "GoOutcomes":
        """Two plays in the same situations, which are valued for little more than one is."""

        def both(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
            return np.concatenate(np.broadcast_arrays(*np.atleast_3d(ours, theirs)), axis=1)

        plays = {
            name: both(getattr(self, name), getattr(other, name)) for name in self._fields if name != "runoff"
        }
        return self._replace(**plays)


def _over_scores(weights: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return expect(weights[..., SCORES], scores)


def _reached(state: State, weights: np.ndarray) -> np.ndarray:
    """The spots that have any weight, with NaN for the rest, unless all the plays share their values."""
    return (
        np.where(np.abs(weights).sum(axis=1)[:, :, None] > 0, EVERY_SPOT, np.nan)
        if state.clock.ndim
        else EVERY_SPOT
    )


def score_values(game: Game, whistle: State) -> np.ndarray:
    values = after.touchdown(game, whistle), after.their_touchdown(game, whistle), after.safety(game, whistle)
    return np.concatenate(values, axis=1)


def _ours_at_most(whistle: State, scores: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The regression's errors could otherwise lift a first down above its own touchdown."""
    return np.minimum(values, after.ceiling(whistle, scores[:, OUR_TOUCHDOWN, None]), out=values)


def _theirs_at_most(whistle: State, scores: np.ndarray, values: np.ndarray) -> np.ndarray:
    their_ceiling = after.ceiling(after_losing_the_ball(whistle), 1.0 - scores[:, THEIR_TOUCHDOWN, None])
    return np.maximum(values, 1.0 - their_ceiling, out=values)


def by_penalty(game: Game, state: State, outcomes: GoOutcomes, scores: np.ndarray) -> np.ndarray:
    """The value of a first down that a defensive penalty gives."""
    whistle = after_seconds(state, game.clock.durations.play)
    weights = outcomes.if_penalty[..., KEPT]
    first_downs = after.awarded_first_down(game, whistle, _reached(state, weights))
    return expect(weights, _ours_at_most(whistle, scores, first_downs))


def unless_fouled(value: np.ndarray, chance: np.ndarray, awarded: np.ndarray) -> np.ndarray:
    """A kick's `value`, with the `chance` of a penalty, which the team takes if that is better."""
    return value + chance * np.maximum(awarded - value, 0.0)


def go(
    game: Game, state: State, outcomes: GoOutcomes, scores: np.ndarray, awarded: np.ndarray | None = None
) -> Option:
    """`awarded` is the value `by_penalty`, where the caller has it already."""
    whistle = after_seconds(state, game.clock.durations.play)
    kept, lost = outcomes.if_gained[..., KEPT], outcomes.if_stopped[..., LOST]
    first_downs = partial(after.first_downs, game, spots=_reached(state, kept))
    on_the_move = after.running_clock(game, state, game.clock.durations.play + outcomes.runoff, first_downs)
    turned_over = after.their_first_down(game, whistle, _reached(state, lost))
    gained = expect(kept, _ours_at_most(whistle, scores, on_the_move))
    gained += _over_scores(outcomes.if_gained, scores)
    stopped = expect(lost, _theirs_at_most(whistle, scores, turned_over))
    stopped += _over_scores(outcomes.if_stopped, scores)
    awarded = by_penalty(game, state, outcomes, scores) if awarded is None else awarded

    chance = outcomes.penalty + (1 - outcomes.penalty) * outcomes.gain
    converted = gained + outcomes.penalty / chance * (awarded - gained)
    return Option(chance, np.maximum(converted, stopped), stopped)  # no team is made to convert


def field_goal(game: Game, state: State, yardline: np.ndarray, make: np.ndarray) -> Option:
    whistle = after_seconds(state, game.clock.durations.field_goal)
    missed = after.their_first_down(game, whistle, after_missed_kick(yardline))
    return Option(make, after.made_field_goal(game, whistle), missed)


def punt(game: Game, state: State, outcomes: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """V_punt = the sum over the next snap's spot and owner. A muff counts as the other team's possession."""
    whistle = after_seconds(state, game.clock.durations.punt)
    ours_again = after_losing_the_ball(after_losing_the_ball(whistle))
    kept, lost = outcomes[..., KEPT], outcomes[..., LOST]
    return (
        expect(lost, after.their_first_down(game, whistle, _reached(state, lost)))
        + expect(kept, after.first_down(game, ours_again, _reached(state, kept)))
        + _over_scores(outcomes, scores)
    )
