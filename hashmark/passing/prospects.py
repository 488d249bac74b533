"""Corrects a throw's donors, who are picked to be as catchable as it is, and may be deeper or have more room.

Some networks forecast two things of a throw, if it is caught: how far past the receiver's present spot, and
the promise of his run, apart from what he owes to separation.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hashmark.passing.catalog import Table
from hashmark.passing.imputation import Match, Pool
from hashmark.passing.imputation_error import mixtures
from hashmark.passing.outlook import Networks
from hashmark.products import expect


class Correction(NamedTuple):
    deeper: np.ndarray  # [row, donor]: the throw's forecast less the donor's
    freer: np.ndarray  # [row, 1]: the forecast promise less the donors' mean
    depth_errors: np.ndarray  # [row, draw], from the networks' spread; like the next
    promise_errors: np.ndarray


NO_CORRECTION = Correction(*np.zeros((4, 1, 1), np.float32))


class Prospects:
    def __init__(self, arrays: Mapping[str, np.ndarray], pool: Pool, draws: int) -> None:
        self._networks = Networks(arrays, "prospect")
        self._promise = arrays["prospect_promise"].astype(np.float32)  # by term
        throws = pool.outlook.standardized(Table(pool.passes))
        self._depths = np.nan_to_num(self._networks(throws)[:, :, 0].mean(axis=0)).astype(np.float32)
        self._mixture = mixtures(self._networks.count, draws, seed=3)[None]

    def __call__(self, match: Match, mean_terms: np.ndarray) -> Correction:
        """Given the donors' mean terms. There is none where they were not picked by the throw alone."""
        opinions = self._networks(match.throws).T  # [depth | promise, row, network]
        expected = opinions.sum(axis=2, keepdims=True) / self._networks.count
        depth, freedom = expected.astype(np.float32)
        errors = expect(opinions - expected, self._mixture)
        freer = freedom - (mean_terms @ self._promise)[:, None]
        correction = Correction(depth - self._depths[match.donors], freer, *errors)
        if (unmatched := np.isnan(match.throws[:, 0])).any():
            for values in correction:
                values[unmatched] = 0
        return correction
