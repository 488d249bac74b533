"""Asks the engine about real plays, as a user's file would, and scores its answers."""

from typing import NamedTuple

import numpy as np
import polars as pl

from app.decision.engine import DecisionEngine
from app.decision.situation import Situation
from app.errors import InputError

_ASKED = [name for name in Situation._fields if not name.endswith(("_rating", "_probability", "runoff"))]


def situations(engine: DecisionEngine, plays: pl.DataFrame) -> tuple[list[Situation], pl.DataFrame]:
    """The situations, with ratings from before each game, and the plays that the engine did not refuse."""
    found, kept = [], []
    for row, fields in enumerate(plays.select(*_ASKED, "kick_date").iter_rows(named=True)):
        try:
            found.append(engine.situation(fields, kick_date=fields["kick_date"], lenient_names=True)[0])
        except InputError:
            continue
        kept.append(row)
    return found, plays[kept]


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
