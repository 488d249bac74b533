"""Fits on the early weeks, scores the later ones through the serving code, and writes the figures."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from lightgbm import LGBMClassifier
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from hashmark.artifacts import Artifact, read_artifact
from hashmark.bundled import SHIPPED_MODELS
from hashmark.decision.engine import DecisionEngine
from hashmark.errors import InputError
from hashmark.passing.catalog import AT_THROW, COLUMN
from hashmark.passing.model import ENDINGS, PassingModel
from hashmark.passing.play import Play
from hashmark.throws.value import ThrowModel
from training import calibration
from training.docs import replace_block, table
from training.options import Options
from training.passing import completion, value_evaluation
from training.passing.dataset import Passes, passes_of, plays_in, through_week
from training.passing.diagnostics import convergence, split_shares
from training.passing.endings import fit_recorded
from training.passing.records import read_records
from training.progress import track
from training.scores import Mean, log_loss

LAST_FITTED_WEEK = 12
REDRAWS = 500  # of the outcomes from the forecasts, to show how much calibration error is chance
COVARIATES_PLOTTED = 15  # covariates in the plot of importance
ARRIVAL, EHCP, FIRST_DOWN = (
    "At arrival: BART (served)",
    "At the throw: EHCP, `similar` (served)",
    "First down",
)
POOLED = "At the throw: EHCP, `pooled`"


def _served(model: PassingModel, plays: Sequence[Play]) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Each forecast of each pass, and the posterior draws of its completion probability."""
    forecasts, draws = [], []
    for play in track(plays, "Scoring passes"):
        result, similar = model.completion(play), model.at_throw(play)
        pooled = model.at_throw(play, "pooled")
        row = similar.rows_of(play.ids.index(str(play.target)))[0]
        at_throw = similar.estimate[row], pooled.estimate[row], similar.first_down_probability[row]
        forecasts.append((result.estimate, *at_throw))
        draws.append(result.draws)
    return dict(zip([ARRIVAL, EHCP, POOLED, FIRST_DOWN], np.array(forecasts).T, strict=True)), np.array(draws)


def _peers(
    when: str, train: Passes, test: Passes, covariates: Iterable[str], seed: int
) -> dict[str, np.ndarray]:
    columns = [COLUMN[name] for name in covariates]
    medians = np.nanmedian(train.table.values[:, columns], axis=0)
    x, new = (np.where(np.isnan(v := part.table.values[:, columns]), medians, v) for part in (train, test))
    trees = {"n_estimators": 400, "learning_rate": 0.025, "num_leaves": 12, "min_child_samples": 30}
    peers = {
        "logistic regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=2000)),
        "LightGBM": LGBMClassifier(colsample_bytree=0.4, random_state=seed, n_jobs=1, verbose=-1).set_params(
            **trees
        ),
    }
    return {
        f"{when}: {name}": peer.fit(x, train.complete).predict_proba(new)[:, 1]
        for name, peer in peers.items()
    }


def _calibration_error(outcomes: np.ndarray, forecasts: np.ndarray) -> float:
    counts, expected, observed = calibration.binned(outcomes, forecasts)
    return float(np.average(np.abs(observed - expected), weights=counts))


def _line(name: str, outcomes: np.ndarray, forecasts: np.ndarray, games: np.ndarray) -> list[str]:
    loss = Mean.by_game(log_loss(outcomes.astype(float), forecasts), pl.Series(games))
    redrawn = np.random.default_rng(0).random((REDRAWS, len(forecasts))) < forecasts
    low, high = np.quantile([_calibration_error(each, forecasts) for each in redrawn], [0.05, 0.95])
    return [
        name,
        f"{loss.value:.4f} ± {loss.error:.4f}",
        f"{roc_auc_score(outcomes, forecasts):.3f}",
        f"{forecasts.mean() - outcomes.mean():+.3f}",
        f"{_calibration_error(outcomes, forecasts):.3f}",
        f"{low:.3f} to {high:.3f}",
    ]


def _plot_importance(artifact: Artifact, path: Path) -> None:
    shares = split_shares(artifact)
    share, names = np.array([*shares.values()]), np.array([*shares])
    top = share.argsort()[-COVARIATES_PLOTTED:]
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.barh(names[top], 100 * share[top])
    axes.set(
        xlabel="Share of the posterior's splits (%)",
        title=f"The {COVARIATES_PLOTTED} covariates that BART uses most",
    )
    figure.savefig(path, dpi=110)


