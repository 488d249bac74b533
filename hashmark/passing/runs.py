"""How far the man with the ball runs, after a catch or an interception.

A linear model gives each pass a *promise*, about the logarithm of the run to expect. A table then holds the
distribution of yards on real runs of that promise and depth, as if no goal line cut them short. Depth counts
because a man who catches a deep ball is more often stopped either at once or never.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hashmark.jit import kernel
from hashmark.passing.play import END_ZONE

YARDS = np.arange(-12, 100)  # of a run; a receiver can be driven back, and a spot can be charted wrongly
DEPTHS = np.array([0.0, 10.0, 20.0, 30.0])  # yards past the line, at which the table has its rows
LENGTH = 100  # yards between the goal lines
_OWN_GOAL = int(END_ZONE - YARDS[0])  # the place of the runner's own goal line, in `_spread`'s answer


@kernel()
def table_row(depth: Any, promise: Any, least: float, most: float, count: int) -> Any:
    """The nearest depth's fractional row. Each of DEPTHS has `count` promises, from `least` to `most`."""
    place = np.minimum(np.maximum((promise - least) * ((count - 1) / max(most - least, 1e-9)), 0), count - 1)
    return place + count * np.minimum(np.maximum(np.rint(depth / DEPTHS[1]), 0), len(DEPTHS) - 1)


@kernel(fastmath={"contract"})
def _spread(
    weights: np.ndarray, runs: np.ndarray, table: np.ndarray, least: float, most: float
) -> np.ndarray:
    """out[part, row, start + k] = the sum over lanes of weights[part, row, lane] * table[its row, k]

    A start or a row between two whole numbers goes up or down by the lane's own fraction, so the mean holds.
    """
    (parts, rows, lanes), width = weights.shape, table.shape[1]
    out = np.zeros((parts, rows, int(END_ZONE) + LENGTH + width), np.float32)
    for row in range(rows):
        for lane in range(lanes):
            fraction, start = lane * 0.618034 % 1, runs[0, row, lane] + END_ZONE
            first = min(max(int(start + fraction), 0), out.shape[2] - width)
            kind = table_row(runs[1, row, lane], runs[2, row, lane], least, most, len(table) // len(DEPTHS))
            shape = table[min(max(int(kind + fraction), 0), len(table) - 1)]
            for part in range(parts):
                weight, line = weights[part, row, lane], out[part, row, first : first + width]
                for place in range(width):
                    line[place] += weight * shape[place]
    return out


@kernel()
def _on_the_field(spread: np.ndarray, line_to_gain: int, marked_short: float) -> np.ndarray:
    """Yards are rounded, but a ball that is an inch short of a line is recorded a yard short of it."""
    ends = np.zeros((len(spread), spread.shape[1], LENGTH + 1), np.float32)
    for part in range(len(spread)):
        for row in range(spread.shape[1]):
            for place, chance in enumerate(spread[part, row]):
                yards = place - _OWN_GOAL
                if yards in (line_to_gain, LENGTH):
                    ends[part, row, yards - 1] += marked_short * chance
                    chance *= np.float32(1 - marked_short)
                ends[part, row, min(max(yards, 0), LENGTH)] += chance
    return ends


class Runs:
    def __init__(self, arrays: Mapping[str, np.ndarray], name: str) -> None:
        self._table = arrays[f"{name}_yards"].astype(np.float32).reshape(-1, len(YARDS))
        self._promises = arrays[f"{name}_promises"].tolist()
        self._marked_short = float(arrays.get(f"{name}_marked_short", 0))

    def ends(
        self,
        weights: np.ndarray,
        starts: np.ndarray,
        depths: np.ndarray,
        promises: np.ndarray,
        line_to_gain: int = LENGTH,
    ) -> np.ndarray:
        """[part, row, yards from the runner's own goal line]: where runs end, summed over the lanes.

        `weights` is [part, row, lane], and the rest are [row, lane]. The first and last are the end zones.
        """
        runs = np.array([starts, depths, promises], np.float32)
        spread = _spread(np.ascontiguousarray(weights, np.float32), runs, self._table, *self._promises)
        return _on_the_field(spread, line_to_gain, self._marked_short)
