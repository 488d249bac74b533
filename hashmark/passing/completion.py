"""The completion probability of one pass, and how much of it was the route's doing."""

import numpy as np

from hashmark.passing.catalog import AT_THROW, COVARIATES, Table
from hashmark.passing.forecast import Forecaster
from hashmark.passing.play import Play
from hashmark.passing.results import Completion, Split


def _skill(forecaster: Forecaster, play: Play) -> np.ndarray | None:
    """On the pass as far as it is known, and at its throw."""
    target = np.array([play.ids.index(str(play.target))])
    rows = [
        forecaster.players.skill(play, target, at_throw) for at_throw in (play.arrival_time is None, True)
    ]
    known = [row for row in rows if row is not None]
    return np.vstack([0 * known[0] if row is None else row for row in rows]) if known else None


def completion(forecaster: Forecaster, known: Table, play: Play | None = None) -> Completion:
    """`known` is the pass's one row. Its `play` gives the players and the outcome."""
    both = Table(known.values.repeat(2, axis=0))
    both.values[1, len(AT_THROW) :] = np.nan
    forecast = forecaster(both, skill=_skill(forecaster, play) if play else None)
    complete = None if play is None else play.complete
    estimate, route = forecast.draws.mean(axis=1).tolist()
    covariates = {name: x for name, x in zip(COVARIATES, known.values[0].tolist(), strict=True) if x == x}
    in_support = bool(forecast.in_support[0])
    return Completion(
        estimate,
        forecast.draws[0],
        covariates,
        [name for name in forecaster.covariates if name not in covariates],
        in_support,
        [] if in_support else ["Training has no throw like this one."],
        forecast.draws[1],
        Split(route, estimate - route, None if complete is None else complete - estimate),
    )
