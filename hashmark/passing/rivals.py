"""Compares the receivers of one frame, draw by draw."""

import numpy as np

from hashmark.jit import kernel


@kernel(error_model="numpy")
def probability_best(frames: np.ndarray, draws: np.ndarray, in_support: np.ndarray) -> np.ndarray:
    """The share of `draws` [row, draw] in which each row is the highest of its frame. A tie is shared.

    A row that is not in support is no rival to one that is.
    """
    rows, count = draws.shape
    draws = draws + 2.0 * in_support.reshape(-1, 1)
    highest, ties = np.full((frames.max() + 1, count), -np.inf), np.zeros((frames.max() + 1, count))
    for row in range(rows):
        for draw in range(count):
            highest[frames[row], draw] = max(highest[frames[row], draw], draws[row, draw])
    for row in range(rows):
        for draw in range(count):
            ties[frames[row], draw] += draws[row, draw] == highest[frames[row], draw]
    wins = np.zeros(rows)
    for row in range(rows):
        for draw in range(count):
            wins[row] += (draws[row, draw] == highest[frames[row], draw]) / ties[frames[row], draw]
    return wins / count
