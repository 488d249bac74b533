"""Hypothetical passes: what is known of a throw, completed with a donor's arrival and made possible.

The paper takes x_miss from a real pass as it is. Here it is first moved to where this receiver stands, and
held to what he and his defender could do while the ball is in the air.
"""

import numpy as np

from hashmark.passing.catalog import Table
from hashmark.passing.consistency import ROUNDING, SUMS, VECTORS, add_up, stretch

ACCELERATION = 8.0  # yards a second, each second; tracked receivers exceed it on under 0.1% of passes
INSIDE_END_LINE = 1.0  # yards that a ball which would carry out of the end zone is kept inside it

# A donor's values of these are usually changed. The rest of his arrival is nearly always borrowed as it is.
ADAPTED = [
    *["total_time", "separation_change", "arrival_speed", "speed_change"],
    *["direction_change", "arrival_distance_run", "distance_in_air"],
    *["ball_depth", "ball_sideline_distance", "ball_end_line_distance"],
]


class Imputed(Table):
    """Known values beside donors' values, [row, covariate, imputation]. Only the donors' can be changed."""

    __slots__ = ("donor", "free")

    def __init__(self, known: np.ndarray, donor: np.ndarray) -> None:
        free = np.isnan(known)
        super().__init__(np.where(free, donor, known))
        self.free, self.donor = Table(free), Table(donor)

    def __setitem__(self, name: str, values: np.ndarray | float) -> None:
        np.copyto(self[name], values, where=self.free[name])

    def limit(self, name: str, low: np.ndarray | float, high: np.ndarray | float) -> None:
        self[name] = np.fmin(np.fmax(self[name], low), high)

    def limit_around(self, name: str, center: np.ndarray | float, leeway: np.ndarray) -> None:
        self.limit(name, center - leeway, center + leeway)


def carry_ball(passes: Imputed) -> None:
    """ball_depth = depth + (the donor's ball_depth - the donor's depth)

    It leaves the back of the end zone only if the donor's ball did.
    """
    donor, depth, sideline = passes.donor, passes["depth"], passes["sideline_distance"]
    end_line = depth + passes["end_line_distance"]
    deepest = end_line - np.minimum(donor["ball_end_line_distance"], INSIDE_END_LINE)
    passes["ball_depth"] = np.minimum(depth + donor["ball_depth"] - donor["depth"], deepest)
    # A receiver who has left the field is ineligible, so the ball does not bring him back.
    passes.limit("ball_depth", np.where(passes["end_line_distance"] < 0, depth, -np.inf), np.inf)
    passes.limit("ball_sideline_distance", -np.inf, np.where(sideline < 0, sideline, np.inf))


def keep_within_reach(passes: Imputed) -> None:
    """Hold the arrival to what the players could do in t = air_time, accelerating at a = ACCELERATION.

    With the receiver's speed v0 at the throw and v1 at the arrival, and u the defender's relative to his:

        |v1 - v0|                            <= a t
        |distance_in_air - (v0 + v1) t / 2|  <= a t^2 / 4
        arrival_separation                   <= separation + u t + a t^2     (a t^2 / 2 for each of them)
        |ball's spot - his at the throw|     <= distance_in_air + arrival_ball_receiver_distance
    """
    air_time, speed = passes["air_time"], passes["receiver_speed"]
    speed_gained = ACCELERATION * air_time
    passes.limit_around("arrival_speed", speed, speed_gained)
    steady_run = (speed + passes["arrival_speed"]) * air_time / 2
    passes.limit_around("distance_in_air", steady_run, speed_gained * air_time / 4)
    drift = np.hypot(passes["defender_speed_x"], passes["defender_speed_y"]) * air_time
    passes.limit("arrival_separation", 0, passes["separation"] + drift + speed_gained * air_time)
    reach = passes["distance_in_air"] + passes["arrival_ball_receiver_distance"]
    passes.limit_around("ball_depth", passes["depth"], reach)
    passes.limit_around("ball_sideline_distance", passes["sideline_distance"], reach)


def reconcile(passes: Imputed) -> None:
    """Make each sum, length and angle agree with its parts."""
    passes["ball_end_line_distance"] = passes["depth"] + passes["end_line_distance"] - passes["ball_depth"]
    _limit_turn(passes)
    for identity in SUMS:
        if not (free := passes.free[identity.result]).all():
            passes[identity.part] = np.where(free, passes[identity.part], identity.part_in(passes))
    _close_triangle(passes)
    for vector in VECTORS:
        length, donors_length = passes[vector.length], passes.donor[vector.length]
        if passes.free[vector.x].any() and (length != donors_length).any():
            stretch(passes, vector.components, donors_length, length)
    add_up(passes)


def _limit_turn(passes: Imputed) -> None:
    """Headings have no left or right, so |end - start| <= turn <= min(start + end, 360 - start - end)."""
    start, end = passes["receiver_direction"], passes["arrival_direction"]
    passes.limit("direction_change", np.abs(end - start), 180 - np.abs(180 - start - end))


def _close_triangle(passes: Imputed) -> None:
    """The receiver, the defender and the ball make a triangle at the arrival:

    separation - receiver to ball  <=  defender to ball  <=  separation + receiver to ball

    and no component of the separation is longer than it is.
    """
    separation, to_ball = passes["arrival_separation"] + ROUNDING, passes["arrival_ball_receiver_distance"]
    for name in "defender_off_lane", "defender_ahead":
        passes.limit_around(name, 0, separation)
    for name in "nearest_to_ball", "arrival_ball_defender_distance":
        passes.limit(name, separation - to_ball - 2 * ROUNDING, separation + to_ball)
