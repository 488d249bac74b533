"""Evaluates every posterior draw of a probit forest on LANES versions of a row at once.

    P(catch) = Phi(f(x)),  where f is the sum of the trees

Each version of a row has a donor, and f falls into three parts:

    f(x) = f_donor(what is borrowed from him) + f_row(what is the same in every version) + f_mixed(x)

The first is summed once a donor, at start-up, and the second once a row. Only the third, a fifth of the
terms, is summed for every version.
"""

from collections.abc import Mapping

import numpy as np

from hashmark.passing.forest_kernels import F32, LANES, Shortcut, predict, sums
from hashmark.passing.terms import terms_of

CACHE_LINE = 64  # bytes


def _aligned(rows: int) -> np.ndarray:
    """An empty [row, lane] that starts on a cache line, since a load across two lines costs double."""
    room = np.empty(rows * LANES + CACHE_LINE, F32)
    start = -room.ctypes.data % CACHE_LINE // room.itemsize
    return room[start : start + rows * LANES].reshape(rows, LANES)


def _read_only(arrays: Mapping[str, np.ndarray], columns: np.ndarray) -> np.ndarray:
    """Which terms have no condition on any but these columns."""
    sizes = arrays["term_size"]
    terms = np.repeat(np.arange(len(sizes)), sizes)
    return np.bincount(terms, columns[arrays["split_column"]], len(sizes)) == sizes


class Forest:
    """Its splits number the columns `used`.

    `pool` is [donor, column]. A row is quick if its `steady` columns are the same in every lane and its
    `borrowed` ones are its donors' own. Any other row gets the same answer, at a third of the speed.
    """

    def __init__(
        self,
        arrays: Mapping[str, np.ndarray],
        used: np.ndarray,
        pool: np.ndarray,
        steady: np.ndarray,
        borrowed: np.ndarray,
    ) -> None:
        self._used, self.draws = used, int(arrays["term_draw"].max()) + 1
        of_donor = _read_only(arrays, np.isin(used, borrowed))
        of_row = _read_only(arrays, np.isin(used, steady)) & ~of_donor
        no_gates = np.zeros(len(used), bool)
        self._terms = terms_of(arrays, np.ones_like(of_donor), no_gates)
        self._row_terms = terms_of(arrays, of_row, no_gates)
        donor_sums = sums(terms_of(arrays, of_donor, no_gates), pool, used, *self._scratch())
        mixed = terms_of(arrays, ~of_donor & ~of_row, np.isin(used, steady))
        self._shortcut = Shortcut(mixed, steady, borrowed, pool, donor_sums)

    def _scratch(self) -> tuple[np.ndarray, np.ndarray]:
        """Room for one row's signed columns, and for its f in each draw."""
        room = _aligned(2 * len(self._used) + self.draws)
        return room[: -self.draws], room[-self.draws :]

    def predict(self, rows: np.ndarray, donors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean probability in each draw, and in each lane, of `rows` [row, column, lane]."""
        passes, columns = self._shortcut.pool.shape
        if rows.shape != (len(donors), columns, LANES) or donors.shape[1] != LANES or donors.max() >= passes:
            raise ValueError("these rows and donors do not fit the forest")  # Kernels do not check bounds.
        rows = np.ascontiguousarray(rows, F32)
        scratch = self._scratch()
        row_sums = sums(self._row_terms, rows[:, :, 0].copy(), self._used, *scratch)
        return predict(self._terms, self._shortcut, rows, donors, row_sums, self._used, *scratch)
