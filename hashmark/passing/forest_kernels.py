"""The forest's compiled loops. Each lane is one version of a row, and loops over lanes become vector code.

They share a file because numba's cache notices a change only in the file of the kernel that was called.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from hashmark.jit import kernel
from hashmark.passing.terms import BUNDLE, Terms

LANES = 128
F32 = np.float32


class Shortcut(NamedTuple):
    mixed: Terms
    steady: np.ndarray
    borrowed: np.ndarray
    pool: np.ndarray
    donor_sums: np.ndarray  # [donor, draw]


@kernel()
def _gated_values(terms: Terms, signed: np.ndarray) -> np.ndarray:
    """The values, with 0 for a term that has a shut gate."""
    values, steady = terms.values.copy(), signed[:, 0].copy()
    slots, columns, thresholds = terms.gate_slots, terms.gate_columns, terms.gate_thresholds
    for gate in range(len(slots)):
        values[slots[gate]] *= F32(steady[columns[gate]] > thresholds[gate])
    return values


@njit(inline="always")
def _four(slots: np.ndarray, group: int) -> tuple:
    """A group of four entries as a tuple, which stays in registers through the loop that follows."""
    first, one = np.uint64(4 * group), np.uint64(1)  # Unsigned, to spare a test for a negative index.
    return slots[first], slots[first + one], slots[first + one + one], slots[first + one + one + one]


@njit(inline="always")
def _tested(signed: np.ndarray, lane: int, column: tuple, threshold: tuple) -> tuple[bool, ...]:
    return (
        signed[column[0], lane] > threshold[0],
        signed[column[1], lane] > threshold[1],
        signed[column[2], lane] > threshold[2],
        signed[column[3], lane] > threshold[3],
    )


@njit(inline="always")
def _if(holds: bool, value: np.float32) -> np.float32:
    return value if holds else F32(0)


@kernel()
def _add_terms(terms: Terms, signed: np.ndarray, latent: np.ndarray) -> None:
    """latent[draw, lane] += f(signed[:, lane]) in that draw."""
    values, columns, thresholds = _gated_values(terms, signed), terms.columns, terms.thresholds
    draws, ends_term = terms.draws, terms.ends_term
    # A width that is known when this is compiled shortens the set-up of every loop.
    signed, latent = signed.reshape(len(signed), LANES), latent.reshape(len(latent), LANES)

    for bundle in range(terms.first_pair):
        draw, value = draws[bundle], _four(values, bundle)
        column, threshold = _four(columns, bundle), _four(thresholds, bundle)
        for lane in range(LANES):
            a, b, c, d = _tested(signed, lane, column, threshold)
            latent[draw, lane] += (_if(a, value[0]) + _if(b, value[1])) + (
                _if(c, value[2]) + _if(d, value[3])
            )

    for bundle in range(terms.first_pair, terms.first_long):
        draw, value = draws[bundle], _four(values, bundle)
        column, threshold = _four(columns, bundle), _four(thresholds, bundle)
        for lane in range(LANES):
            a, b, c, d = _tested(signed, lane, column, threshold)
            latent[draw, lane] += _if(a & b, value[0]) + _if(c & d, value[2])

    held = np.ones(LANES, F32)  # 0 in the lanes where an earlier bundle of the same term has failed
    for bundle in range(terms.first_long, len(draws)):
        draw, value = draws[bundle], values[BUNDLE * bundle]
        column, threshold = _four(columns, bundle), _four(thresholds, bundle)
        goes_on = F32(not ends_term[bundle])
        for lane in range(LANES):
            a, b, c, d = _tested(signed, lane, column, threshold)
            holds = _if(a & b & c & d, held[lane])
            latent[draw, lane] += holds * value
            held[lane] = holds * goes_on + (F32(1) - goes_on)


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
def _load_signed(row: np.ndarray, used: np.ndarray, signed: np.ndarray) -> None:
    for column in range(len(used)):
        lanes = row[used[column]]
        for lane in range(LANES):
            signed[2 * column, lane], signed[2 * column + 1, lane] = lanes[lane], -lanes[lane]


@kernel()
def sums(
    terms: Terms, passes: np.ndarray, used: np.ndarray, signed: np.ndarray, latent: np.ndarray
) -> np.ndarray:
    """f [pass, draw] of `passes` [pass, column], which take a lane each."""
    found = np.empty((len(passes), len(latent)), F32)
    signed[:] = 0
    for start in range(0, len(passes), LANES):
        some = passes[start : start + LANES]
        for lane in range(len(some)):
            for column in range(len(used)):
                value = some[lane, used[column]]
                signed[2 * column, lane], signed[2 * column + 1, lane] = value, -value
        latent[:] = 0
        _add_terms(terms, signed, latent)
        for lane in range(len(some)):
            for draw in range(len(latent)):
                found[start + lane, draw] = latent[draw, lane]
    return found


@kernel()
def _is_usual(row: np.ndarray, donors: np.ndarray, shortcut: Shortcut) -> bool:
    steady, borrowed, pool = shortcut.steady, shortcut.borrowed, shortcut.pool
    differences = 0
    for column in steady:
        for lane in range(LANES):
            differences += row[column, lane] != row[column, 0]
    for lane in range(LANES):
        donor = pool[donors[lane]]
        for column in borrowed:
            differences += row[np.uint64(column), lane] != donor[np.uint64(column)]
    return differences == 0


@kernel()
def _gather(table: np.ndarray, donors: np.ndarray, lanes: np.ndarray) -> None:
    """lanes = table[donors].T, four donors at a time so that their rows stay in the cache."""
    for group in range(LANES // 4):
        a, b, c, d = _four(donors, group)
        lane = 4 * group
        for column in range(len(lanes)):
            lanes[column, lane], lanes[column, lane + 1] = table[a, column], table[b, column]
            lanes[column, lane + 2], lanes[column, lane + 3] = table[c, column], table[d, column]


@kernel()
def in_lanes(table: np.ndarray, donors: np.ndarray) -> np.ndarray:
    """[row, column, lane], from `table` [donor, column] and `donors` [row, lane]."""
    rows = np.empty((len(donors), table.shape[1], LANES), F32)
    for row in range(len(donors)):
        _gather(table, donors[row].astype(np.uint32), rows[row])
    return rows


@kernel()
def predict(
    terms: Terms,
    shortcut: Shortcut,
    rows: np.ndarray,
    donors: np.ndarray,
    row_sums: np.ndarray,
    used: np.ndarray,
    signed: np.ndarray,
    latent: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    by_draw, by_lane = np.empty((len(rows), len(latent)), F32), np.zeros((len(rows), LANES), F32)
    for row in range(len(rows)):
        _load_signed(rows[row], used, signed)
        if _is_usual(rows[row], donors[row], shortcut):
            _gather(shortcut.donor_sums, donors[row].astype(np.uint32), latent)
            for draw, row_sum in enumerate(row_sums[row]):
                for lane in range(LANES):
                    latent[draw, lane] += row_sum
            _add_terms(shortcut.mixed, signed, latent)
        else:
            latent[:] = 0
            _add_terms(terms, signed, latent)
        _average(latent, by_draw[row], by_lane[row])
    return by_draw, by_lane
