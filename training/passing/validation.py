"""Cross-validates the completion model's two options, the sparse prior and the players' effects.

Whole games are held out, and only from the weeks that the test is fitted on, so the test weeks take no part
in a choice.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from hashmark.artifacts import Artifact, read_artifact
from hashmark.bundled import SHIPPED_MODELS
from hashmark.errors import InputError
from hashmark.passing.catalog import AT_THROW, Table
from hashmark.passing.forecast import Forecaster
from hashmark.passing.model import ENDINGS
from hashmark.passing.play import Role
from hashmark.passing.players import ROLES
from training.docs import replace_block, table
from training.options import Options
from training.passing.bart import Sampler
from training.passing.completion import fit_passes
from training.passing.dataset import Passes, read_passes, through_week
from training.passing.diagnostics import split_shares
from training.passing.evaluation import LAST_FITTED_WEEK
from training.passing.players import fit_effects, lineup
from training.progress import hidden, track
from training.scores import Mean, log_loss

FOLDS = 4
SAMPLER = Sampler(chains=1, burn_in=600, kept=100, keep_every=20)  # A posterior mean needs no long chains.
EFFECT_DRAWS = 1000
MEN_LISTED = 3  # at each end of a role's effects
PLAIN, SPARSE = "Plain", "Sparse prior"
WITH_PLAYERS = {"Receivers' effects": ROLES[:1], "Passers' effects": ROLES[1:], "Both effects": ROLES}
MOMENTS = {"At arrival": False, "At the throw": True}


def _forecasts(artifact: Artifact, passes: Passes, roles: tuple[Role, ...] = ()) -> np.ndarray:
    """[moment, pass], through the serving code, with the effects of the men in these roles."""
    forecaster, forecasts = Forecaster(artifact, read_artifact(SHIPPED_MODELS, ENDINGS).arrays), []
    for at_throw in MOMENTS.values():
        known = Table(passes.table.values.copy())
        if at_throw:
            known.values[:, len(AT_THROW) :] = np.nan
        effects = [
            forecaster.players.effects(role, passes.facts.select(f"{role}_player_id", role).rows(), at_throw)
            for role in roles
        ]
        forecasts.append(
            forecaster(known, skill=np.sum(effects, axis=0) if roles else None).draws.mean(axis=1)
        )
    return np.array(forecasts)


def _scores(passes: Passes, forecasts: dict[str, np.ndarray]) -> str:
    losses = {name: log_loss(passes.complete.astype(float), values) for name, values in forecasts.items()}
    rows = []
    for name, by_moment in losses.items():
        row = [name]
        for own, plain in zip(by_moment, losses[PLAIN], strict=True):
            change = Mean.by_game(own - plain, passes.facts["game"])
            row += [f"{own.mean():.4f}", "" if name == PLAIN else f"{change.value:+.4f} ± {change.error:.4f}"]
        rows.append(row)
    return table(["Log loss", *(cell for moment in MOMENTS for cell in (moment, "Against plain"))], rows)


def _picks(plain: list[Artifact], sparse: list[Artifact]) -> str:
    """The covariates to which the sparse prior gives more than an even share of the splits."""
    without, shares = (
        pl.DataFrame([split_shares(artifact) for artifact in fits]).fill_null(0).mean().row(0, named=True)
        for fits in (plain, sparse)
    )
    picked = sorted(
        (name for name in shares if shares[name] > 1 / len(shares)), key=lambda name: -shares[name]
    )
    rows = [[f"`{name}`", f"{shares[name]:.1%}", f"{without[name]:.1%}"] for name in picked]
    return (
        f"The sparse prior gives {len(picked)} of the {len(shares)} covariates more than an even share of the"
        f" splits, and {sum(shares[name] for name in picked):.0%} in all.\n\n"
        + table(["Share of splits", SPARSE, PLAIN], rows)
    )


def _largest_effects(passes: Passes, plain: np.ndarray, seed: int) -> str:
    """Fitted on every pass, against its held-out forecasts."""
    who, rows = lineup(passes.facts), []
    arrival, throw = (fit_effects(who, passes.complete, forecast, EFFECT_DRAWS, seed) for forecast in plain)
    for number, role in enumerate(ROLES):
        own = np.flatnonzero(who.men["role"] == role)
        order = own[np.argsort(-throw.draws[own].mean(axis=1))].tolist()
        spreads = arrival.spreads[number], throw.spreads[number]
        lines = [(f"**Spread of {len(own)} {role}s**", "", spreads)]
        for man in dict.fromkeys(order[:MEN_LISTED] + order[-MEN_LISTED:]):
            _, id_, name, count = who.men.row(man)
            lines.append((name or id_, str(count), (arrival.draws[man], throw.draws[man])))
        rows += [[*label, *(f"{x.mean():.3f} ± {x.std():.3f}" for x in draws)] for *label, draws in lines]
    return table(["Effect on the probit scale", "Passes", *MOMENTS], rows)


def evaluate(options: Options, docs: Path) -> None:
    """Rewrite the passing model's validation in the folder `docs`."""
    last_week = LAST_FITTED_WEEK if options.last_week is None else options.last_week
    passes = through_week(read_passes(options.passes, options.pbp), last_week)
    games = passes.facts["game"]
    if games.has_nulls() or games.n_unique() < FOLDS:
        raise InputError("passes", f"need a `game_id` on every play, and {FOLDS} games or more, to validate")
    folds = games.rank("dense").to_numpy() % FOLDS
    forecasts = {name: np.empty((len(MOMENTS), len(folds))) for name in (PLAIN, SPARSE, *WITH_PLAYERS)}
    plain, sparse = [], []
    for fold in track(range(FOLDS), "Validating"):
        out = folds == fold
        train, held = passes.rows(~out), passes.rows(out)
        with hidden():
            plain.append(fit_passes(train, options.seed, SAMPLER, players=True))
            sparse.append(fit_passes(train, options.seed, replace(SAMPLER, sparse=True), players=False))
        forecasts[SPARSE][:, out] = _forecasts(sparse[-1], held)
        for name, roles in {PLAIN: (), **WITH_PLAYERS}.items():
            forecasts[name][:, out] = _forecasts(plain[-1], held, roles)
    parts = [
        f"{len(folds):,} passes to week {last_week}, in {FOLDS} folds of whole games.",
        _scores(passes, forecasts),
        _picks(plain, sparse),
        _largest_effects(passes, forecasts[PLAIN], options.seed),
    ]
    replace_block(docs / "models.md", "passing-validation", "\n\n".join(parts))
