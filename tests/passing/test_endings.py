"""Fitting how passes end."""

import numpy as np
import polars as pl
import pytest
from pytest import approx

from hashmark.artifacts import read_artifact
from hashmark.bundled import SHIPPED_MODELS
from hashmark.errors import InputError
from hashmark.passing.catalog import Table
from hashmark.passing.ending_terms import terms
from hashmark.passing.model import ENDINGS
from hashmark.passing.runs import LENGTH, Runs
from training.passing.endings import fit_recorded
from training.passing.records import read_records

MEAN_RUN, MEAN_RETURN, PICKED = 6.0, 15.0, 0.1


def made_up(count, seed=0):
    """Play-by-play whose runs are exponential wherever they start, until the goal line ends them."""
    random = np.random.default_rng(seed)
    to_goal = random.integers(12, 60, count)
    depth, caught = random.integers(0, 12, count), random.random(count) < 0.6
    gained = np.minimum(depth + random.exponential(MEAN_RUN, count).round(), to_goal)
    room, returned = 100 - to_goal + depth, random.exponential(MEAN_RETURN, count).round()
    return (
        pl.DataFrame(
            {
                "yardline_100": to_goal,
                "air_yards": depth,
                "complete_pass": caught,
                "gained": np.where(caught, gained, np.nan),
                "out_of_bounds": random.random(count) < 0.2,
                "interception": ~caught & (random.random(count) < PICKED),
                "return_yards": np.minimum(returned, room),
                "return_touchdown": returned >= room,
            }
        )
        .with_columns(season=2020, qtr=2, quarter_seconds_remaining=60, ydstogo=10, score_differential=0)
        .cast(float)
    )


def linear(arrays, name, depth, to_goal):
    passes = Table(np.full((1, len(Table.unknown(1).values.T), 128), np.nan, np.float32))
    return arrays[f"{name}_coefficients"] @ terms(passes, np.full((1, 128), depth, np.float32), to_goal)


def test_runs_that_the_goal_line_cut_short_do_not_shorten_the_rest():
    arrays = fit_recorded(made_up(60_000), None).arrays
    for name, mean in ("run", MEAN_RUN), ("return", MEAN_RETURN):
        lanes = np.ones((1, 128))
        [[ends]] = Runs(arrays, name).ends(
            lanes[None] / 128, 10 * lanes, 5 * lanes, linear(arrays, name, 5, 40)
        )
        assert ends.sum() == approx(1, abs=1e-5) and ends @ np.arange(LENGTH + 1) - 10 == approx(
            mean, rel=0.07
        )
    assert 1 / (1 + np.exp(-linear(arrays, "interception", 5, 40)[0, 0])) == approx(PICKED, abs=0.01)
    assert arrays["run_marked_short"] < 0.05


def test_the_errors_of_a_fit_are_the_spread_of_fits():
    fits = [fit_recorded(made_up(4_000, seed), None).arrays for seed in range(40)]
    x = terms(Table(np.full((1, len(Table.unknown(1).values.T), 1), np.nan)), np.full((1, 1), 5.0), 40)[
        0, :, 0
    ]
    for name in "run", "interception":
        spread = np.std([x @ fit[f"{name}_coefficients"] for fit in fits])
        assert np.linalg.norm(x @ fits[0][f"{name}_errors"]) == approx(spread, rel=0.35)


def test_too_little_play_by_play_is_refused():
    for records in made_up(300), read_records(None):
        with pytest.raises(InputError, match="most of a season"):
            fit_recorded(records, None)


def test_the_shipped_endings_are_those_of_the_play_by_play_alone(data):
    shipped, fitted = read_artifact(SHIPPED_MODELS, ENDINGS), fit_recorded(read_records(data / "pbp"), None)
    assert shipped.arrays.keys() == fitted.arrays.keys()
    for name, values in fitted.arrays.items():
        np.testing.assert_allclose(shipped.arrays[name], values, atol=1e-5)
