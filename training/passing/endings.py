"""Fits how passes end: the run after a catch, going out of bounds, interceptions and their returns.

All four are fitted on the play-by-play, which knows only a pass's depth. That is the model `pass_endings`.
The first three are fitted again on tracked passes, if enough of those record them.
"""

import warnings

import numpy as np
import polars as pl
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, PoissonRegressor
from sklearn.neural_network import MLPRegressor

from hashmark.artifacts import Artifact, Card
from hashmark.errors import InputError
from hashmark.passing.catalog import Table
from hashmark.passing.ending_terms import BUT_SEPARATION, USED_BY, catch_depth, terms
from hashmark.passing.outlook import LAYERS, Outlook
from hashmark.passing.play import END_ZONE
from hashmark.passing.runs import DEPTHS, YARDS, table_row
from training.passing.dataset import Passes

Arrays = dict[str, np.ndarray]

SEASONS = 10  # the latest of the play-by-play
FEWEST_CATCHES, FEWEST_EVENTS = 500, 40  # to fit a run; and of interceptions, or of runs out of bounds
RECORDED_SHARE = 0.9  # of the passes must say if an event happened, or those that do may be unlike the rest
PROMISES = 32  # rows of a table of runs
BANDWIDTH, DEPTH_BANDWIDTH = 0.12, 6.0  # the differences in promise, and in yards, that a row smooths over
HEAD_START = 2.0  # yards added to each run, so that one of no gain has a length
RUN_PENALTY, EVENT_PENALTY = 300.0, 40.0  # on squared coefficients of standardized terms
HURRY_SECONDS = 120  # left in a half, from which a receiver whose team is not ahead makes for the sideline
NETWORKS, HIDDEN, EPOCHS = 5, (48, 24), 40


