"""Scores how passes end, and what they are worth, against what really followed them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from lightgbm import LGBMClassifier, LGBMRegressor

from hashmark.decision.engine import DecisionEngine
from hashmark.passing.catalog import AT_THROW
from hashmark.passing.endings import QUANTILES
from hashmark.passing.play import Play
from hashmark.throws.value import ThrowModel
from training.decision import plays as decision_plays
from training.docs import table
from training.passing.dataset import Passes
from training.passing.records import KEY
from training.progress import track
from training.scores import Mean, log_loss

_GAME = (
    "posteam_timeouts_remaining", "defteam_timeouts_remaining", "receive_2h_ko", "ot_possession", "season",
    "season_type", "posteam_favored_by", "total_line", "roof", "temp", "wind", "altitude_ft",
)  # fmt: skip
_PEER = {"learning_rate": 0.025, "min_child_samples": 30, "colsample_bytree": 0.4, "n_jobs": 1, "verbose": -1}


def real_snaps(engine: DecisionEngine, pbp: Path, games: pl.Series) -> pl.DataFrame:
    """Each snap of these games, with `followed`: its offense's win probability at the next, or the result."""
    snaps = (
        decision_plays.load(pbp)
        .with_columns(
            game=pl.col("old_game_id").cast(int).cast(str), play=pl.col("play_id").cast(int).cast(str)
        )
        .filter(decision_plays.IS_SNAP, pl.col("game").is_in(games.implode()))
    )
    value = engine.win_probability(decision_plays.columns_of(snaps), uncertainty=False)[:, 0]
    following, team = (pl.col(name).shift(-1).over("game") for name in ("value", "posteam"))
    followed = (
        pl.when(team == pl.col("posteam")).then(following).otherwise(1 - following).fill_null(pl.col("won"))
    )
    return snaps.with_columns(value=value).select(*KEY, *_GAME, followed=followed)


def forecasts(model: ThrowModel, plays: Sequence[Play], snaps: pl.DataFrame) -> pl.DataFrame:
    """A row for the target of each play, at the throw."""
    by_key, rows = snaps.rows_by_key(KEY, named=True, unique=True), []
    for play in track(plays, "Valuing throws"):
        snap = by_key.get((play.game_id, play.play_id), {})
        game = {name: snap[name] for name in _GAME if snap.get(name) is not None}
        throws = model.at_throw(replace(play, game=game))
        row, endings = throws.ehcp.rows_of(play.ids.index(str(play.target)))[0], throws.ehcp.endings
        assert endings
        rows.append(
            {
                "down": play.situation.down,
                "interception": float(endings.interception[row]),
                "yards": float(endings.expected_yards[row]),
                **dict(
                    zip(
                        QUANTILES,
                        endings.yards_if_caught(play.situation.yardline_100)[row].tolist(),
                        strict=True,
                    )
                ),
                "value": float(throws.values.win_probability[row]) if throws.values else None,
                "followed": snap.get("followed"),
            }
        )
    return pl.DataFrame(rows, schema_overrides={"value": pl.Float64, "followed": pl.Float64})


def _endings(train: Passes, test: Passes, served: pl.DataFrame, seed: int) -> str:
    (x, picked, gained), (new, now_picked, now_gained) = (
        (part.table.values[:, : len(AT_THROW)], part.numbers("intercepted") == 1, part.numbers("gained"))
        for part in (train, test)
    )
    caught, now_caught, games = ~np.isnan(gained), ~np.isnan(now_gained), test.facts["game"]
    classifier = LGBMClassifier(n_estimators=120, num_leaves=5, random_state=seed).set_params(**_PEER)
    regressor = LGBMRegressor(n_estimators=300, num_leaves=10, random_state=seed).set_params(**_PEER)
    rivals = {
        "Constant": (np.full(len(new), picked.mean()), np.full(len(new), gained[caught].mean())),
        "LightGBM": (
            np.asarray(classifier.fit(x, picked).predict_proba(new))[:, 1],
            np.asarray(regressor.fit(x[caught], gained[caught]).predict(new)),
        ),
        "Hashmark (served)": (served["interception"].to_numpy(), served["yards"].to_numpy()),
    }
    lines = []
    for name, (chance, yards) in rivals.items():
        loss, misses = (
            Mean.by_game(log_loss(now_picked * 1.0, chance), games),
            (yards - now_gained)[now_caught],
        )
        squares = Mean.by_game(misses**2, games.filter(now_caught))
        root = squares.value**0.5
        lines.append(
            [
                name,
                f"{loss.value:.4f} ± {loss.error:.4f}",
                f"{root:.2f} ± {squares.error / root / 2:.2f}",
                f"{misses.mean():+.2f}",
            ]
        )
    low, high = (served[name].to_numpy()[now_caught] for name in ("p10", "p90"))
    real = now_gained[now_caught]
    header = ["At the throw", "Interception, log loss", "Yards if caught, root mean square error", "Bias"]
    return (
        f"{table(header, lines)}\n\n{now_picked.sum()} passes were intercepted, and Hashmark expected "
        f"{served['interception'].sum():.0f}. {(real < low).mean():.0%} of catches fell short of `p10`, and "
        f"{(real > high).mean():.0%} went past `p90`."
    )


def by_down(served: pl.DataFrame, games: pl.Series) -> str:
    gaps = served.with_columns(game=games, gap=100 * (pl.col("value") - pl.col("followed"))).drop_nulls("gap")
    parts = {str(down): gaps.filter(down=down) for down in range(1, 5)} | {"All": gaps}
    means = {
        name: Mean.by_game(part["gap"].to_numpy(), part["game"]) for name, part in parts.items() if len(part)
    }
    return table(
        ["Down", "Passes", "Forecast win probability less the next snap's, in points"],
        (
            [name, f"{len(parts[name]):,}", f"{mean.value:+.2f} ± {mean.error:.2f}"]
            for name, mean in means.items()
        ),
    )


def figures(train: Passes, test: Passes, served: pl.DataFrame, seed: int) -> str:
    return f"{_endings(train, test, served, seed)}\n\n{by_down(served, test.facts['game'])}"
