"""The chance that a catch gains a first down or scores, for a model folder that has no pass endings."""

import numpy as np

from hashmark.passing.catalog import Table, downfield_speed


def first_down_if_caught(passes: Table, by_donor: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """The mean over donors m of a logistic P(first down | catch, m), weighted by P(catch | m)."""
    needed = passes["ydstogo"] - passes["ball_depth"]
    side = np.tanh(needed)
    short = np.log1p(np.maximum(needed, 0))
    heading = downfield_speed(passes["arrival_speed"], passes["arrival_direction"])
    separation = passes["arrival_separation"]
    terms = [
        *(side, short, short * short, np.minimum(np.maximum(needed, -6), 0)),
        *(separation, separation * side, heading, heading * short, passes["arrival_speed"]),
        np.minimum(passes["ball_sideline_distance"], 5),
        np.minimum(passes["ball_depth"], 10),
    ]
    *slopes, intercept = coefficients.tolist()
    logit = sum((slope * term for slope, term in zip(slopes, terms, strict=True)), intercept)
    return (by_donor * (0.5 + 0.5 * np.tanh(logit / 2))).sum(axis=1) / (by_donor.sum(axis=1) + 1e-12)
