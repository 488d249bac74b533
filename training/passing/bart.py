"""Samples probit BART with bartz, and exports its draws as the serving kernel's arrays."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import jax
import numpy as np
from bartz.mcmcloop import MainTraceWithTrainPred, run_mcmc
from bartz.mcmcstep import Wishart, init, make_p_nonterminal
from joblib import Parallel, delayed
from scipy.special import ndtri

from hashmark.passing.catalog import AT_THROW
from hashmark.passing.hypothetical import ADAPTED
from training.progress import track

CUTS = 255  # quantiles at which a covariate can be split
# The prior's odds of a split on the throw or the route, against one on the contest for the ball. Once the
# arrival is known they add little, and their splits are the ones that cost time in serving.
MINOR_WEIGHT = 0.1
# A node at depth d splits with the chance SPLIT / (1 + d) ** POWER, in a tree of at most LEVELS levels.
SPLIT, POWER, LEVELS = 0.95, 2.0, 5
FEWEST_TO_SPLIT = 10  # passes in a node; bartz's default
# The prior's standard deviation of the sum of the trees. Sampling it validates no better.
FOREST_SPREAD = 1.2
# Linero's (2018) prior on the Dirichlet's concentration: theta / (theta + covariates) is Beta(a, b).
CONCENTRATION = {"a": 0.5, "b": 1.0}
SWEEPS_AT_ONCE = 200  # A run can be interrupted only between batches.

Condition = tuple[int, bool, int]  # column, whether it is above, and which cut
Terms = dict[tuple[Condition, ...], float]


@dataclass(frozen=True)
class Sampler:
    trees: int = 200
    chains: int = 4
    burn_in: int = 1000
    kept: int = 50  # a chain
    keep_every: int = 250
    sparse: bool = False  # Linero's prior, which learns the odds of a split on each covariate


class Posterior(NamedTuple):
    """The draws, chain after chain. A tree's root is node 1, and node n's children are 2n and 2n + 1."""

    columns: np.ndarray  # [draw, tree, node]
    splits: np.ndarray  # [draw, tree, node]: the lowest bin that goes right, or 0 at a leaf
    leaves: np.ndarray  # [draw, tree, node]
    latent: np.ndarray  # [draw, pass]: the sum of the trees on the passes that were fitted


def cuts_of(x: np.ndarray) -> list[np.ndarray]:
    """Each column's cut points: its quantiles, since even steps would spend most on a few wild throws."""
    shares = np.linspace(0, 1, CUTS + 2)[1:-1]
    return [np.unique(np.quantile(column, shares, method="lower")) for column in x.astype(np.float32).T]


def binned(x: np.ndarray, cuts: list[np.ndarray]) -> np.ndarray:
    """How many of its column's cuts each value is above."""
    columns = zip(cuts, x.astype(np.float32).T, strict=True)
    return np.column_stack([np.searchsorted(own, column) for own, column in columns]).astype(np.uint8)


def _chain(bins: np.ndarray, odds: np.ndarray, y: np.ndarray, sampler: Sampler, seed: int) -> Posterior:
    """One chain, grown from bare roots."""
    highest, covariates = bins.max(axis=0), float(len(odds))
    # As in bartz's own interface, the odds stay fixed for half of the burn-in, while the trees grow.
    sparse: dict[str, Any] = {
        **CONCENTRATION,
        "rho": covariates,
        "theta": covariates,
        "sparse_on_at": sampler.burn_in // 2,
    }
    state = init(
        X=bins.T,
        y=y.astype(np.float32),
        outcome_type="binary",
        offset=float(ndtri(y.mean())),
        max_split=highest,
        filter_splitless_vars=int((highest == 0).sum()),
        num_trees=sampler.trees,
        p_nonterminal=make_p_nonterminal(LEVELS, SPLIT, POWER),
        leaf_prior_cov_inv=Wishart(nu=None, rate=None, value=sampler.trees / FOREST_SPREAD**2),
        min_points_per_decision_node=FEWEST_TO_SPLIT,
        log_s=np.log(odds, dtype=np.float32),
        **(sparse if sampler.sparse else {}),
    )
    result = run_mcmc(
        jax.random.key(seed),
        state,
        sampler.kept,
        n_burn=sampler.burn_in,
        n_skip=sampler.keep_every,
        inner_loop_length=SWEEPS_AT_ONCE,
        main_trace_type=MainTraceWithTrainPred,
    )
    trace = jax.device_get(result.main_trace)
    leaves = trace.leaf_tree * trace.leaf_unit + trace.offset / sampler.trees
    return Posterior(trace.var_tree, trace.split_tree, leaves, trace.train_pred)


def sample_posterior(
    bins: np.ndarray, names: list[str], y: np.ndarray, sampler: Sampler, seed: int
) -> Posterior:
    """A pure function, and most of a fit's time. `names` are the covariates in the columns of `bins`."""
    odds = np.array([MINOR_WEIGHT if name in AT_THROW or name in ADAPTED else 1 for name in names])
    seeds = range(seed * sampler.chains, (seed + 1) * sampler.chains)
    parallel = Parallel(n_jobs=-1, return_as="generator", max_nbytes=None)
    chains = parallel(delayed(_chain)(bins, odds, y, sampler, own) for own in seeds)
    return Posterior(*map(np.concatenate, zip(*track(chains, "Sampling BART", len(seeds)), strict=True)))


def _expand(tree: tuple[list, ...], node: int, path: tuple[Condition, ...], terms: Terms) -> float:
    """Add a term for each split under `node`: what going right there adds to its leftmost leaf, returned."""
    columns, splits, leaves = tree
    if node >= len(splits) or not splits[node]:
        return leaves[node]
    column, cut = columns[node], splits[node] - 1
    right = (*path, (column, True, cut))
    base = _expand(tree, 2 * node, (*path, (column, False, cut)), terms)
    change = _expand(tree, 2 * node + 1, right, terms) - base
    terms[tuple(sorted(right))] += change
    return base


def draws_of(posterior: Posterior) -> Iterator[Terms]:
    """Each draw as a sum of terms. The term with no conditions is the constant."""
    for forest in zip(posterior.columns, posterior.splits, posterior.leaves, strict=True):
        terms: Terms = defaultdict(float)
        trees = zip(*(part.tolist() for part in forest), strict=True)
        terms[()] = sum(_expand(tree, 1, (), terms) for tree in trees)
        yield terms


def export(draws: list[Terms], cuts: list[np.ndarray]) -> dict[str, np.ndarray]:
    splits = [condition for terms in draws for conditions in terms for condition in conditions]
    return {
        "term_draw": np.repeat(np.arange(len(draws), dtype=np.int32), [len(terms) for terms in draws]),
        "term_value": np.array([value for terms in draws for value in terms.values()], np.float32),
        "term_size": np.array([len(conditions) for terms in draws for conditions in terms], np.uint8),
        "split_column": np.array([column for column, _, _ in splits], np.uint8),
        "split_above": np.array([above for _, above, _ in splits]),
        "split_threshold": np.array([cuts[column][cut] for column, _, cut in splits], np.float32),
    }
