"""Evaluates every posterior draw of a probit forest on LANES versions of a row at once.

A forest is held as a sum of terms, each a value times a product of conditions. Conditions on columns that are
the same in every version of a row are tested once. The rest are tested on all the versions together, with no
branch that depends on the data.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numba import njit

from app.jit import kernel
from app.passing.lanes import LANES, add, spread, store, where_above

F32 = np.float32
CACHE_LINE = 64  # bytes


class _Plan(NamedTuple):
    """Terms in order of draw, then of how many varying conditions they have.

    A condition is `signed[column] > threshold`, where `signed` holds each covariate and then its negative.
    """

    values: np.ndarray
    counts: np.ndarray  # [draw, k]: how many terms have k varying conditions
    gate_ends: np.ndarray  # [draw]: where its conditions on steady columns end
    gate_terms: np.ndarray  # counted from the draw's first term
    gate_columns: np.ndarray
    gate_thresholds: np.ndarray
    columns: np.ndarray
    thresholds: np.ndarray


def _plan(arrays: Mapping[str, np.ndarray], steady: int) -> _Plan:
    draw, value = arrays["term_draw"].astype(np.intp), arrays["term_value"]
    term = np.repeat(np.arange(len(draw)), arrays["term_size"])
    column, above, threshold = arrays["split_column"], arrays["split_above"], arrays["split_threshold"]
    varies = column >= steady
    # x <= t is -x > -t less one step, so one comparison serves both sides of a split.
    column = (2 * column + ~above).astype(np.uint8)
    threshold = np.where(above, threshold, np.nextafter(-threshold, F32(-np.inf)))

    size = np.bincount(term[varies], minlength=len(draw))
    order = np.lexsort((size, draw))
    place = np.argsort(order)[term]
    gates, tests = (
        np.flatnonzero(part)[np.argsort(place[part], kind="stable")] for part in (~varies, varies)
    )
    counts = np.zeros((draw.max() + 1, size.max() + 2), np.uint32)
    np.add.at(counts, (draw, size), 1)
    first_term = np.searchsorted(draw[order], draw[term[gates]])
    return _Plan(
        value[order],
        counts,
        np.bincount(draw[term[gates]], minlength=len(counts)).cumsum().astype(np.uint32),
        (place[gates] - first_term).astype(np.uint32),
        column[gates],
        threshold[gates],
        column[tests],
        threshold[tests],
    )


@njit(inline="always", fastmath={"contract"}, error_model="numpy")
def _normal_cdf(z: np.float32) -> np.float32:
    """Abramowitz and Stegun's 26.2.19, good to 2e-7, which needs no call to a library."""
    x = min(abs(z), F32(8))
    p = F32(0.0000380036) + x * (F32(0.0000488906) + x * F32(0.0000053830))
    p = F32(1) + x * (F32(0.0498673470) + x * (F32(0.0211410061) + x * (F32(0.0032776263) + x * p)))
    for _ in range(4):
        p *= p
    tail = F32(0.5) / p
    return F32(1) - tail if z > 0 else tail


@kernel()
def _sum_terms(plan: _Plan, signed: np.ndarray, latent: np.ndarray) -> None:
    """Fill `latent[draw]` with the forest's sum for each lane of `signed`."""
    values, counts, gate_ends, gate_terms, gate_columns, gate_thresholds, columns, thresholds = plan
    weights, steady = values.copy(), signed[:, 0].copy()
    one = np.uint64(1)  # Unsigned indices spare numba a test for negative ones.
    term = gate = test = np.uint64(0)
    for draw in range(len(counts)):
        while gate < gate_ends[draw]:
            weights[term + gate_terms[gate]] *= F32(steady[gate_columns[gate]] > gate_thresholds[gate])
            gate += one
        base = F32(0)
        for _ in range(counts[draw, 0]):
            base += weights[term]
            term += one
        total = spread(base)
        for _ in range(counts[draw, 1]):
            total = add(total, where_above(spread(weights[term]), signed, columns[test], thresholds[test]))
            term += one
            test += one
        for size in range(2, counts.shape[1]):
            for _ in range(counts[draw, size]):
                part = spread(weights[term])
                for _ in range(size):
                    part = where_above(part, signed, columns[test], thresholds[test])
                    test += one
                total = add(total, part)
                term += one
        store(latent, draw, total)


@kernel(fastmath={"contract", "reassoc"}, error_model="numpy")
def _average(latent: np.ndarray, by_draw: np.ndarray, by_lane: np.ndarray) -> None:
    share = F32(1 / len(latent))
    for draw in range(len(latent)):
        total = F32(0)
        for lane in range(LANES):
            probability = _normal_cdf(latent[draw, lane])
            total += probability
            by_lane[lane] += probability * share
        by_draw[draw] = total / LANES


@kernel()
def _predict(
    quick: _Plan, general: _Plan, steady: int, rows: np.ndarray, used: np.ndarray, signed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    latent = np.empty((len(quick.counts), LANES), F32)
    by_draw, by_lane = np.empty((len(rows), len(latent)), F32), np.zeros((len(rows), LANES), F32)
    for row in range(len(rows)):
        varies = False
        for column in range(len(used)):
            lanes = rows[row, used[column]]
            for lane in range(LANES):
                signed[2 * column, lane], signed[2 * column + 1, lane] = lanes[lane], -lanes[lane]
                varies |= (column < steady) & (lanes[lane] != lanes[0])
        _sum_terms(general if varies else quick, signed, latent)
        _average(latent, by_draw[row], by_lane[row])
    return by_draw, by_lane


class Forest:
    """Its splits number the columns `used`, of which the first `steady` seldom vary within a row."""

    def __init__(self, arrays: Mapping[str, np.ndarray], used: np.ndarray, steady: int) -> None:
        self._used, self._steady = used, steady
        self._plans = _plan(arrays, steady), _plan(arrays, 0)
        self.draws = len(self._plans[0].counts)

    def predict(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For `rows` [row, column, lane]: the mean probability in each draw, and in each lane."""
        if rows.shape[1] <= self._used.max() or rows.shape[2] != LANES:
            raise ValueError(f"rows of shape {rows.shape} do not fit this forest")
        size = 2 * len(self._used) * LANES
        room = np.empty(size + CACHE_LINE, F32)
        start = -room.ctypes.data % CACHE_LINE // room.itemsize  # A load across two lines costs double.
        signed = room[start : start + size].reshape(-1, LANES)
        return _predict(*self._plans, self._steady, np.ascontiguousarray(rows, F32), self._used, signed)
