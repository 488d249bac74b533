"""Convergence of Markov chains, as in Gelman et al., Bayesian Data Analysis (3rd edition), chapter 11."""

import numpy as np


def convergence(draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Split R-hat and effective sample size of each quantity in `draws` [quantity, chain, draw]."""
    n = draws.shape[-1] // 2
    halves = draws[..., : 2 * n].reshape(len(draws), -1, n).astype(float)
    within = halves.var(axis=-1, ddof=1).mean(axis=-1)
    pooled = within * (n - 1) / n + halves.mean(axis=-1).var(axis=-1, ddof=1)
    variogram = [np.square(halves[..., lag:] - halves[..., : n - lag]).mean(axis=(1, 2)) for lag in range(n)]
    correlation = 1 - np.array(variogram) / (2 * pooled)
    pairs = correlation[: n // 2 * 2].reshape(-1, 2, len(draws)).sum(axis=1)
    time = 2 * (pairs * (pairs > 0).cumprod(axis=0)).sum(axis=0) - 1
    return np.sqrt(pooled / within), halves[0].size / time.clip(1)
