"""The covariates of a pass: their names, their possible values and what they mean.

Distances are yards, speeds yards a second and angles degrees. x is downfield and y is toward the receiver's
nearer sideline, so a play and its mirror image have the same covariates. "The defender" is the one nearest
the receiver at that moment.
"""

from typing import NamedTuple

import numpy as np

# The training data lists a defender who is further than this from the receiver only if he later gets near the
# ball. So all that is known about one would leak the future, and he counts as being exactly this far away.
COVERED = 5.0  # yards
ARMS_REACH = 1.0  # yards; a ball further out of bounds than this cannot be caught with both feet in

FAR = 200.0  # yards; further than two tracked points can be
FAST = 30.0  # yards a second
LONG = 240.0  # seconds


class Covariate(NamedTuple):
    low: float
    high: float
    meaning: str


AT_THROW = {
    "time_to_throw": Covariate(0, LONG, "Seconds from the snap to the throw"),
    "separation": Covariate(0, FAR, "From the receiver to the defender; 5 or more counts as 5"),
    "receiver_speed": Covariate(0, FAST, "The receiver's speed"),
    "receiver_direction": Covariate(0, 180, "His heading: 0 is downfield, 90 across and 180 back"),
    "distance_run": Covariate(0, 1000, "How far he has run since the snap"),
    "ball_receiver_distance": Covariate(0, FAR, "From the receiver to the ball, or else the passer"),
    "ball_receiver_x": Covariate(-FAR, FAR, "The same, downfield"),
    "ball_receiver_y": Covariate(-FAR, FAR, "The same, toward the sideline"),
    "ball_defender_distance": Covariate(0, FAR, "From the defender to the ball, or else the passer"),
    "ball_defender_x": Covariate(-FAR, FAR, "The same, downfield"),
    "ball_defender_y": Covariate(-FAR, FAR, "The same, toward the sideline"),
    "passer_speed": Covariate(0, FAST, "The passer's speed"),
    "pass_rush_distance": Covariate(0, FAR, "From the passer to the nearest opponent"),
    "depth": Covariate(-FAR, FAR, "How far the receiver is past the line of scrimmage"),
    "sideline_distance": Covariate(-FAR, 26.7, "How far he is inside the nearer sideline"),
    "end_line_distance": Covariate(-FAR, FAR, "How far he is from the back of the end zone"),
    "outward_speed": Covariate(-FAST, FAST, "His speed toward that sideline"),
    "defender_x": Covariate(-COVERED, COVERED, "From the receiver to the defender, downfield"),
    "defender_y": Covariate(-COVERED, COVERED, "The same, toward the sideline"),
    "defender_speed_x": Covariate(-FAST, FAST, "The defender's velocity less the receiver's, downfield"),
    "defender_speed_y": Covariate(-FAST, FAST, "The same, toward the sideline"),
    "help_separation": Covariate(0, FAR, "From the receiver to the next greatest threat, up to 5"),
    "help_x": Covariate(-COVERED, COVERED, "The same, downfield"),
    "help_y": Covariate(-COVERED, COVERED, "The same, toward the sideline"),
    "help_speed_x": Covariate(-FAST, FAST, "His velocity less the receiver's, downfield"),
    "help_speed_y": Covariate(-FAST, FAST, "The same, toward the sideline"),
    "seconds_left_in_half": Covariate(0, 1800, "The game clock"),
    "down": Covariate(1, 4, "The down"),
    "ydstogo": Covariate(1, 99, "Yards to a first down"),
    "leading": Covariate(0, 1, "1 if the offense leads"),
    "scores_ahead": Covariate(-2, 2, "0 if tied, 1 for 1-8 points and 2 for more; negative if behind"),
}
AT_ARRIVAL = {
    "air_time": Covariate(0, LONG, "Seconds from the throw to the arrival"),
    "total_time": Covariate(0, LONG, "Seconds from the snap to the arrival"),
    "arrival_separation": Covariate(0, FAR, "From the receiver to the defender, up to 5"),
    "separation_change": Covariate(-COVERED, COVERED, "Its change since the throw"),
    "arrival_speed": Covariate(0, FAST, "The receiver's speed"),
    "speed_change": Covariate(-FAST, FAST, "Its change since the throw"),
    "arrival_direction": Covariate(0, 180, "His heading"),
    "direction_change": Covariate(0, 180, "How far he has turned since the throw"),
    "arrival_distance_run": Covariate(0, 1000, "How far he has run since the snap"),
    "distance_in_air": Covariate(0, 1000, "How far he has run since the throw"),
    "defender_distance_run": Covariate(0, 1000, "How far the defender has run since the snap"),
    "arrival_ball_receiver_distance": Covariate(0, FAR, "From the receiver to where the ball came down"),
    "arrival_ball_receiver_x": Covariate(-FAR, FAR, "The same, downfield"),
    "arrival_ball_receiver_y": Covariate(-FAR, FAR, "The same, toward the sideline"),
    "arrival_ball_defender_distance": Covariate(0, FAR, "From the defender to where the ball came down"),
    "arrival_ball_defender_x": Covariate(-FAR, FAR, "The same, downfield"),
    "arrival_ball_defender_y": Covariate(-FAR, FAR, "The same, toward the sideline"),
    "ball_depth": Covariate(-FAR, FAR, "How far past the line of scrimmage the ball came down"),
    "ball_sideline_distance": Covariate(-FAR, 26.7, "How far inside the nearer sideline"),
    "ball_end_line_distance": Covariate(-FAR, FAR, "How far from the back of the end zone"),
    "ball_long": Covariate(-FAR, FAR, "How far past the receiver, along the line of the throw"),
    "ball_lead": Covariate(-FAR, FAR, "How far off him across that line; positive the way he runs"),
    "ball_ahead": Covariate(-FAR, FAR, "How far in front of him, along his heading"),
    "nearest_to_ball": Covariate(0, FAR, "From the ball to the nearest opponent, up to 5"),
    "ball_advantage": Covariate(-FAR, COVERED, "How much nearer the ball the receiver is than that"),
    "defender_off_lane": Covariate(0, COVERED, "From receiver to defender, across the line of the throw"),
    "defender_undercut": Covariate(-FAR, FAR, "How far short of the ball the defender is, along it"),
    "defender_ahead": Covariate(-COVERED, COVERED, "How far in front of the receiver he is"),
    "closing_speed": Covariate(-FAST, FAST, "How fast the separation is shrinking"),
    "acceleration": Covariate(-FAST, FAST, "The receiver's, along his heading, over the last 0.2 s"),
    "acceleration_to_ball": Covariate(-FAST, FAST, "The same, toward the ball"),
    "defender_acceleration": Covariate(-FAST, FAST, "The defender's, along his heading"),
}
COVARIATES = AT_THROW | AT_ARRIVAL
COLUMN = {name: column for column, name in enumerate(COVARIATES)}

