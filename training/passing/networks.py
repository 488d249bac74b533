"""Fits small neural networks by least squares, with a penalty that holds pairs of rows in order.

scikit-learn's networks take no such penalty.
"""

from itertools import chain, pairwise

import numpy as np

from hashmark.passing.outlook import Layer, forward

NETWORKS, HIDDEN = 8, (96, 48)
STEPS, BATCH, PAIRS = 3000, 128, 64
FIRST_STEP, DECAY = 4e-3, 3e-3  # Adam's first step size, and the penalty on squared weights
ORDER = 3.0  # the cost of a unit by which a pair is out of order, against half a squared unit of error
PAIR_GAP = 0.01  # by which a pair should be in order


def loss(layers: list[Layer], x: np.ndarray, y: np.ndarray) -> tuple[float, list[Layer]]:
    """The networks' total loss on a batch, and its gradient in each weight and bias.

    `x` is [network, row, input]: a row for each of `y`'s, then the pairs' lower rows, then their higher ones.
    """
    rows = y.shape[1]
    pairs = (x.shape[1] - rows) // 2
    *inputs, output = forward(layers, x)
    fitted, lower, higher = np.split(output, [rows, rows + pairs], axis=1)
    miss = fitted - y
    disorder = np.maximum(lower + PAIR_GAP - higher, 0) * np.eye(1, y.shape[2], dtype=x.dtype)
    squared_weights = sum(np.vdot(weights, weights) for weights, _ in layers)
    total = np.vdot(miss, miss) / (2 * rows) + ORDER * disorder.sum() / pairs + DECAY * squared_weights / 2

    push = np.sign(disorder) * (ORDER / pairs)
    error, gradients = np.concatenate([miss / rows, push, -push], axis=1), []
    for (weights, _), below in zip(layers[::-1], inputs[::-1], strict=True):
        gradients.append((below.mT @ error + DECAY * weights, error.sum(axis=1, keepdims=True)))
        error = (error @ weights.mT) * (below > 0)
    return float(total), gradients[::-1]


def fit_networks(x: np.ndarray, y: np.ndarray, pairs: np.ndarray, random: np.random.Generator) -> list[Layer]:
    """Fit `y` on `x`, both standardized. The first output should rise from `pairs[0]` to `pairs[1]`."""
    x, y, pairs = (values.astype(np.float32) for values in (x, y, pairs))
    layers = [
        (random.normal(0, n**-0.5, (NETWORKS, n, m)).astype(x.dtype), np.zeros((NETWORKS, 1, m), x.dtype))
        for n, m in pairwise([x.shape[1], *HIDDEN, y.shape[1]])
    ]
    parameters = list(chain(*layers))
    moments = [np.zeros((2, *values.shape), x.dtype) for values in parameters]
    for step in range(1, STEPS + 1):
        rows = random.integers(len(x), size=(NETWORKS, BATCH))
        paired = pairs[:, random.integers(pairs.shape[1], size=(NETWORKS, PAIRS))]
        _, gradients = loss(layers, np.concatenate([x[rows], *paired], axis=1), y[rows])
        rate = FIRST_STEP * (1 - step / STEPS) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for values, (mean, square), gradient in zip(parameters, moments, chain(*gradients), strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 + 1e-16 - square)
            values -= rate * mean / np.sqrt(square)
            values[np.abs(values) < 1e-12] = 0  # Dead weights decay to denormals, which are very slow.
    return layers
