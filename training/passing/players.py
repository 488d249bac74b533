"""Fits receivers' and passers' effects on top of a forecast p that knows nothing of them:

    P(catch) = Phi( Phi^-1(p) + u[receiver] + u[passer] ),    u ~ Normal(0, spread[role]^2)

The likelihood is replaced by a normal one about the posterior mean (Laplace's approximation), so u can be
integrated out exactly. The two spreads have a flat prior on a grid, and the draws carry the doubt about them.
"""

from itertools import product
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse
from scipy.linalg import cho_solve, solve_triangular
from scipy.special import ndtri, softmax
from scipy.stats import norm

from hashmark.passing.players import ROLES

# On the probit scale, where 0.1 is 4 points of an even chance. The steps are finest where real spreads lie.
SPREADS = np.linspace(0, 0.7**0.5, 15) ** 2
SCORING_STEPS = 3  # of Fisher's method; the effects are small, so the first does nearly all of the work
SUREST = 0.005  # No forecast counts as nearer than this to 0 or 1.


class Lineup(NamedTuple):
    """Who took part in each pass."""

    men: pl.DataFrame  # role, id, name and passes
    design: sparse.csr_array  # [pass, man], 1 if he did


class Effects(NamedTuple):
    draws: np.ndarray  # [man, draw]
    spreads: np.ndarray  # [role, draw]


def lineup(facts: pl.DataFrame) -> Lineup:
    """A man is his play-by-play id, or his name on a pass that has none."""
    parts = []
    for role in ROLES:
        name, own = pl.col(role), pl.col(f"{role}_player_id")
        his_only_id = pl.when(name.is_not_null() & (own.drop_nulls().n_unique().over(role) == 1)).then(
            own.max().over(role)
        )
        parts.append(
            facts.select(role=pl.lit(role), id=pl.coalesce(own, his_only_id), name=name).with_row_index()
        )
    men = (
        pl.concat(parts)
        .with_columns(key=pl.coalesce("id", "name"))
        .drop_nulls("key")
        .group_by("role", "key", maintain_order=True)
        .agg("index", pl.col("id", "name").drop_nulls().last().fill_null(""), passes=pl.len())
    )
    cells = men.with_row_index("man").explode("index", empty_as_null=False)
    design = sparse.csr_array(
        (np.ones(len(cells)), (cells["index"].to_numpy(), cells["man"].to_numpy())), (len(facts), len(men))
    )
    return Lineup(men.select("role", "id", "name", "passes"), design)


def probit(forecast: np.ndarray) -> np.ndarray:
    return ndtri(forecast.clip(SUREST, 1 - SUREST))


def _given_spreads(information: np.ndarray, score: np.ndarray, scale: np.ndarray) -> tuple[np.ndarray, ...]:
    """For u / `scale`: the log evidence, the posterior mean, and the Cholesky factor of its precision."""
    factor = np.linalg.cholesky(np.eye(len(scale)) + scale[:, None] * information * scale)
    mean = cho_solve((factor, True), scale * score)
    return (scale * score) @ mean / 2 - np.log(factor.diagonal()).sum(), mean, factor


def fit_effects(who: Lineup, complete: np.ndarray, forecast: np.ndarray, draws: int, seed: int) -> Effects:
    grid = np.array(list(product(SPREADS, repeat=len(ROLES))))
    prior = np.prod(list(product(np.gradient(SPREADS), repeat=len(ROLES))), axis=1)
    scales = grid[:, [ROLES.index(role) for role in who.men["role"]]]
    effects = np.zeros(len(who.men))
    for _ in range(SCORING_STEPS):
        added = who.design @ effects
        latent = probit(forecast) + added
        chance, slope = norm.cdf(latent), norm.pdf(latent)
        gain = slope / (chance * norm.sf(latent))
        information = ((who.design.T * (gain * slope)) @ who.design).toarray()
        score = who.design.T @ (gain * (complete - chance + slope * added))
        evidence, means = zip(
            *(_given_spreads(information, score, scale)[:2] for scale in scales), strict=True
        )
        weights = softmax(np.array(evidence) + np.log(prior))
        effects = weights @ (scales * means)

    # Draws come in mirrored pairs, so that chance does not move a man's mean.
    random, pairs = np.random.default_rng(seed), -(-draws // 2)
    chosen = random.permutation(np.searchsorted(weights.cumsum(), (np.arange(pairs) + 0.5) / pairs))
    sampled = []
    for point in chosen:
        _, mean, factor = _given_spreads(information, score, scales[point])
        noise = solve_triangular(factor.T, random.normal(size=len(mean)))
        sampled += [scales[point] * (mean + noise), scales[point] * (mean - noise)]
    return Effects(np.array(sampled[:draws]).T, grid[chosen].repeat(2, axis=0)[:draws].T)


def summary(who: Lineup, at_arrival: Effects, at_throw: Effects) -> dict[str, Any]:
    """How many men each role has, and the posterior mean of their effects' standard deviation."""
    return {
        role: {
            "count": int((who.men["role"] == role).sum()),
            "spread_at_arrival": round(float(arrival.mean()), 3),
            "spread_at_throw": round(float(throw.mean()), 3),
        }
        for role, arrival, throw in zip(ROLES, at_arrival.spreads, at_throw.spreads, strict=True)
    }


def export_effects(who: Lineup, at_arrival: Effects, at_throw: Effects) -> dict[str, np.ndarray]:
    """The arrays of a `Players`."""
    both, arrays = np.array([at_arrival.draws, at_throw.draws], np.float16), {}
    for role in ROLES:
        own = (who.men["role"] == role).to_numpy()
        arrays[f"{role}_effects"] = both[:, own]
        for column in "id", "name":
            arrays[f"{role}_{column}s"] = np.array(who.men[column].filter(own).to_list(), str)
    return arrays
