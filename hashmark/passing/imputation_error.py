"""How far EHCP is off because its donors are a sample, and are chosen by networks that can be wrong."""

import numpy as np

from hashmark.passing.imputation import Match

WAVES = 2  # summed in each draw's error
WAVELENGTH = 4.0  # units of distance between throws, over which their errors become unrelated


def normal_draws(rows: int, draws: int, seed: int) -> np.ndarray:
    """[row, draw], each row with a mean of 0 and a variance of 1. A request gets the same ones every time."""
    noise = np.random.RandomState(seed).normal(size=(rows, draws))  # NumPy never changes this stream.
    return (noise - noise.mean(axis=1, keepdims=True)) / noise.std(axis=1, keepdims=True)


def mixtures(networks: int, draws: int, seed: int) -> np.ndarray:
    """[network, draw]: dissent.T @ this has, over the draws, the variance that it has over the networks."""
    return normal_draws(networks, draws, seed) / np.sqrt(networks - 1)


def network_errors(by_donor: np.ndarray, match: Match, mixture: np.ndarray) -> np.ndarray:
    """[row, draw]. A network's dissent would move EHCP as far as it would move the donors' catches:

        error = slope * dissent,  where slope = cov(p[m], level[m]) / var(level[m])

    The slope is about 1 at the throw, and 0 once the arrival is known and the donors change nothing.
    """
    levels = match.levels - match.levels.mean(axis=1, keepdims=True)
    slope = (by_donor * levels).sum(axis=1) / ((levels * levels).sum(axis=1) + 1e-9)
    return (match.dissent * slope.clip(0, 1)).T @ mixture


def sampling_errors(by_donor: np.ndarray, match: Match, waves: np.ndarray) -> np.ndarray:
    """One draw of the error for each posterior draw, [row, draw], with a mean of 0."""
    noise = _smooth_noise(match.place, waves)
    noise -= noise.mean(axis=1, keepdims=True)
    return noise * (np.sqrt(_variance(by_donor, match.effective)) / noise.std(axis=1))[:, None]


def _variance(by_donor: np.ndarray, similar_passes: np.ndarray) -> np.ndarray:
    """With p[m] the chance of a catch given donor m of M, who stand for n similar passes:

        variance = var(p) / n  +  mean((p[m + 1] - p[m])^2) / (2 M)

    The first term is the error of the pool, a sample of all passes. The second is that of the donors, who are
    taken at even steps from the least to the most catchable, so only differences between neighbors count.
    """
    of_pool = by_donor.var(axis=1) / similar_passes
    of_donors = np.square(np.diff(by_donor)).mean(axis=1) / (2 * by_donor.shape[1])
    return of_pool + of_donors


def _smooth_noise(place: np.ndarray, waves: np.ndarray) -> np.ndarray:
    """noise[row, draw] = sum over the draw's waves of cos(direction . place / WAVELENGTH + pi * phase)

    The directions and phases are drawn once, in training. So throws that share donors share their error, and
    the same throw always gets the same one.
    """
    directions, phases = waves[: place.shape[1]], waves[-1]
    angles = place @ directions / WAVELENGTH + np.pi * phases
    return np.cos(angles.astype(np.float32)).reshape(len(place), WAVES, -1).sum(axis=1)