def _linear(
    name: str, model: PoissonRegressor | LogisticRegression, x: np.ndarray, y: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Coefficients of the columns of `x`, whose last term is the constant; and a root of their covariance.

    Columns past the terms are controls. The covariance is a sandwich, so it holds for skewed runs.
    """
    used = np.append(USED_BY[name], np.ones(x.shape[1] - len(USED_BY[name]), bool)) & (np.ptp(x, axis=0) > 0)
    center, spread = x[:, used].mean(axis=0), x[:, used].std(axis=0)
    z = (x[:, used] - center) / spread
    model.fit(z, y, sample_weight=weights)
    counting = isinstance(model, PoissonRegressor)
    mean = model.predict(z) if counting else model.predict_proba(z)[:, 1]
    z = np.column_stack([z, np.ones(len(z))])
    curvature = (z.T * weights * (mean if counting else mean * (1 - mean))) @ z
    prior = np.diag([*[RUN_PENALTY if counting else EVENT_PENALTY] * used.sum(), 0])
    inverse = np.linalg.inv(curvature + prior)
    covariance = inverse @ ((z.T * (weights * (y - mean)) ** 2) @ z + prior) @ inverse

    raw = np.zeros((x.shape[1], z.shape[1]))  # from the coefficients of z to those of x
    raw[used, :-1] = np.diag(1 / spread)
    raw[len(USED_BY[name]) - 1] = *(-center / spread), 1
    errors = raw @ np.linalg.cholesky(covariance)
    errors = np.pad(errors, ((0, 0), (0, max(len(USED_BY[name]) - z.shape[1], 0))))
    return raw @ np.append(model.coef_, model.intercept_), errors


def _event(name: str, x: np.ndarray, happened: np.ndarray, hurrying: np.ndarray | None = None) -> Arrays:
    """A logistic model, for a receiver who is `hurrying` if that is given. Empty if the data are too few."""
    known = ~np.isnan(happened)
    if (
        known.sum() < RECORDED_SHARE * len(known)
        or min(np.nansum(happened), np.nansum(1 - happened)) < FEWEST_EVENTS
    ):
        return {}
    count = x.shape[1]
    x = x if hurrying is None else np.column_stack([x, ~hurrying])
    model = LogisticRegression(C=1 / EVENT_PENALTY, solver="newton-cholesky")
    coefficients, errors = _linear(name, model, x[known], happened[known], np.ones(known.sum()))
    return {f"{name}_coefficients": coefficients[:count], f"{name}_errors": errors[:count]}


def _runs(name: str, x: np.ndarray, depth: np.ndarray, yards: np.ndarray, scored: np.ndarray) -> Arrays:
    """The promise is minus the log of a constant rate of tackles. A score is a run that was cut short."""
    lengths = np.maximum(yards, -1) + HEAD_START
    model = PoissonRegressor(alpha=RUN_PENALTY / lengths.sum(), solver="newton-cholesky")
    rates, errors = _linear(name, model, x, ~scored / lengths, lengths)
    promise = -x @ rates
    ends = np.quantile(promise, [0.002, 0.998])
    rows = np.linspace(ends[0], ends[1], PROMISES)
    alike = np.exp(-0.5 * ((rows[:, None] - promise) / BANDWIDTH) ** 2) + 1e-6
    as_deep = np.exp(-0.5 * ((DEPTHS[:, None] - depth.clip(DEPTHS[0], DEPTHS[-1])) / DEPTH_BANDWIDTH) ** 2)

    # Kaplan and Meier's estimate. A man who scores would have been stopped no sooner than the goal line.
    place = (np.rint(yards).clip(YARDS[0], YARDS[-1]) - YARDS[0]).astype(int)
    stopped, scoring = (
        np.array([np.bincount(place, a * b * which, len(YARDS)) for a in as_deep for b in alike])
        for which in (~scored, scored)
    )
    running = (stopped + scoring)[:, ::-1].cumsum(axis=1)[:, ::-1] - scoring
    going = np.cumprod(1 - stopped / running.clip(1e-12), axis=1)
    going[:, -1] = 0
    table = -np.diff(going, prepend=1, axis=1)
    return {
        f"{name}_coefficients": -rates,
        f"{name}_errors": errors,
        f"{name}_promises": ends,
        f"{name}_yards": table,
    }


def _marked_short(
    arrays: Arrays, x: np.ndarray, depth: np.ndarray, needed: np.ndarray, made: np.ndarray
) -> np.ndarray:
    """The share of catches at the line to gain that must be short of it, to give the real first downs."""
    kinds = table_row(depth, x @ arrays["run_coefficients"], *arrays["run_promises"], PROMISES)
    chances = arrays["run_yards"][np.rint(kinds).astype(int)]
    line = np.rint(needed)[:, None]
    surplus = (chances * (line <= YARDS)).sum() - made.sum()
    return np.array(np.clip(surplus / (chances * (line == YARDS)).sum(), 0, 1))


def _terms(table: Table, to_goal: np.ndarray) -> np.ndarray:
    passes = Table(table.values[:, :, None])
    return terms(passes, catch_depth(passes), to_goal[:, None])[:, :, 0].astype(float)


def _after_the_throw(passes: Passes, to_goal: np.ndarray) -> Arrays:
    """Those of the run, the sideline and the interception that the passes can fit."""
    table, caught, gained = passes.table, passes.complete, passes.numbers("gained")
    x, depth = _terms(table, to_goal), catch_depth(table)
    arrays = _event("interception", x[~caught], passes.numbers("intercepted")[~caught])
    runs = caught & (depth < to_goal)
    hurrying = (table["seconds_left_in_half"] <= HURRY_SECONDS) & (table["leading"] == 0)
    arrays |= _event("out_of_bounds", x[runs], passes.numbers("out_of_bounds")[runs], hurrying[runs])
    runs &= ~np.isnan(gained)
    if runs.sum() >= FEWEST_CATCHES:
        arrays |= _runs("run", x[runs], depth[runs], (gained - depth)[runs], (gained >= to_goal - 0.5)[runs])
        runs &= table["ydstogo"] < to_goal
        needed, made = table["ydstogo"] - depth, gained >= table["ydstogo"]
        arrays["run_marked_short"] = _marked_short(arrays, x[runs], depth[runs], needed[runs], made[runs])
    return arrays


def _prospects(throws: np.ndarray, targets: np.ndarray, seed: int) -> Arrays:
    """Networks that forecast `targets` from standardized throws."""
    mean, unit = targets.mean(axis=0), targets.std(axis=0).clip(1e-9)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is what keeps them smooth.
        networks = [
            MLPRegressor(
                hidden_layer_sizes=HIDDEN,
                alpha=0.2,
                learning_rate_init=0.002,
                max_iter=EPOCHS,
                random_state=NETWORKS * seed + number,
            ).fit(throws, (targets - mean) / unit)
            for number in range(NETWORKS)
        ]
    arrays = {}
    for layer in range(LAYERS):
        scale, shift = (unit, mean) if layer == LAYERS - 1 else (1, 0)
        arrays[f"prospect_weights_{layer}"] = np.array([each.coefs_[layer] * scale for each in networks])
        biases = [each.intercepts_[layer] * scale + shift for each in networks]
        arrays[f"prospect_biases_{layer}"] = np.array(biases)[:, None]
    return arrays


def fit_tracked(passes: Passes, outlook: Outlook, seed: int) -> tuple[Arrays, dict[str, str]]:
    """The completion model's own endings, and where each of the three came from."""
    table = passes.table
    to_goal = np.rint(table["depth"] + table["end_line_distance"] - END_ZONE)
    arrays = _after_the_throw(passes, to_goal)
    throws, promise = outlook.standardized(table), arrays.get("run_coefficients", 0.0) * BUT_SEPARATION
    targets = np.column_stack([catch_depth(table) - table["depth"], _terms(table, to_goal) @ promise])
    if (rows := passes.complete & ~np.isnan(throws[:, 0])).sum() >= FEWEST_CATCHES:
        arrays |= _prospects(throws[rows], targets[rows], seed) | {"prospect_promise": promise}
    return arrays, {
        name: "tracking" if f"{name}_coefficients" in arrays else "play-by-play"
        for name in ("run", "out_of_bounds", "interception")
    }


def fit_recorded(records: pl.DataFrame, last_season: int | None) -> Artifact:
    """The model `pass_endings`, from the rows of `read_records`."""
    records = records.drop_nulls(["season", "ydstogo", "yardline_100", "complete_pass"])
    records = records.filter(pl.col("season") <= (last_season or np.inf))
    records = records.filter(pl.col("season") > pl.col("season").max() - SEASONS)
    number = {
        name: records[name].cast(float).to_numpy() for name in records.select(pl.exclude(pl.String)).columns
    }
    table, to_goal = Table.unknown(len(records)), number["yardline_100"]
    table["ball_depth"], table["ydstogo"] = number["air_yards"], number["ydstogo"]
    table["seconds_left_in_half"] = np.where(
        number["qtr"] % 2 == 0, number["quarter_seconds_remaining"], np.inf
    )
    table["leading"] = number["score_differential"] > 0
    facts = records.select(
        "gained", "out_of_bounds", complete=pl.col("complete_pass") == 1, intercepted="interception"
    )
    arrays = _after_the_throw(Passes(table, facts, {}), to_goal)
    if not {"run_yards", "out_of_bounds_errors", "interception_errors"} <= arrays.keys():
        raise InputError(
            "pbp", f"has {len(records):,} passes with air_yards: pass_endings needs most of a season"
        )

    # A return is counted from the goal line at the furthest, so a touchback is one of 0 yards.
    picked = (number["interception"] == 1) & ~np.isnan(number["return_yards"])
    returned = np.maximum(number["return_yards"] - np.maximum(number["air_yards"] - to_goal, 0), 0)
    scored = number["return_touchdown"] == 1
    arrays |= _runs(
        "return",
        _terms(table, to_goal)[picked],
        number["air_yards"][picked],
        returned[picked],
        scored[picked],
    )
    seasons = [int(number["season"].min()), int(number["season"].max())]
    data = {"source": "nflverse play-by-play", "seasons": seasons, "plays": len(records)}
    return Artifact(Card(data=data, seed=0, covariates=["air_yards", "yardline_100"]), arrays)
