"""How far the man with the ball runs, after a catch or an interception.

A linear model gives each pass a *promise*, about the logarithm of the run to expect. A table then holds the
distribution of yards on real runs of that promise and depth, as if no goal line cut them short. Depth counts
because a man who catches a deep ball is more often stopped either at once or never.
"""

from collections.abc import Mapping

import numpy as np

from hashmark.jit import kernel
from hashmark.passing.play import END_ZONE

YARDS = np.arange(-12, 100)  # of a run; a receiver can be driven back, and a spot can be charted wrongly
DEPTHS = np.array([0.0, 10.0, 20.0, 30.0])  # yards past the line, at which the table has its rows
LENGTH = 100  # yards between the goal lines
_BEHIND = int(END_ZONE)  # yards behind his own goal line that a runner may start
_STARTS = _BEHIND + LENGTH + 1


@kernel(fastmath={"contract"})
def _spread(weights: np.ndarray, starts: np.ndarray, kinds: np.ndarray, table: np.ndarray) -> np.ndarray:
    """out[part, row, start + k] = the sum over lanes of weights[part, row, lane] * table[kind, k]

    A start or a kind between two whole numbers goes up or down by the lane's own fraction, so that the mean
    holds. Starts are held to the first _STARTS places, and kinds to the table.
    """
    parts, rows, lanes = weights.shape
    width = table.shape[1]
    out = np.zeros((parts, rows, _STARTS - 1 + width), np.float32)
    for row in range(rows):
        for lane in range(lanes):
            fraction = lane * 0.618034 % 1
            start = min(max(int(starts[row, lane] + fraction), 0), _STARTS - 1)
            shape = table[min(max(int(kinds[row, lane] + fraction), 0), len(table) - 1)]
            for part in range(parts):
                weight, line = weights[part, row, lane], out[part, row, start : start + width]
                for place in range(width):
                    line[place] += weight * shape[place]
    return out


def table_rows(depths: np.ndarray, promises: np.ndarray, ends: np.ndarray, count: int) -> np.ndarray:
    """The nearest depth's fractional row, where each of DEPTHS has `count` promises between these `ends`."""
    least, most = ends.tolist()
    place = np.minimum(np.maximum((promises - least) * ((count - 1) / (most - least or 1)), 0), count - 1)
    return place + count * np.minimum(np.maximum(np.rint(depths / float(DEPTHS[1])), 0), len(DEPTHS) - 1)


class Runs:
    def __init__(self, arrays: Mapping[str, np.ndarray], name: str) -> None:
        self._table = arrays[f"{name}_yards"].astype(np.float32).reshape(-1, len(YARDS))
        self._promises = arrays[f"{name}_promises"]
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
        kinds = table_rows(depths, promises, self._promises, len(self._table) // len(DEPTHS))
        spread = _spread(
            *(np.ascontiguousarray(a, np.float32) for a in (weights, starts + _BEHIND, kinds)), self._table
        )
        own_goal = _BEHIND - YARDS[0]
        # Yards are rounded, but a ball that is an inch short of a line is recorded a yard short of it.
        for line in sorted({own_goal + line_to_gain, own_goal + LENGTH}):
            short = self._marked_short * spread[:, :, line]
            spread[:, :, line] -= short
            spread[:, :, line - 1] += short
        ends = spread[:, :, own_goal : own_goal + LENGTH + 1]
        ends[:, :, 0] = spread[:, :, : own_goal + 1].sum(axis=2)
        ends[:, :, -1] = spread[:, :, own_goal + LENGTH :].sum(axis=2)
        return ends
