import numpy as np
import pytest
from scipy.special import ndtr

from benchmarks import stochtree_peer
from hashmark.passing.catalog import COVARIATES
from hashmark.passing.forest import Forest
from hashmark.passing.forest_kernels import LANES
from hashmark.passing.neighbors import sample_near
from training.passing.bart import Sampler, binned, cuts_of, draws_of, export, sample_posterior
from training.passing.diagnostics import convergence

STEADY, BORROWED, COLUMNS = np.array([0, 1]), np.array([2, 3]), np.arange(6)


@pytest.fixture(scope="module")
def fitted():
    """Few trees on a surface full of interactions, so that they grow deep. Its values have ties."""
    random = np.random.default_rng(0)
    x = random.normal(size=(1500, 6)).round(1).astype(np.float32)
    y = random.random(1500) < ndtr(2 * x[:, 0] * x[:, 2] + x[:, 3] * x[:, 2] - x[:, 4] * x[:, 1] + x[:, 5])
    cuts = cuts_of(x)
    sampler = Sampler(trees=20, chains=1, burn_in=300, kept=12, keep_every=5)
    posterior = sample_posterior(binned(x, cuts), list(COVARIATES)[:6], y, sampler, seed=1)
    arrays = export(list(draws_of(posterior)), cuts)
    assert arrays["term_size"].max() >= 4
    return x, cuts, posterior, Forest(arrays, COLUMNS, x, STEADY, BORROWED)


@pytest.mark.parametrize("unusual", [None, 0, 2], ids=["quick", "steady varies", "borrowed is changed"])
def test_the_kernel_equals_stochtree(fitted, unusual):
    x, cuts, posterior, forest = fitted
    random = np.random.default_rng(1)
    donors = random.integers(len(x), size=(9, LANES))
    rows = x[donors]
    rows[:, :, STEADY] = rows[:, :1, STEADY]
    rows[:, :, 4:] += random.normal(size=(9, LANES, 2))
    if unusual is not None:
        rows[:, -1, unusual] += 2
    peer = stochtree_peer.in_stochtree(posterior)
    expected = stochtree_peer.predict(peer, binned(rows.reshape(-1, 6), cuts))
    by_draw, by_lane = forest.predict(rows.transpose(0, 2, 1), donors)
    np.testing.assert_allclose(by_draw, expected.reshape(9, LANES, -1).mean(axis=1), atol=1e-5, rtol=0)
    np.testing.assert_allclose(by_lane, expected.reshape(9, LANES, -1).mean(axis=2), atol=1e-5, rtol=0)


def test_the_kernel_equals_the_samplers_own_fit(fitted):
    x, _, posterior, forest = fitted
    _, by_lane = forest.predict(x[:LANES].T[None], np.arange(LANES)[None])
    np.testing.assert_allclose(by_lane[0], ndtr(posterior.latent[:, :LANES]).mean(axis=0), atol=1e-4, rtol=0)


def test_the_sparse_prior_stops_splitting_on_noise():
    random = np.random.default_rng(0)
    x = random.normal(size=(600, 30))
    y = random.random(600) < ndtr(2 * np.sin(2 * x[:, 0]) + x[:, 1])
    sampler = Sampler(trees=20, chains=1, burn_in=1000, kept=50, keep_every=10, sparse=True)
    posterior = sample_posterior(binned(x, cuts_of(x)), list(COVARIATES)[:30], y, sampler, seed=0)
    assert (posterior.columns[posterior.splits > 0] < 2).mean() > 0.8  # It is about half without the prior.


def test_rows_of_the_wrong_shape_never_reach_the_kernel(fitted):
    with pytest.raises(ValueError, match="do not fit"):
        fitted[-1].predict(np.zeros((1, 5, LANES)), np.zeros((1, LANES), int))


def test_neighbors_are_near_and_evenly_spread():
    points = np.array([np.arange(10_000), np.zeros(10_000)], np.float32)
    queries, means = np.array([[5000, np.nan]] * 2, np.float32), np.array([np.nan, 5020])
    (chosen, tilted), radius, effective = sample_near(points, np.arange(10_000.0), queries, means, 400)
    assert tilted.mean() == pytest.approx(5020, abs=0.5)
    assert radius[0] == pytest.approx(200, rel=0.02) and 300 < effective[0] < 400
    assert np.abs(chosen - 5000).max() < 200 and chosen.mean() == pytest.approx(5000, abs=0.5)
    assert (np.diff(chosen) > 0).all()


def test_convergence_tells_mixed_chains_from_stuck_and_slow_ones():
    noise = np.random.default_rng(0).normal(size=(200, 4, 200))
    r_hat, effective = convergence(noise)
    assert np.median(r_hat) == pytest.approx(1, abs=0.005) and np.median(effective) > 700
    assert np.median(convergence(noise + np.arange(4)[:, None])[0]) > 1.4
    for draw in range(1, 200):  # AR(1) at 0.5 has a third of the draws' worth.
        noise[..., draw] += 0.5 * noise[..., draw - 1]
    assert np.median(convergence(noise)[1]) == pytest.approx(800 / 3, rel=0.15)


def test_terms_of_every_length_are_summed_across_bundles():
    random = np.random.default_rng(2)
    sizes = random.integers(0, 10, 300)
    arrays = {
        "term_draw": np.sort(random.integers(3, size=len(sizes))),
        "term_value": random.normal(0, 0.2, len(sizes)).astype(np.float32),
        "term_size": sizes,
        "split_column": random.integers(6, size=sizes.sum()),
        "split_above": random.random(sizes.sum()) < 0.9,
        "split_threshold": random.normal(-1, 0.5, sizes.sum()).astype(np.float32),
    }
    pool = random.normal(size=(LANES, 6)).astype(np.float32)
    pool[:, STEADY] = 0.5
    holds = (pool[:, arrays["split_column"]] > arrays["split_threshold"]) == arrays["split_above"]
    terms = np.array([part.all(axis=1) for part in np.split(holds, sizes.cumsum()[:-1], axis=1)])
    latent = np.eye(3)[arrays["term_draw"]].T @ (terms * arrays["term_value"][:, None])
    forest = Forest(arrays, COLUMNS, pool, STEADY, BORROWED)
    _, by_lane = forest.predict(pool.T[None], np.arange(LANES)[None])
    np.testing.assert_allclose(by_lane[0], ndtr(latent).mean(axis=0), atol=1e-5, rtol=0)


def test_a_forest_of_bare_roots_is_a_constant():
    no_splits = {"split_column": int, "split_above": bool, "split_threshold": np.float32}
    arrays = {name: np.empty(0, kind) for name, kind in no_splits.items()}
    arrays |= {"term_draw": np.arange(2), "term_value": np.float32([0, 1]), "term_size": np.zeros(2, int)}
    pool = np.zeros((LANES, 6), np.float32)
    by_draw, _ = Forest(arrays, COLUMNS, pool, STEADY, BORROWED).predict(pool.T[None], np.arange(LANES)[None])
    np.testing.assert_allclose(by_draw[0], ndtr([0, 1]), atol=1e-6)
