"""How far EHCP is off because its donors are a sample, and are chosen by networks that can be wrong."""

import numpy as np

from hashmark.jit import kernel
from hashmark.passing.imputation import Match
from hashmark.products import expect

WAVES = 2  # summed in each draw's error
WAVELENGTH = 4.0  # units of distance between throws, over which their errors become unrelated
# The networks share their data, so they differ less than refits do. Set on two splits of weeks 1-12 of 2023.
REFITS_SPREAD = 1.35  # times the networks'


def normal_draws(rows: int, draws: int, seed: int) -> np.ndarray:
    """[row, draw], each row with a mean of 0 and a variance of 1. A request gets the same ones every time."""
    noise = np.random.RandomState(seed).normal(size=(rows, draws))  # NumPy never changes this stream.
    return (noise - noise.mean(axis=1, keepdims=True)) / noise.std(axis=1, keepdims=True)


def mixtures(networks: int, draws: int, seed: int) -> np.ndarray:
    """[network, draw]: dissent.T @ this has, over the draws, the variance that it has over the networks."""
    return normal_draws(networks, draws, seed) / np.sqrt(networks - 1)


def imputation_errors(
    by_donor: np.ndarray, match: Match, waves: np.ndarray, mixture: np.ndarray
) -> np.ndarray:
    """One draw of the error for each posterior draw, [row, draw], with a mean of 0."""
    dissent = REFITS_SPREAD * expect(match.dissent.T[None], mixture[None])[0]
    return _errors(by_donor, match.levels, match.effective, _smooth_noise(match.place, waves), dissent)


@kernel(fastmath={"reassoc"}, error_model="numpy")
def _errors(
    by_donor: np.ndarray, levels: np.ndarray, similar: np.ndarray, noise: np.ndarray, dissent: np.ndarray
) -> np.ndarray:
    """With p[m] the chance of a catch given donor m of M, who stand for n similar passes:

        error = sqrt(variance) * standardized noise  +  slope * the networks' dissent
        variance = var(p) / n  +  mean((p[m + 1] - p[m])^2) / (2 M)
        slope = cov(p, level) / var(level)

    The variance's first term is the error of the pool, a sample of all passes. The second is that of the
    donors, who are taken at even steps from the least to the most catchable, so only differences between
    neighbors count. A network moves EHCP only by moving the donors' levels, so the slope is about 1 at the
    throw, and 0 once the arrival is known.
    """
    errors = np.empty(noise.shape)
    for row, p in enumerate(by_donor):
        steps, level, own = p[1:] - p[:-1], levels[row] - levels[row].mean(), noise[row]
        variance = p.var() / similar[row] + (steps * steps).mean() / (2 * len(p))
        slope = min(max((p * level).sum() / ((level * level).sum() + 1e-9), 0.0), 1.0)
        center, scale = own.mean(), np.sqrt(variance / own.var())
        for draw in range(len(own)):
            errors[row, draw] = scale * (own[draw] - center) + slope * dissent[row, draw]
    return errors


def _smooth_noise(place: np.ndarray, waves: np.ndarray) -> np.ndarray:
    """noise[row, draw] = sum over the draw's waves of cos(direction . place / WAVELENGTH + pi * phase)

    The directions and phases are drawn once, in training. So throws that share donors share their error, and
    the same throw always gets the same one.
    """
    directions, phases = waves[None, : place.shape[1]], waves[-1]
    angles = expect(place[None] / WAVELENGTH, directions)[0] + np.pi * phases
    return np.cos(angles, dtype=np.float32).reshape(len(place), WAVES, -1).sum(axis=1)
