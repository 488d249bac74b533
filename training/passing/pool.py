"""Builds the pool of donors, and fits the outlook by which throws are matched to them."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from app.passing.catalogue import Table
from app.passing.imputation import BOUNDED, Pool
from app.passing.outlook import AXES, Outlook, inputs

NETWORKS, HIDDEN, EPOCHS, PENALTY = 5, (96, 48), 100, 0.4  # chosen on weeks held out of training
RARE = 0.001  # the share of passes at each end of a range that is left outside the support
EARLY = 0.01  # the share of throws that are too quick to count: screens, which tell little about a route
SLACK = np.array([0.0, 1.0, 0.5, 0.5])  # seconds or yards added to each of the BOUNDED ranges
LEAST_RELEVANCE = 0.05


def _targets(table: Table, fitted: np.ndarray) -> np.ndarray:
    """The outlook's AXES as they turned out. A line further off than a throw can miss by is just far."""
    special = {
        "completion": fitted,  # The fitted chance of a catch is far less noisy than the outcome.
        "ball_gain": table["ball_depth"] - table["depth"],
        "ball_sideline_distance": np.minimum(table["ball_sideline_distance"], 8),
        "ball_end_line_distance": np.minimum(table["ball_end_line_distance"], 15),
    }
    return np.column_stack([special[name] if name in special else table[name] for name in AXES])


def _fit_outlook(table: Table, fitted: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    raw, targets = np.nan_to_num(inputs(table)), _targets(table, fitted)
    low, high = np.quantile(raw, [RARE, 1 - RARE], axis=0)
    raw = raw.clip(low, high)
    centre, scale = raw.mean(axis=0), np.where(high > low, 1 / raw.std(axis=0).clip(1e-9), 0)
    target_scale = targets.std(axis=0).clip(1e-9)
    x, y = (raw - centre) * scale, (targets - targets.mean(axis=0)) / target_scale
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is the point.
        networks = [
            MLPRegressor(
                hidden_layer_sizes=HIDDEN,
                alpha=PENALTY,
                max_iter=EPOCHS,
                batch_size=max(len(x) // 50, 1),
                random_state=seed * NETWORKS + number,
            ).fit(x, y)
            for number in range(NETWORKS)
        ]
    arrays = {"outlook_inputs": np.array([low, high, centre, scale])}
    for layer in range(len(HIDDEN) + 1):
        weights = np.array([network.coefs_[layer] for network in networks])
        biases = np.array([network.intercepts_[layer] for network in networks])[:, None]
        if layer == len(HIDDEN):
            weights, biases = weights * target_scale, biases * target_scale + targets.mean(axis=0)
        arrays |= {f"outlook_weights_{layer}": weights, f"outlook_biases_{layer}": biases}
    return arrays


def build_pool(table: Table, used: np.ndarray, fitted: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    """`table` is known in every column that is `used`, and `fitted` is each pass's chance of a catch."""
    arrays = _fit_outlook(table, fitted, seed)
    ordered = table.rows(fitted.argsort(kind="stable"))
    outlook = Outlook(arrays)(ordered)
    # A miss to either side is as bad, so a covariate matters if it, or its size, goes with the catch.
    x = table.values[:, used]
    both = np.hstack([x, np.abs(x - np.median(x, axis=0))])
    with np.errstate(invalid="ignore"):
        relevance = np.abs(np.corrcoef(fitted, both.T)[0, 1:]).reshape(2, -1)
    low, high = np.nanquantile(table.values[:, BOUNDED], [RARE, 1 - RARE], axis=0)
    low[0] = np.quantile(table["time_to_throw"], EARLY)
    arrays |= {
        "pool": ordered.values[:, used].astype(np.float32),
        "pool_outlook": outlook.astype(np.float32),
        "pool_relevance": np.nan_to_num(relevance).max(axis=0).clip(LEAST_RELEVANCE),
        "support_bounds": np.array([low - SLACK, high + SLACK]),
        "support_radius": np.array(np.inf),
    }
    _, radius, _ = Pool(arrays, used).near(outlook)
    return arrays | {"support_radius": np.array(np.quantile(radius, 1 - RARE))}
