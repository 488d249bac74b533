"""Where the next snap is after a punt, and whose it is."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hashmark.decision.arrays import larger, number, side_by_side, smaller, whole
from hashmark.decision.columns import Columns
from hashmark.decision.field import NEAREST_PUNT_SPOT, YARDS_A_MPH
from hashmark.products import expect

COVARIATES = ["yardline_100", "season", "roof", "wind", "temp", "altitude_ft", "punter"]


def features(c: Columns) -> np.ndarray:
    return side_by_side(
        [
            number(1),
            (c.season - 2020) / 10,
            c.windiness,
            c.cold,
            c.altitude,
            c.sheltered,
            c.punter_rating,
        ]
    )


class PuntOutcomes(NamedTuple):
    weights: np.ndarray  # [situation, (the punt | the change for a yard more of length), outcome]
    further: np.ndarray  # [situation, 1, draw]: yards by which each draw's punt is longer than that


@dataclass(frozen=True)
class PuntModel:
    endings: np.ndarray  # [yardline - 1, outcome], for an average recent punt
    coefficients: np.ndarray  # [1, feature, draw]: yards of extra length

    def outcomes(self, c: Columns) -> PuntOutcomes:
        """A longer punt ends like an average one from further upfield, so it gains less near the goal."""
        extra = expect(features(c), self.coefficients)
        usual = extra[..., :1] if len(extra) != 1 else extra[0, 0, 0]
        spot = smaller(larger(c.yardline + c.headwind * YARDS_A_MPH - usual, NEAREST_PUNT_SPOT), 99.0)
        below, shape = whole(smaller(spot, 98)), (-1, 1, self.endings.shape[1])
        nearer = self.endings[below - 1].reshape(shape)
        a_yard_longer = nearer - self.endings[below].reshape(shape)
        weights = np.concatenate([nearer - (spot - below) * a_yard_longer, a_yard_longer], 1)
        return PuntOutcomes(weights, extra - usual)
