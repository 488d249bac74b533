"""What a throw's covariates lead one to expect of its arrival. Two throws are similar if their outlooks are.

The outlook is the mean of a few small neural networks, so it moves smoothly along a route.
"""

from collections.abc import Mapping

import numpy as np

from app.passing.catalogue import COLUMN, COVERED, Table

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
BLEND = 1.0  # yards by which one defender is nearer than the other when he counts e times as much
LOOK_AHEAD = 0.7  # seconds; about the flight of a short pass

_PLAIN = [
    COLUMN[name]
    for name in (
        *("time_to_throw", "separation", "second_separation", "receiver_speed", "outward_speed"),
        *("distance_run", "depth", "sideline_distance", "down", "ydstogo"),
        *("passer_speed", "pass_rush_distance", "ball_receiver_distance"),
    )
]
_DEFENDERS = np.array(
    [
        [COLUMN[gap], *(COLUMN[f"{stem}_{part}"] for part in ("x", "y", "speed_x", "speed_y"))]
        for gap, stem in [("separation", "defender"), ("second_separation", "second")]
    ]
).T


def _coverage(table: Table) -> list[np.ndarray]:
    """The two nearest defenders, blended so that nothing jumps when they change places or come into view."""
    gaps, x, y, speed_x, speed_y = table.values.T[_DEFENDERS]
    seen = np.minimum((COVERED - gaps) / FADE, 1)
    later = np.hypot(x + LOOK_AHEAD * speed_x, y + LOOK_AHEAD * speed_y)
    threat = seen * (COVERED - np.minimum(later, COVERED))
    nearness = np.exp(-gaps / BLEND)
    shares = seen * nearness / nearness.sum(axis=0)
    return [
        *(np.array([x, y, speed_x, speed_y]) * shares).sum(axis=1),
        threat.max(axis=0),
        threat.min(axis=0),
    ]


def inputs(table: Table) -> np.ndarray:
    """The networks' inputs, [row, input]."""
    downfield_speed = table["receiver_speed"] * np.cos(np.radians(table["receiver_direction"]))
    room = np.minimum(table["end_line_distance"], 35)  # yards; past this the end line cramps no throw
    return np.vstack([table.values[:, _PLAIN].T, *_coverage(table), downfield_speed, room]).T


class Outlook:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._low, self._high, self._centre, self._scale = arrays["outlook_inputs"]
        self._used = self._scale > 0
        self._layers = [(arrays[f"outlook_weights_{n}"], arrays[f"outlook_biases_{n}"]) for n in range(3)]

    def __call__(self, table: Table) -> np.ndarray:
        """[row, axis] in each axis's own units, or NaN where over half of the inputs are unknown."""
        hidden = (inputs(table).clip(self._low, self._high) - self._centre) * self._scale
        unknown = np.isnan(hidden)
        hidden[unknown] = 0
        for weights, biases in self._layers[:-1]:
            hidden = np.maximum(hidden @ weights + biases, 0)
        weights, biases = self._layers[-1]
        outlook = (hidden @ weights + biases).mean(axis=0)
        outlook[2 * (unknown & self._used).sum(axis=1) > self._used.sum()] = np.nan
        return outlook
