"""The lecture's ladder of first-down models, on its own variables, to stand beside ours."""

from typing import Any

import numpy as np
import polars as pl
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from training.progress import track

# Each variable, and the direction in which LightGBM must let it move win probability.
_VARIABLES = {
    "yardline": -1, "ydstogo": -1, "lead": 1, "game_seconds": 0, "own_timeouts": 1, "their_timeouts": -1,
    "spread": 1, "receives": 1,
}  # fmt: skip


def _variables(plays: pl.DataFrame) -> np.ndarray:
    return (
        plays.with_columns(
            game_seconds=pl.col("quarter_seconds_remaining") + 900 * (4 - pl.col("qtr")),
            receives=pl.col("receive_2h_ko").cast(float).fill_null(0.5),
        )
        .select(list(_VARIABLES))
        .to_numpy()
    )


def forecasts(fitted: pl.DataFrame, tested: pl.DataFrame, seed: int) -> dict[str, np.ndarray]:
    """Leaves are large because a game's sixty first downs share one result."""
    models: dict[str, Any] = {
        "Logistic regression": make_pipeline(StandardScaler(), LogisticRegression()),
        "One tree": DecisionTreeClassifier(min_samples_leaf=1000, random_state=seed),
        "Random forest": RandomForestClassifier(
            100, min_samples_leaf=50, max_features=0.5, max_samples=0.1, random_state=seed, n_jobs=-1
        ),
        "LightGBM": LGBMClassifier(
            n_estimators=400,
            learning_rate=0.04,
            num_leaves=15,
            min_child_samples=500,
            monotone_constraints=list(_VARIABLES.values()),
            random_state=seed,
            verbose=-1,
        ),
    }
    return {
        name: model.fit(_variables(fitted), fitted["won"].to_numpy()).predict_proba(_variables(tested))[:, 1]
        for name, model in track(models.items(), "Fitting the ladder")
    }
