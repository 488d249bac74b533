"""What a posterior's draws show: how well their chains mixed, and what they split on."""

import numpy as np

from hashmark.artifacts import Artifact


def convergence(draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split R-hat and effective sample size of each quantity in `draws` [quantity, chain, draw].

    As in Gelman et al., Bayesian Data Analysis (3rd edition), chapter 11.
    """
    n = draws.shape[-1] // 2
    halves = draws[..., : 2 * n].reshape(len(draws), -1, n).astype(float)
    within = halves.var(axis=-1, ddof=1).mean(axis=-1)
    pooled = within * (n - 1) / n + halves.mean(axis=-1).var(axis=-1, ddof=1)
    variogram = [np.square(halves[..., lag:] - halves[..., : n - lag]).mean(axis=(1, 2)) for lag in range(n)]
    correlation = 1 - np.array(variogram) / (2 * pooled)
    pairs = correlation[: n // 2 * 2].reshape(-1, 2, len(draws)).sum(axis=1)
    time = 2 * (pairs * (pairs > 0).cumprod(axis=0)).sum(axis=0) - 1
    return np.sqrt(pooled / within), halves[0].size / time.clip(1)


def split_shares(artifact: Artifact) -> dict[str, float]:
    """Each covariate's share of the splits, with a term's split shared equally among its conditions."""
    sizes, names = artifact.arrays["term_size"], artifact.card.covariates
    counts = np.bincount(artifact.arrays["split_column"], 1 / sizes.repeat(sizes), len(names))
    return dict(zip(names, (counts / counts.sum()).tolist(), strict=True))
