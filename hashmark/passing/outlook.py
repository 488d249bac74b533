"""What a throw's covariates lead one to expect of its arrival. Two throws are similar if their outlooks are.

The outlook is the mean of a few small neural networks, so it moves smoothly along a route.
"""

from collections.abc import Mapping

import numpy as np

from hashmark.passing.catalog import COLUMN, COVERED, Table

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


def threat(gap: np.ndarray, offset: np.ndarray, drift: np.ndarray) -> np.ndarray:
    """From 0 to 1: how near a defender is to the receiver, and will be if both hold their course."""
    seen = ((COVERED - gap) / FADE).clip(0, 1)
    return seen * np.exp(-(gap + np.abs(offset + LOOK_AHEAD * drift)) / REACH)


def _coverage(table: Table) -> list[np.ndarray]:
    """The defender and his help, blended so that nothing jumps when they change places or come into view."""
    gaps, x, y, speed_x, speed_y = table.values.T[DEFENDERS]
    gaps[1, np.isnan(gaps[1])] = COVERED
    threats = threat(gaps, x + 1j * y, speed_x + 1j * speed_y)
    threats = np.where(
        np.isnan(threats), threat(gaps, gaps, np.zeros(1)), threats
    )  # Say he keeps his distance.
    shares = threats**2 / ((threats**2).sum(axis=0) + SLIGHT**2)
    blend = (np.nan_to_num([x, y, speed_x, speed_y]) * shares).sum(axis=1)
    return [*blend, *np.sqrt([threats.max(axis=0), threats.min(axis=0)])]


def inputs(table: Table) -> np.ndarray:
    """The networks' inputs, [row, input]."""
    downfield_speed = table["receiver_speed"] * np.cos(np.radians(table["receiver_direction"]))
    room = np.minimum(table["end_line_distance"], 35)  # yards; past this the end line cramps no throw
    return np.vstack([table.values[:, _PLAIN].T, *_coverage(table), downfield_speed, room]).T


def forward(layers: list[Layer], x: np.ndarray) -> list[np.ndarray]:
    """The input of each layer, and then the output, each [network, row, unit]."""
    values = [x]
    for weights, biases in layers[:-1]:
        values.append(np.maximum(values[-1] @ weights + biases, 0))
    return [*values, values[-1] @ layers[-1][0] + layers[-1][1]]


def layers_of(arrays: Mapping[str, np.ndarray], name: str) -> list[Layer]:
    return [(arrays[f"{name}_weights_{n}"], arrays[f"{name}_biases_{n}"]) for n in range(LAYERS)]


class Outlook:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._low, self._high, self._center, self._scale = arrays["outlook_inputs"]
        self._used = self._scale > 0
        self._layers = layers_of(arrays, "outlook")
        self.networks = len(self._layers[0][0])

    def standardized(self, table: Table) -> np.ndarray:
        """[row, input]. An unknown input is average, and a row with over half of them unknown is NaN."""
        hidden = (inputs(table).clip(self._low, self._high) - self._center) * self._scale
        unknown = np.isnan(hidden)
        hidden[unknown] = 0
        hidden[2 * (unknown & self._used).sum(axis=1) > self._used.sum()] = np.nan
        return hidden

    def opinions(self, standardized: np.ndarray) -> np.ndarray:
        """[network, row, axis], in each axis's own units."""
        return forward(self._layers, standardized)[-1]

    def __call__(self, table: Table) -> np.ndarray:
        return self.opinions(self.standardized(table)).mean(axis=0)
