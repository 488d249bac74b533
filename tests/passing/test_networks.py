from itertools import chain, pairwise

import numpy as np
import pytest

from hashmark.passing.outlook import forward
from training.passing import networks


def test_the_gradient_equals_finite_differences_of_the_loss():
    random, step = np.random.default_rng(0), 1e-6
    layers = [
        (random.normal(size=(2, n, m)), random.normal(size=(2, 1, m))) for n, m in pairwise([3, 5, 4, 2])
    ]
    x, y = random.normal(size=(2, 6 + 2 * 8, 3)), random.normal(size=(2, 6, 2))
    lower, higher = np.split(forward(layers, x)[-1][:, 6:, 0], 2, axis=1)
    assert (lower > higher).any() and (lower < higher - networks.PAIR_GAP).any()

    for values, gradient in zip(chain(*layers), chain(*networks.loss(layers, x, y)[1]), strict=True):
        for index in np.ndindex(values.shape):
            losses = []
            for move in step, -2 * step:
                values[index] += move
                losses.append(networks.loss(layers, x, y)[0])
            values[index] += step
            assert gradient[index] == pytest.approx((losses[0] - losses[1]) / (2 * step), abs=1e-6)


def test_pairs_hold_the_first_output_in_order_against_the_data(monkeypatch):
    monkeypatch.setattr(networks, "STEPS", 300)
    random = np.random.default_rng(0)
    x = random.normal(size=(500, 1))
    layers = networks.fit_networks(x, -x.repeat(2, axis=1), np.array([x, x + 1]), random)
    held, free = np.diff(forward(layers, np.array([[-1.0], [1.0]]))[-1].mean(axis=0), axis=0)[0]
    assert held > -0.1 and free == pytest.approx(-2, abs=0.2)
