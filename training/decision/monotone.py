"""Removes the small reversals that noise leaves in a table."""

import numpy as np


def rising(values: np.ndarray, axis: int) -> np.ndarray:
    """The mean of the least rising curve above and the greatest below. Other axes that rise still do."""
    above = np.moveaxis(values, axis, 0).copy()
    below = above.copy()
    for i in range(1, len(above)):
        np.maximum(above[i], above[i - 1], out=above[i])
        np.minimum(below[-1 - i], below[-i], out=below[-1 - i])
    return np.moveaxis((above + below) / 2, 0, axis)


def falling(values: np.ndarray, axis: int) -> np.ndarray:
    return -rising(-values, axis)
