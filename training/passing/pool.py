"""Builds the pool of donors, and fits the outlook by which throws are matched to them."""

import numpy as np

from hashmark.passing.catalog import COVERED, Table
from hashmark.passing.imputation import BOUNDED, Pool
from hashmark.passing.outlook import AXES, DEFENDERS, Outlook, inputs
from training.passing.networks import fit_networks

ORDERED_PAIRS = 100_000
RARE = 0.001  # the share of passes at each end of a range that is left outside the support
EARLY = 0.01  # the share of throws that are too quick to count: screens, which tell little about a route
SLACK = np.array([0.0, 1.0, 0.5, 0.5])  # seconds or yards added to each of the BOUNDED ranges
LEAST_RELEVANCE = 0.05
# An error in the chance of a catch counts as this many in another axis, since EHCP follows it. More would
# outweigh the rule that separation does no harm.
COMPLETION_WEIGHT = 2.0


def _targets(table: Table, fitted: np.ndarray) -> np.ndarray:
    """The outlook's AXES as they turned out. A line further off than a throw can miss by is just far."""
    special = {
        "completion": fitted,  # The fitted chance of a catch is far less noisy than the outcome.
        "ball_gain": table["ball_depth"] - table["depth"],
        "ball_sideline_distance": np.minimum(table["ball_sideline_distance"], 8),
        "ball_end_line_distance": np.minimum(table["ball_end_line_distance"], 15),
    }
    return np.column_stack([special[name] if name in special else table[name] for name in AXES])


def _backing_off(table: Table, random: np.random.Generator) -> list[Table]:
    """Made-up throws, each with a defender nearer and then a yard further off along the same line.

    Passers choose whom to throw to, so real passes can show more separation doing harm. These hold the
    outlook to the rule that it does none. They have no outcome, and are never donors.
    """
    defenders = table.values.T[DEFENDERS[:, 0]]
    defenders = defenders[:, (defenders[0] > 0) & (defenders[0] < COVERED)]
    if not defenders.size:
        return [table, table]
    throws = table.rows(random.integers(len(table), size=ORDERED_PAIRS))
    own = throws.values.T[DEFENDERS[:, 0]]
    other = defenders[:, random.integers(defenders.shape[1], size=ORDERED_PAIRS)]
    keeps_his = (own[0] > 0) & (own[0] < COVERED) & (random.random(ORDERED_PAIRS) < 0.7)
    moved, start = np.where(keeps_his, own, other), random.uniform(0.5, COVERED - 0.5, ORDERED_PAIRS)
    pair = []
    for gap in start, np.minimum(start + 1, COVERED):
        both = np.stack(
            [np.vstack([moved[:3] * gap / moved[0], moved[3:]]), throws.values.T[DEFENDERS[:, 1]]], 1
        )
        values = throws.values.copy()
        values.T[DEFENDERS] = np.where(both[0, 0] <= both[0, 1], both, both[:, ::-1])
        pair.append(Table(values))
    return pair


def _fit_outlook(table: Table, fitted: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    random = np.random.default_rng(seed)
    raw, targets = np.nan_to_num(inputs(table)), _targets(table, fitted)
    low, high = np.quantile(raw, [RARE, 1 - RARE], axis=0)
    center, spread = raw.mean(axis=0), raw.clip(low, high).std(axis=0)
    scale = np.where(high > low, 1 / spread.clip(1e-9), 0)
    pairs = np.nan_to_num([inputs(throws) for throws in _backing_off(table, random)])
    x, pairs = ((values.clip(low, high) - center) * scale for values in (raw, pairs))
    mean, unit = targets.mean(axis=0), targets.std(axis=0).clip(1e-9)
    unit[list(AXES).index("completion")] /= COMPLETION_WEIGHT
    *layers, (weights, biases) = fit_networks(x, (targets - mean) / unit, pairs, random)
    arrays = {"outlook_inputs": np.array([low, high, center, scale])}
    for number, layer in enumerate([*layers, (weights * unit, biases * unit + mean)]):
        arrays[f"outlook_weights_{number}"], arrays[f"outlook_biases_{number}"] = (
            a.astype(float) for a in layer
        )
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
        "pool_fitted": np.sort(fitted),
        "pool_outlook": outlook.astype(np.float32),
        "pool_relevance": np.nan_to_num(relevance).max(axis=0).clip(LEAST_RELEVANCE),
        "support_bounds": np.array([low - SLACK, high + SLACK]),
        "support_radius": np.array(np.inf),
    }
    _, radius, _ = Pool(arrays, used).near(outlook)
    return arrays | {"support_radius": np.array(np.quantile(radius, 1 - RARE))}
