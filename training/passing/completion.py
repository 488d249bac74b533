"""Fits the completion model: BART's draws, the pool of donors, and how its passes end."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np
from scipy.special import ndtr

from hashmark.artifacts import Artifact, Card
from hashmark.errors import InputError
from hashmark.passing.catalog import ARMS_REACH, COLUMN, COVARIATES, UNCOVERED, Table
from hashmark.passing.imputation_error import WAVES
from hashmark.passing.outlook import AXES, Outlook
from training.options import Options
from training.passing.bart import Sampler, Terms, binned, cuts_of, draws_of, export, sample_posterior
from training.passing.dataset import Passes, read_passes, through_week
from training.passing.diagnostics import convergence
from training.passing.endings import fit_tracked
from training.passing.players import export_effects, fit_effects, lineup, summary
from training.passing.pool import build_pool

FEWEST_PASSES = 50
KNOWN_SHARE = 0.9  # of the passes must give a covariate for the model to use it
# Imputation and a pass's endings are built on these, so the pool must have them.
NEEDED_COVARIATES = [
    *("receiver_speed", "receiver_direction", "depth", "sideline_distance", "end_line_distance", "ydstogo"),
    *("air_time", "arrival_speed", "arrival_separation", "ball_depth", "distance_in_air"),
]
IMPOSSIBLE = -8.0  # on the probit scale
SAMPLER = Sampler()


def usable(table: Table) -> tuple[Table, np.ndarray]:
    """The columns that the data gives, and the table with their gaps filled and the others unknown."""
    values = table.values.copy()
    for (
        separation,
        hidden,
    ) in UNCOVERED.items():  # The value that stands for "no defender" is not a measurement.
        for name in hidden.keys() - {separation}:
            covered = table[name][table[separation] < hidden[separation]]
            if len(covered) and np.isfinite(covered).mean() < KNOWN_SHARE:
                values[:, COLUMN[name]] = np.nan
    known = np.isfinite(values).mean(axis=0) >= KNOWN_SHARE
    if missing := [name for name in NEEDED_COVARIATES if not known[COLUMN[name]]]:
        raise InputError("passes", f"must give {', '.join(missing)} on {KNOWN_SHARE:.0%} of the passes")
    values[:, known] = np.where(
        np.isnan(values[:, known]), np.nanmedian(values[:, known], axis=0), values[:, known]
    )
    values[:, ~known] = np.nan
    return Table(values), np.flatnonzero(known)


def _rule_out_of_bounds(draws: list[Terms], cuts: list[np.ndarray], names: list[str]) -> None:
    """Add the rule to every draw. Such balls are too few, and too wild, for the trees to learn it."""
    for column in map(names.index, ["ball_sideline_distance", "ball_end_line_distance"]):
        cuts[column] = np.append(cuts[column], -ARMS_REACH)
        for draw in draws:
            draw[((column, False, len(cuts[column]) - 1),)] = IMPOSSIBLE


def _describe(passes: Passes) -> dict[str, Any]:
    weeks, games = (passes.facts[name].drop_nulls().to_list() for name in ("week", "game"))
    return {
        "passes": len(passes.complete),
        "complete": round(float(passes.complete.mean()), 4),
        "games": len(set(games)),
        "first_game": min(games, default=None),
        "last_game": max(games, default=None),
        "weeks": [int(min(weeks)), int(max(weeks))] if weeks else None,
        "left_out": passes.left_out,
    }


def _players(
    passes: Passes, at_arrival: np.ndarray, at_throw: np.ndarray, draws: int, seed: int
) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
    """The players' arrays and their part of the card, given each pass's forecasts for average players."""
    who = lineup(passes.facts)
    effects = [
        fit_effects(who, passes.complete, forecast, draws, seed) for forecast in (at_arrival, at_throw)
    ]
    return export_effects(who, *effects), summary(who, *effects)


def fit_passes(passes: Passes, seed: int, sampler: Sampler, players: bool = Options.players) -> Artifact:
    y = passes.complete
    if len(y) < FEWEST_PASSES or y.all() or not y.any():
        found = f"{len(y)} passes, {y.sum()} of them caught"
        raise InputError("passes", f"hold {found}: fitting needs {FEWEST_PASSES}, with both outcomes")
    table, used = usable(passes.table)
    covariates = [list(COVARIATES)[column] for column in used]
    cuts = cuts_of(table.values[:, used])
    bins = binned(table.values[:, used], cuts)
    posterior = sample_posterior(bins, covariates, y, sampler, seed)
    r_hat, effective = convergence(posterior.latent.T.reshape(len(y), sampler.chains, -1))
    draws, fitted = list(draws_of(posterior)), ndtr(posterior.latent).mean(axis=0)
    _rule_out_of_bounds(draws, cuts, covariates)
    arrays = export(draws, cuts) | build_pool(table, used, fitted, seed)
    endings, sources = fit_tracked(passes._replace(table=table), Outlook(arrays), seed)
    arrays |= endings
    arrays["waves"] = np.random.default_rng(seed).normal(size=(len(AXES) + 1, WAVES * len(draws)))
    details = {
        "method": "probit BART (bartz)",
        **asdict(sampler),
        "posterior_draws": len(draws),
        "r_hat": {"median": np.median(r_hat).round(3), "95th_percentile": np.quantile(r_hat, 0.95).round(3)},
        "effective_draws": {
            "median": np.median(effective).round(),
            "5th_percentile": np.quantile(effective, 0.05).round(),
        },
        "covariates_not_in_the_data": [name for name in COVARIATES if name not in covariates],
        "endings_fitted_on": sources,
    }
    if players:
        expected = Outlook(arrays)(table)[:, list(AXES).index("completion")]
        effects, details["players"] = _players(passes, fitted, expected, len(draws), seed)
        arrays |= effects
    return Artifact(Card(data=_describe(passes), seed=seed, covariates=covariates, details=details), arrays)


def fit_as_asked(passes: Passes, options: Options) -> Artifact:
    return fit_passes(passes, options.seed, replace(SAMPLER, sparse=options.sparse), options.players)


def fit(options: Options) -> Artifact:
    passes = through_week(read_passes(options.passes, options.pbp), options.last_week)
    return fit_as_asked(passes, options)
