"""EHCP, by Equation 2 of Deshpande and Evans (2019), once for each posterior draw n of the forest:

    EHCP[n] = mean over donors m of  F[n](x_obs, x_miss[m])  +  error[n]

F is the chance of a catch, x_obs is what is known of the pass, and x_miss[m] is the rest, from donor m. The
paper has no error term: it widens the interval for the donors being a sample, and for the spread of the
networks that choose them, and does not move the mean.
"""

from collections.abc import Callable, Mapping
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from hashmark.artifacts import Artifact
from hashmark.passing.catalog import AT_THROW, COLUMN, Table
from hashmark.passing.endings import EndingModel, Endings
from hashmark.passing.first_down import first_down_if_caught
from hashmark.passing.forest import Forest
from hashmark.passing.hypothetical import ADAPTED, Imputed, carry_ball, keep_within_reach, reconcile
from hashmark.passing.imputation import Imputation, Match, Pool
from hashmark.passing.imputation_error import imputation_errors, mixtures
from hashmark.passing.play import PlaySituation
from hashmark.passing.players import Players

ROWS_AT_ONCE = 96  # bounds the memory that the imputed values take

_PROBITS = np.linspace(-6, 6, 1201)
_CHANCES = np.array([NormalDist().cdf(z) for z in _PROBITS])


class Forecast(NamedTuple):
    draws: np.ndarray  # [row, posterior draw]
    in_support: np.ndarray
    first_down: np.ndarray  # NaN unless the snap was given
    endings: Endings | None  # None unless the snap was given, and the model has them


def _joined(parts: list[Forecast]) -> Forecast:
    if len(parts) == 1:
        return parts[0]
    draws, in_support, first_down, endings = zip(*parts, strict=True)
    every_ending = endings[0] and Endings(*map(np.concatenate, zip(*endings, strict=True)))
    return Forecast(
        np.concatenate(draws), np.concatenate(in_support), np.concatenate(first_down), every_ending
    )


class Forecaster:
    def __init__(self, artifact: Artifact, endings: Mapping[str, np.ndarray] | None) -> None:
        """`endings` are the play-by-play's. Those that were fitted on the tracking take their place."""
        self.covariates = artifact.card.covariates
        used = np.array([COLUMN[name] for name in self.covariates])
        self.pool = Pool(artifact.arrays, used)
        steady = used[used < len(AT_THROW)]
        borrowed = np.setdiff1d(used, [*steady, *(COLUMN[name] for name in ADAPTED)])
        self.forest = Forest(artifact.arrays, used, self.pool.passes, steady, borrowed)
        self.players = Players(artifact.arrays)
        self._waves = artifact.arrays["waves"]
        self._mixture = mixtures(self.pool.outlook.opinions.count, self.forest.draws, seed=0)
        self._endings = None
        if endings:
            self._endings = EndingModel({**endings, **artifact.arrays}, self.pool, self.forest.draws)
        else:
            self._first_down = artifact.arrays["first_down"]

    def __call__(
        self,
        known: Table,
        imputation: Imputation = "similar",
        impute: Callable[[slice, Match], Table] | None = None,
        *,
        skill: np.ndarray | None = None,
        snap: PlaySituation | None = None,
    ) -> Forecast:
        """Average over what `known` leaves out. `impute` replaces the usual way to make some rows' passes.

        `skill` is the players' own, from `Players`.
        """
        parts = []
        for start in range(0, len(known), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            match = self.pool.match(known.rows(rows), imputation)
            passes = impute(rows, match) if impute else self.impute(known.rows(rows), match, imputation)
            parts.append(self._average(passes, match, None if skill is None else skill[rows], snap))
        return _joined(parts)

    def impute(self, known: Table, match: Match, imputation: Imputation) -> Imputed:
        """(x_obs, x_miss[m]) for each row and each of its donors."""
        passes = Imputed(known.values.astype(np.float32)[:, :, None], self.pool.values(match.donors))
        carry_ball(passes)
        if imputation == "similar":
            keep_within_reach(passes)
        reconcile(passes)
        return passes

    def _average(
        self, passes: Table, match: Match, skill: np.ndarray | None, snap: PlaySituation | None
    ) -> Forecast:
        by_draw, by_donor = self.forest.predict(passes.values, match.donors)
        draws = (by_draw + imputation_errors(by_donor, match, self._waves, self._mixture)).clip(0, 1)
        if skill is not None:
            shifted = np.interp(np.interp(draws, _CHANCES, _PROBITS) + skill, _PROBITS, _CHANCES)
            draws = np.where(skill == 0, draws, shifted)
        endings, if_caught = None, np.full(len(draws), np.nan)
        if snap and self._endings:
            endings = self._endings(passes, match, by_donor, draws, snap)
            if_caught = endings.reaching(snap.yardline_100 - snap.ydstogo).clip(max=1)
        elif snap:
            if_caught = first_down_if_caught(passes, by_donor, self._first_down)
        return Forecast(draws, match.in_support, draws.mean(axis=1) * if_caught, endings)
