"""The chance that a field goal or an extra point is good. A blocked kick is a miss."""

from dataclasses import dataclass

import numpy as np

from app.decision.columns import Columns, side_by_side
from app.decision.field import KICK_BEYOND_YARDLINE
from app.decision.kernels import logistic
from app.decision.seasons import LONG_EXTRA_POINT_FROM

FORCED_SECONDS = 10  # with no more than this left in a half, any team kicks from anywhere in reach

COVARIATES = [
    "yardline_100",
    "season",
    "roof",
    "wind",
    "temp",
    "altitude_ft",
    "kicker",
    "quarter_seconds_remaining",
]


def _length(c: Columns) -> np.ndarray:
    """Tens of yards beyond 40."""
    return (c.yardline + (KICK_BEYOND_YARDLINE - 40)) / 10


def shared_features(c: Columns) -> list[np.ndarray]:
    """Those that also say whether a coach sends his kicker out."""
    length = _length(c)
    era = (c.season - 2020) / 10
    return [np.ones_like(length), length, era, c.windiness, c.cold, c.altitude, c.kicker_rating * 10]


def features(c: Columns, unchosen: np.ndarray) -> np.ndarray:
    """`unchosen` is 1 for a kick that the clock forced, and 0 for one that a coach chose. Extra points have a
    `down` of NaN.
    """
    length = _length(c)
    return side_by_side(
        [
            *shared_features(c),
            np.maximum(-1 - length, 0),
            np.maximum(length - 1.7, 0) ** 2,  # past 57 yards, legs run out
            c.altitude * np.maximum(length - 0.5, 0),
            c.sheltered,
            np.isnan(c.down),
            unchosen,
        ]
    )


def is_forced(c: Columns) -> np.ndarray:
    return c.clock <= FORCED_SECONDS


def as_extra_point(c: Columns) -> Columns:
    return c._replace(down=c.clock * np.nan, yardline=np.where(c.season >= LONG_EXTRA_POINT_FROM, 15.0, 2.0))


@dataclass(frozen=True)
class FieldGoalModel:
    coefficients: np.ndarray  # [1, feature, draw]
    attempt_coefficients: np.ndarray  # [1, shared feature, 1]

    def probability(self, c: Columns) -> np.ndarray:
        """Coaches choose long kicks when they know something that the data does not show, so chosen kicks
        flatter the rest. The share of such kicks that coaches turn down is rated like forced kicks instead.
        """
        declined = 1 - logistic(side_by_side(shared_features(c)), self.attempt_coefficients)
        return logistic(features(c, np.maximum(declined, is_forced(c))), self.coefficients)

    def extra_point(self, c: Columns) -> np.ndarray:
        return logistic(features(as_extra_point(c), np.zeros_like(c.clock)), self.coefficients)
