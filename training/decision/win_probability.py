"""Fits win probability: solves the game, then regresses who won on the solution and the point spread."""

import numpy as np
import polars as pl
from scipy.special import logit

from app.artifacts import Artifact
from app.decision import win_table
from app.decision.field import SPOTS
from app.decision.parts import PlayModels
from app.decision.state import PHASE
from app.decision.win_kernel import TABLE_UNIT, TERMS
from app.decision.win_probability import OVERTIME_STAGE, STAGE_KNOTS, WinProbability
from training.decision import early_downs
from training.decision.monotone import falling, rising
from training.decision.plays import columns_of
from training.decision.regression import Regression
from training.decision.solver import Solver
from training.decision.study import Study

COVARIATES = [
    "qtr", "quarter_seconds_remaining", "down", "ydstogo", "yardline_100", "score_differential",
    "posteam_timeouts_remaining", "defteam_timeouts_remaining", "receive_2h_ko", "ot_possession",
    "posteam_favored_by", "total_line",
]  # fmt: skip
SUREST = 5e-5  # the table's nearest approach to 0 or 1

# Each term's prior mean, prior spread, the spread of its change from knot to knot, and lower bound. The
# bounds keep win probability rising with the lead, the spread and the spot.
_PRIORS = {
    "solved_game": (1.0, 0.3, 0.05, 0.5),
    "solved_game_by_total": (0.0, 0.03, 0.01, -0.08),
    "spread": (0.06, 0.1, 0.03, 0.0),
    "lead": (0.0, 0.01, 0.005, 0.0),
    "possession": (0.0, 0.03, 0.02, -np.inf),
    "field_position": (0.0, 0.05, 0.03, 0.0),
}
# A game's first downs share one result, so each counts as a fraction of an observation.
_ROW_WEIGHT = 0.1


def _tabulate(values: np.ndarray, period: win_table.Period) -> np.ndarray:
    """[knot, down, cell, board] as rows of the table, made to respect what more points, timeouts and yards mean."""
    by_distance = values.reshape(*values.shape[:2], len(early_downs.DISTANCES), len(SPOTS), -1)
    kept = by_distance[:, :, np.searchsorted(early_downs.DISTANCES, win_table.DISTANCES)]
    odds = np.moveaxis(logit(np.clip(kept, SUREST, 1 - SUREST)), -1, 0)
    blocks = []
    for phase in np.unique(PHASE[period.boards]):
        block = odds[PHASE[period.boards] == phase]
        block = block.reshape(
            -1, 4, 4, *block.shape[1:]
        )  # lead, own and their timeouts, clock, down, distance, spot
        block = rising(rising(block, axis=0), axis=1)
        for axis in (2, 4, 5, 6):
            block = falling(block, axis)
        blocks.append(block.reshape(-1, block.shape[4] * block.shape[5], len(SPOTS)))
    return np.rint(np.concatenate(blocks) / TABLE_UNIT).astype(np.int16)


def solve(study: Study, plays: PlayModels) -> np.ndarray:
    solutions = Solver(plays, early_downs.fit(study.downs), study.seasons[-1]).solve()
    rows = [_tabulate(values, period) for values, period in zip(solutions, win_table.PERIODS, strict=False)]
    toss = len(win_table.COIN_TOSS.boards) * len(win_table.COIN_TOSS.clock_knots)
    return np.concatenate([*rows, np.zeros((toss, *rows[0].shape[1:]), np.int16)])


def design(table: np.ndarray, plays: pl.DataFrame) -> np.ndarray:
    """The model is linear in its coefficients, so its log-odds under unit coefficients are its features."""
    size = len(STAGE_KNOTS) * len(TERMS)
    small = 2.0**-10  # keeps the kernel's cap on log-odds out of reach
    c = columns_of(plays)
    model = WinProbability(
        table, small * np.eye(size).reshape(len(STAGE_KNOTS), len(TERMS), size), c.extra_total
    )
    return (
        model.logits(c.state(), win_table.series_place(c.down, c.ydstogo, c.yardline).ravel(), c.yardline)[
            :, 0
        ]
        / small
    )


def regression(table: np.ndarray, first_downs: pl.DataFrame) -> Regression:
    mean, spread, change, lower = np.array([_PRIORS[term] for term in TERMS]).T
    knots = len(STAGE_KNOTS)
    steps = np.diff(np.eye(knots), axis=0)[STAGE_KNOTS[1:] != OVERTIME_STAGE]
    penalty = np.kron(np.eye(knots), np.diag(spread**-2)) + np.kron(steps.T @ steps, np.diag(change**-2))
    return Regression(
        design(table, first_downs),
        first_downs["won"].to_numpy(),
        np.full(first_downs.height, _ROW_WEIGHT),
        penalty,
        np.tile(mean, knots),
        np.tile(lower, knots),
    )


def fit(study: Study, plays: PlayModels) -> Artifact:
    table = solve(study, plays)
    first_downs = study.plays.filter(pl.col("down") == 1)
    coefficients = regression(table, first_downs).fit_with_refits(
        first_downs["game_id"], study.resampling, "win probability"
    )
    arrays = {
        "table": win_table.pack(table),
        "coefficients": coefficients.reshape(len(STAGE_KNOTS), len(TERMS), -1),
    }
    return study.artifact(arrays, COVARIATES, first_downs.height, refitted=True)
