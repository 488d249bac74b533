"""How a hypothetical pass ends, besides whether it is caught. Each is a mean over its donors m:

    P(ends at y | caught)          = sum of p[m] P(y | caught, m)  /  sum of p[m]
    P(intercepted | not caught)    = sum of (1 - p[m]) P(intercepted | not caught, m)  /  sum of (1 - p[m])

where p[m] is the chance of a catch.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hashmark.passing.catalog import ARMS_REACH, Table, ball_inside
from hashmark.passing.ending_terms import MODELS, catch_depth, terms
from hashmark.passing.imputation import Match, Pool
from hashmark.passing.imputation_error import normal_draws
from hashmark.passing.play import PlaySituation
from hashmark.passing.prospects import NO_CORRECTION, Prospects
from hashmark.passing.runs import LENGTH, Runs
from hashmark.products import expect

YARDLINES = np.arange(LENGTH + 1)  # yards to the opponent's goal; the two ends are the end zones
QUANTILES = {"p10": 0.1, "p25": 0.25, "p50": 0.5, "p75": 0.75, "p90": 0.9}
SURELY_IN = 1.0  # yards past the goal line, at which a catch is a touchdown however it is spotted
_TINY = np.float32(1e-12)


class Endings(NamedTuple):
    """A row for each throw. Places are [row, YARDLINES], and draws [row, posterior draw]."""

    in_bounds: np.ndarray  # with the next, the places of a catch; a receiver tries to get out if it helps
    out_of_bounds: np.ndarray
    returned: np.ndarray  # the places of an interception, after its return
    picked: np.ndarray  # draws of the chance that a ball which is not caught is intercepted
    further: np.ndarray  # draws of the error in the mean of the yards
    depth: np.ndarray  # the mean yards past the line at which the ball arrives
    arrival_time: np.ndarray  # the mean seconds from the snap until then
    expected_yards: np.ndarray  # if caught
    interception: np.ndarray  # the chances of these two, whether it is caught or not
    touchdown: np.ndarray

    def yards_if_caught(self, to_goal: int) -> np.ndarray:
        """[row, QUANTILES]"""
        at_most = (self.in_bounds + self.out_of_bounds)[:, None, ::-1].cumsum(axis=2)
        return (at_most < np.array([*QUANTILES.values()])[:, None]).sum(axis=2) - (LENGTH - to_goal)

    def reaching(self, yardline: int) -> np.ndarray:
        """The chance that a catch gets there."""
        return (self.in_bounds[:, : yardline + 1] + self.out_of_bounds[:, : yardline + 1]).sum(axis=1)


def _logistic(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


class EndingModel:
    def __init__(self, arrays: Mapping[str, np.ndarray], pool: Pool, draws: int) -> None:
        self._coefficients = np.array([arrays[f"{name}_coefficients"] for name in MODELS], np.float32)
        self._errors = np.array(  # [run | interception, term, draw]
            [
                arrays[f"{name}_errors"] @ normal_draws(self._coefficients.shape[1], draws, seed)
                for seed, name in enumerate(("run", "interception"), 1)
            ],
            np.float32,
        )
        self._runs, self._returns = Runs(arrays, "run"), Runs(arrays, "return")
        self._prospects = Prospects(arrays, pool, draws) if "prospect_promise" in arrays else None

    def __call__(
        self, passes: Table, match: Match, by_donor: np.ndarray, caught: np.ndarray, snap: PlaySituation
    ) -> Endings:
        """`by_donor` is p[m], and `caught` is the draws of EHCP."""
        to_goal = snap.yardline_100
        depth = catch_depth(passes)
        x = terms(passes, depth, to_goal)
        linear = (self._coefficients @ x).swapaxes(0, 1)
        promise, return_promise, (goes_out, picked) = linear[0], linear[1], _logistic(linear[2:])

        picked *= ball_inside(passes) > -ARMS_REACH
        missed = 1 - by_donor + 1e-6
        weights = np.array([by_donor, missed * picked]) + _TINY  # [catch | interception, row, lane]
        totals = weights.sum(axis=2, keepdims=True)
        weights /= totals
        catches = weights[0]

        mean_terms = np.matvec(x, weights)
        deeper, freer, depth_errors, promise_errors = (
            self._prospects(match, mean_terms[0]) if self._prospects else NO_CORRECTION
        )
        depth += deeper

        runs = catches * (depth < to_goal + SURELY_IN)
        parts = np.array([1 - goes_out, goes_out]) * runs
        line = LENGTH - to_goal
        ends = self._runs.ends(parts, line + depth, depth, promise + freer, line + snap.ydstogo)[:, :, ::-1]
        ends[0, :, 0] += (catches - runs).sum(axis=1)
        either = ends[0] + ends[1]
        expected_yards = to_goal - np.vecdot(either, YARDLINES)
        # A return counts from the goal line at the furthest.
        landing = np.maximum(to_goal - passes["ball_depth"] - deeper, 0)
        returned = self._returns.ends(weights[1:], landing, depth, return_promise)[0]

        # To first order, a model's error in a mean over donors is its error at their mean terms.
        run_errors, log_odds_errors = expect(mean_terms, self._errors)
        mean_depth = np.vecdot(catches, depth)
        run = np.maximum(expected_yards - mean_depth, 0)[:, None]
        odds = totals[1] / (missed.sum(axis=1, keepdims=True) - totals[1]) * np.exp(log_odds_errors)
        shares = odds / (1 + odds)
        return Endings(
            ends[0],
            ends[1],
            returned,
            shares,
            (depth_errors + run * (run_errors + promise_errors)).astype(np.float32),
            mean_depth,
            passes["total_time"].mean(axis=1),
            expected_yards,
            np.vecdot(1 - caught, shares) / caught.shape[1],
            caught.mean(axis=1) * either[:, 0],
        )
