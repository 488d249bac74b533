"""What a throw's covariates lead one to expect of its arrival. Two throws are similar if their outlooks are.

The outlook is the mean of a few small neural networks, so it moves smoothly along a route.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from hashmark.jit import kernel
from hashmark.passing.catalog import COLUMN, COVERED, Table, downfield_speed
from hashmark.products import expect

Layer = tuple[np.ndarray, np.ndarray]  # weights [network, input, output] and biases
LAYERS = 3

# Each expected quantity, with the difference in it that counts as one unit of distance between two throws.
AXES = {
    "completion": 0.025,
    "air_time": 0.15,
    "arrival_separation": 0.4,
    "arrival_speed": 1.0,
    "ball_sideline_distance": 1.5,
    "ball_gain": 3.0,
    "ball_end_line_distance": 3.0,
}
FADE = 2.0  # yards, over which a defender fades from view before he is censored
REACH = 3.0  # yards, of his distance now plus his distance then, in which his threat falls by a factor of e
SLIGHT = 0.05  # a threat that counts as much as no defender at all
LOOK_AHEAD = 0.7  # seconds; about the flight of a short pass

_PLAIN = [
    COLUMN[name]
    for name in (
        *("time_to_throw", "separation", "receiver_speed", "outward_speed"),
        *("distance_run", "depth", "sideline_distance", "down", "ydstogo"),
        *("passer_speed", "pass_rush_distance", "ball_receiver_distance"),
    )
]
DEFENDERS = np.array(
    [
        [COLUMN[gap], *(COLUMN[f"{stem}_{part}"] for part in ("x", "y", "speed_x", "speed_y"))]
        for gap, stem in [("separation", "defender"), ("help_separation", "help")]
    ]
).T


@kernel()
def threat(gap: Any, offset: Any, drift: Any) -> Any:
    """From 0 to 1: how near a defender is to the receiver, and will be if both hold their course."""
    seen = np.minimum(np.maximum((COVERED - gap) / FADE, 0), 1)
    return seen * np.exp(-(gap + np.abs(offset + LOOK_AHEAD * drift)) / REACH)


@kernel()
def _coverage(defenders: np.ndarray) -> np.ndarray:
    """The defender and his help, blended so that nothing jumps when they change places or come into view.

    `defenders` is [row, DEFENDERS]. It gives their offset and drift, then the two threats' roots.
    """
    blends, threats = np.zeros((len(defenders), 6)), np.empty(2)
    for row, both in enumerate(defenders):
        for man in range(2):
            gap, x, y, speed_x, speed_y = both[:, man]
            gap = COVERED if man and np.isnan(gap) else gap
            threats[man] = threat(gap, complex(x, y), complex(speed_x, speed_y))
            if np.isnan(threats[man]):  # Say he keeps his distance.
                threats[man] = threat(gap, complex(gap), 0j)
        for man in range(2):
            share = threats[man] ** 2 / (threats[0] ** 2 + threats[1] ** 2 + SLIGHT**2)
            for part, value in enumerate(both[1:, man]):
                blends[row, part] += share * (0 if np.isnan(value) else value)
        blends[row, 4], blends[row, 5] = np.sqrt(threats.max()), np.sqrt(threats.min())
    return blends


def inputs(table: Table) -> np.ndarray:
    """The networks' inputs, [row, input]."""
    downfield = downfield_speed(table["receiver_speed"], table["receiver_direction"])
    room = np.minimum(table["end_line_distance"], 35)  # yards; past this the end line cramps no throw
    coverage = _coverage(np.ascontiguousarray(table.values[:, DEFENDERS], float))
    return np.concatenate([table.values[:, _PLAIN], coverage, downfield[:, None], room[:, None]], axis=1)


def forward(
    layers: list[Layer], x: np.ndarray, multiply: Callable[[np.ndarray, np.ndarray], np.ndarray] = np.matmul
) -> list[np.ndarray]:
    """The input of each layer, and then the output, each [network, row, unit]."""
    values = [x]
    for weights, biases in layers[:-1]:
        values.append(np.maximum(multiply(values[-1], weights) + biases, 0))
    return [*values, multiply(values[-1], layers[-1][0]) + layers[-1][1]]


class Networks:
    def __init__(self, arrays: Mapping[str, np.ndarray], name: str) -> None:
        self._layers = [
            (
                arrays[f"{name}_weights_{n}"].astype(np.float32),
                arrays[f"{name}_biases_{n}"].astype(np.float32),
            )
            for n in range(LAYERS)
        ]
        self.count = len(self._layers[0][0])

    def __call__(self, standardized: np.ndarray) -> np.ndarray:
        """[network, row, output]"""
        return forward(self._layers, standardized[None], expect)[-1].astype(float)


class Outlook:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._low, self._high, self._center, self._scale = arrays["outlook_inputs"]
        self._used = self._scale > 0
        self.opinions = Networks(arrays, "outlook")  # in each axis's own units

    def standardized(self, table: Table) -> np.ndarray:
        """[row, input]. An unknown input is average, and a row with over half of them unknown is NaN."""
        hidden = (inputs(table).clip(self._low, self._high) - self._center) * self._scale
        unknown = np.isnan(hidden)
        hidden[unknown] = 0
        hidden[2 * (unknown & self._used).sum(axis=1) > self._used.sum()] = np.nan
        return hidden

    def __call__(self, table: Table) -> np.ndarray:
        return self.opinions(self.standardized(table)).mean(axis=0)
