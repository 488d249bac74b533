"""Joins passing to the decision models. In each draw of both, a throw's win probability is

    P(catch) * mean V(caught at y) + P(interception) * mean V(returned to y) + P(incomplete) * V(next down)

V is worked out once for a situation, and serves each receiver in each frame, and the frames that follow.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from hashmark.decision.engine import DecisionEngine
from hashmark.decision.field import shares
from hashmark.decision.questions import WIN_PROBABILITY
from hashmark.decision.whistles import Line, Whistles
from hashmark.errors import InputError
from hashmark.passing.ehcp import Anchor
from hashmark.passing.endings import Endings
from hashmark.passing.imputation import Imputation
from hashmark.passing.model import PassingModel
from hashmark.passing.play import Play, PlaySituation
from hashmark.passing.results import Ehcp
from hashmark.passing.rivals import probability_best
from hashmark.products import expect
from hashmark.throws.results import Throws, Values, tie_break
from hashmark.throws.situation import assumptions

ROWS_AT_ONCE = 256  # bounds the memory that a long play takes
SITUATIONS_KEPT = 32  # two for each game of a Sunday; one takes 0.3 MB at most
# Seconds from the ball's arrival to the whistle, by the game clock on the passes of weeks 1-12 of 2023.
INCOMPLETE_SECONDS, CATCH_SECONDS, INTERCEPTION_SECONDS = 0.7, 1.1, 2.8
SECONDS_A_YARD = 0.13  # of a run with the ball


class _Snap(NamedTuple):
    situation: dict[str, Any]
    assumed: list[str]
    warnings: list[str]
    value: np.ndarray | None = None  # [the estimate, then each draw]
    whistles: Whistles | None = None


def _mean(
    line: Line, lengths: np.ndarray, places: np.ndarray, start: np.ndarray, at: np.ndarray
) -> np.ndarray:
    """[part, row, draw]: the value of runs from the yard line `start`, begun `at` these seconds."""
    weights = expect(places, line.shares)
    if len(lengths) > 1:
        seconds = at[:, None] + SECONDS_A_YARD * np.abs(line.spots - start[:, None])
        weights = (shares(seconds, lengths) * weights[..., None]).mT.reshape(*weights.shape[:2], -1)
    return expect(weights, line.values)


def _paired(values: np.ndarray, draws: int) -> np.ndarray:
    """The decision models' draws, one for each of the passing model's."""
    refits = values[..., 1:] if values.shape[-1] > 1 else values
    return refits if refits.shape[-1] == draws else refits[..., np.arange(draws) % refits.shape[-1]]


def _worth(caught: np.ndarray, e: Endings, w: Whistles, to_goal: int) -> tuple[np.ndarray, ...]:
    """The estimates, the draws and the stakes of throws whose EHCP has the draws `caught`."""
    start = to_goal - e.depth
    places = np.array([e.in_bounds, e.out_of_bounds])
    in_bounds, out_of_bounds = _mean(w.kept, w.lengths, places, start, e.arrival_time + CATCH_SECONDS)
    a_yard = np.vecdot(places, w.a_yard[:, None]).sum(axis=0)
    [if_picked] = _mean(w.lost, w.lengths, e.returned[None], start, e.arrival_time + INTERCEPTION_SECONDS)
    [if_incomplete] = expect(shares(e.arrival_time[None] + INCOMPLETE_SECONDS, w.lengths), w.incomplete)

    parts = in_bounds + out_of_bounds, if_picked - if_incomplete, if_incomplete
    catch, cost, miss = (part[:, 0] for part in parts)
    estimate = caught.mean(axis=1) * (catch - miss) + e.interception * cost + miss
    stakes = catch - miss - e.picked.mean(axis=1) * cost
    catch, cost, miss = (_paired(part, caught.shape[1]) for part in parts)
    miss = miss + e.picked * cost
    draws = miss + caught * (catch + a_yard[:, None] * e.further - miss)
    return estimate.clip(0, 1), draws.clip(0, 1), stakes


def _values(ehcp: Ehcp, e: Endings, w: Whistles, snap: np.ndarray, to_goal: int) -> Values:
    some = [slice(start, start + ROWS_AT_ONCE) for start in range(0, len(ehcp.draws), ROWS_AT_ONCE)]
    parts = [_worth(ehcp.draws[rows], Endings(*(each[rows] for each in e)), w, to_goal) for rows in some]
    estimate, draws, stakes = map(np.concatenate, zip(*parts, strict=True))
    best = probability_best(ehcp.frame, draws + tie_break(ehcp)[:, None], ehcp.in_support)
    return Values(estimate, draws, float(snap[0]), _paired(snap, draws.shape[1]), best, stakes)


class ThrowModel:
    def __init__(self, passing: PassingModel, engine: DecisionEngine) -> None:
        self._passing, self._engine = passing, engine
        self._snap = lru_cache(SITUATIONS_KEPT)(self._value_snap)

    def _value_snap(self, fields: tuple[tuple[str, Any], ...]) -> _Snap:
        given = dict(fields)
        assumed = assumptions(given)
        try:
            situation, warnings = self._engine.referee.situation(given | assumed | {"next": "snap"})
        except InputError as error:
            if error.field in given and error.field not in PlaySituation._fields:
                raise InputError(f"situation.{error.field}", error.message) from None
            # The passing model needs no legal game, and answers as far as it can.
            return _Snap(given, [], [f"Throws have no win probability: {error}."])
        echo = WIN_PROBABILITY.echo(situation)
        [value] = self._engine.win_probability([situation])
        return _Snap(echo, list(assumed), warnings, value, self._engine.whistles(situation))

    def _valued(self, play: Play, ehcp: Ehcp) -> Throws:
        if not ehcp.endings:
            return Throws(ehcp, None, play.whole_situation, [], ehcp.warnings)
        snap, values = self._snap(tuple(play.whole_situation.items())), None
        if snap.whistles and snap.value is not None:
            values = _values(ehcp, ehcp.endings, snap.whistles, snap.value, play.situation.yardline_100)
        return Throws(ehcp, values, dict(snap.situation), list(snap.assumed), ehcp.warnings + snap.warnings)

    def ehcp(
        self,
        play: Play,
        anchor: Anchor = "throw",
        imputation: Imputation = "similar",
        fixed: Mapping[str, float] | None = None,
    ) -> Throws:
        """Every receiver in every frame."""
        return self._valued(play, self._passing.ehcp(play, anchor, imputation, fixed))

    def at_throw(self, play: Play) -> Throws:
        """Every receiver at the moment of the real throw."""
        return self._valued(play, self._passing.at_throw(play))
