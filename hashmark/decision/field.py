"""Places on the field. Every spot is a `yardline_100`: yards to the goal of the team with the ball."""

from typing import Any

import numpy as np

from hashmark.decision.arrays import smaller

# Values are kept at these spots, closest together near the goal and the edge of field-goal range, and are
# straight lines between them.
SPOTS = np.array([1, 3, 6, 10, 15, 20, 26, 31, 35, 39, 44, 50, 60, 70, 80, 90, 95, 99], dtype=float)
YARDLINES = np.arange(1, 100)

KICK_BEYOND_YARDLINE = 18  # a field goal's length is the yard line, the end zone and the hold
HOLD_YARDS = 8
TOUCHBACK_SPOT = 80
TWO_POINT_SPOT = 2
LONG_EXTRA_POINT_SPOT = 15
LONGEST_FIELD_GOAL = 75
NEAREST_PUNT_SPOT = 31
# What wind along the field adds to a kick, as `hashmark-train evaluate validation` measures it.
YARDS_A_MPH = 0.15


def after_missed_kick(yardline: np.ndarray) -> np.ndarray:
    """The other team takes over where the ball was held, or at its 20 if that is better for it."""
    return smaller(100 - HOLD_YARDS - yardline, TOUCHBACK_SPOT)


def field_goal_is_available(yardline: np.ndarray | int) -> Any:
    return yardline + KICK_BEYOND_YARDLINE <= LONGEST_FIELD_GOAL


def punt_is_available(yardline: np.ndarray) -> np.ndarray:
    return yardline >= NEAREST_PUNT_SPOT


def shares(values: np.ndarray, knots: np.ndarray = SPOTS) -> np.ndarray:
    """Split each value between the two knots around it so that its mean is kept: [..., knot]."""
    places = np.arange(len(knots))
    return np.maximum(1 - np.abs(np.interp(values, knots, places)[..., None] - places), 0)
