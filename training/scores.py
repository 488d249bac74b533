"""Scores forecasts, with standard errors by game."""

from typing import NamedTuple

import numpy as np
import polars as pl


def log_loss(outcomes: np.ndarray, forecasts: np.ndarray) -> np.ndarray:
    forecasts = np.clip(forecasts, 1e-6, 1 - 1e-6)
    return -(outcomes * np.log(forecasts) + (1 - outcomes) * np.log1p(-forecasts))


class Mean(NamedTuple):
    value: float
    error: float

    @classmethod
    def by_game(cls, values: np.ndarray, games: pl.Series) -> "Mean":
        """The standard error takes games, not plays, to be independent."""
        totals = np.bincount(games.rank("dense").to_numpy() - 1, values - values.mean())
        return cls(float(values.mean()), float(np.sqrt((totals**2).sum()) / len(values)))