# What each separation hides when it reaches COVERED, and the one value that each then takes.
UNCOVERED = {
    "separation": {
        "separation": COVERED,
        **dict.fromkeys(["defender_x", "defender_y", "defender_speed_x", "defender_speed_y"], 0.0),
        **dict.fromkeys(["ball_defender_distance", "ball_defender_x", "ball_defender_y"], 0.0),
    },
    "help_separation": {
        "help_separation": COVERED,
        **dict.fromkeys(["help_x", "help_y", "help_speed_x", "help_speed_y"], 0.0),
    },
    "arrival_separation": {
        **dict.fromkeys(["arrival_separation", "arrival_ball_defender_distance"], COVERED),
        **dict.fromkeys(["arrival_ball_defender_x", "arrival_ball_defender_y", "defender_undercut"], 0.0),
        **dict.fromkeys(["defender_ahead", "closing_speed", "defender_acceleration"], 0.0),
        "defender_off_lane": COVERED,
        "defender_distance_run": 0.0,
    },
}


class Table:
    """Covariates by name. `values` is [row, covariate] or [row, covariate, imputation]; NaN is unknown."""

    __slots__ = ("values",)

    def __init__(self, values: np.ndarray) -> None:
        self.values = values

    @classmethod
    def unknown(cls, rows: int) -> "Table":
        return cls(np.full((rows, len(COVARIATES)), np.nan))

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, name: str) -> np.ndarray:
        return self.values[:, COLUMN[name]]

    def __setitem__(self, name: str, values: np.ndarray | float) -> None:
        self.values[:, COLUMN[name]] = values

    def rows(self, index: np.ndarray | slice) -> "Table":
        return Table(self.values[index])


def downfield_speed(speed: np.ndarray, direction: np.ndarray) -> np.ndarray:
    return speed * np.cos(np.radians(direction))


def ball_inside(table: Table) -> np.ndarray:
    """How far in bounds the ball came down: from the sideline or the end line, whichever is nearer."""
    return np.minimum(table["ball_sideline_distance"], table["ball_end_line_distance"])
