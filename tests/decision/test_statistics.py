"""The statistics of training, on made-up numbers whose answers are known."""

import numpy as np
import polars as pl
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from training.decision.monotone import rising
from training.decision.regression import Regression, Resampling
from training.scores import Mean


@pytest.fixture(scope="module")
def coins():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(2000, 3))
    return features, (rng.random(2000) < expit(features @ [1, -0.5, 0])).astype(float)


def test_the_regression_agrees_with_scikit_learn(coins):
    theirs = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(*coins).coef_[0]
    assert Regression(*coins, np.ones(2000), 2 * np.eye(3)).fit() == pytest.approx(theirs, abs=1e-3)


def test_a_bound_holds_a_coefficient_at_zero(coins):
    assert Regression(*coins, np.ones(2000), np.eye(3), lower=0.0).fit()[1] == 0


def test_copies_of_a_play_within_its_game_add_no_certainty(coins):
    def spread(copies):
        games = pl.DataFrame({"game_id": np.arange(2000).repeat(copies)})
        regression = Regression(
            *(x.repeat(copies, axis=0) for x in coins), np.ones(games.height), np.eye(3) / 100
        )
        return regression.fit_with_refits(games["game_id"], Resampling.of(games, 100, 0), "coins")[:, 1:].std(
            axis=1
        )

    assert spread(1) == pytest.approx(0.053, abs=0.012)
    assert spread(10) == pytest.approx(spread(1), rel=0.02)


def test_a_standard_error_counts_games_and_not_plays():
    by_game = Mean.by_game(np.array([0.0, 0, 0, 1, 1, 1]), pl.Series(list("aaabbb")))
    assert by_game == pytest.approx((0.5, 0.5 / np.sqrt(2)))


def test_a_reversal_is_met_halfway():
    assert rising(np.array([[1.0, 3, 2, 4]]), axis=1).tolist() == [[1, 2.5, 2.5, 4]]