def _convergence(draws: np.ndarray, artifact: Artifact) -> str:
    details = artifact.card.details
    draws = draws[draws.std(axis=1) > 0]  # A ball out of bounds is 0 in every draw.
    r_hat, effective = convergence(draws.reshape(len(draws), details["chains"], -1))
    run = (
        "{chains} chains of {trees} trees discard {burn_in} sweeps, then keep {kept} each, 1 in {keep_every}."
    )
    rows = [
        ["Split R-hat", *(f"{value:.3f}" for value in np.quantile(r_hat, [0.5, 0.95]))],
        ["Effective sample size", *(f"{value:.0f}" for value in np.quantile(effective, [0.5, 0.05]))],
    ]
    header = ["Of the test passes' completion probabilities", "Median", "Worst 5%"]
    return f"{run.format(**details)}\n\n{table(header, rows)}"


def evaluate(options: Options, folder: Path, docs: Path) -> None:
    """Rewrite the passing figures in the folder `docs`. The decision models are those in `folder`."""
    last_week = LAST_FITTED_WEEK if options.last_week is None else options.last_week
    later: list[Play] = []

    def keep(play: Play) -> None:
        if play.week is not None and play.week > last_week:
            later.append(play)

    records = read_records(options.pbp)
    passes = passes_of(plays_in(options.passes), records, keep)
    train, test = through_week(passes, last_week), passes.rows(passes.numbers("week") > last_week)
    if len(set(test.complete)) < 2:
        raise InputError("last_week", f"leaves too few passes after week {last_week} to test on")
    artifact = completion.fit_as_asked(train, options)
    seasons = records.filter(pl.col("game").is_in(test.facts["game"].implode()))["season"].to_list()
    endings = (
        fit_recorded(records, int(min(seasons)) - 1) if seasons else read_artifact(SHIPPED_MODELS, ENDINGS)
    )
    model = PassingModel(artifact, endings)
    served, draws = _served(model, later)
    if seasons:
        engine = DecisionEngine.load(folder)
        snaps = value_evaluation.real_snaps(engine, options.pbp, test.facts["game"])
        valued = value_evaluation.forecasts(ThrowModel(model, engine), later, snaps)
        replace_block(
            docs / "models.md", "passing-values", value_evaluation.figures(train, test, valued, options.seed)
        )

    used, y = artifact.card.covariates, test.complete
    games, gained = test.facts["game"].fill_null("").to_numpy(), test.numbers("gained")
    forecasts = {
        "Constant": np.full(len(y), train.complete.mean()),
        **_peers("At arrival", train, test, used, options.seed),
        ARRIVAL: served[ARRIVAL],
        **_peers("At the throw", train, test, (name for name in used if name in AT_THROW), options.seed),
        **{name: served[name] for name in (POOLED, EHCP)},
    }
    lines = [_line(name, y, forecast, games) for name, forecast in forecasts.items()]
    curves = {"Completion at arrival": (y, served[ARRIVAL]), "EHCP at the throw": (y, served[EHCP])}
    known = ~y | np.isfinite(gained)
    if (made := (gained >= test.table["ydstogo"])[known]).any():
        first_down = curves["First down, at the throw"] = made, served[FIRST_DOWN][known]
        lines.append(_line("At the throw: a catch for a first down (served)", *first_down, games[known]))
    scores = [
        f"Fitted on {len(train.complete):,} passes to week {last_week}, tested on {len(y):,} later ones.\n",
        table(["Forecast", "Log loss", "AUC", "Bias", "Calibration error", "By chance"], lines),
    ]
    replace_block(docs / "models.md", "passing-scores", "\n".join(scores))
    replace_block(docs / "models.md", "passing-convergence", _convergence(draws, artifact))
    (docs / "img").mkdir(exist_ok=True)
    panels = {title: (outcomes, {"Hashmark": forecast}) for title, (outcomes, forecast) in curves.items()}
    calibration.plot(panels, docs / "img" / "completion-calibration.png")
    _plot_importance(artifact, docs / "img" / "completion-importance.png")
