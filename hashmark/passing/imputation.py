"""Fills in what is not known about a pass from the pool of real ones, its donors."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from hashmark.passing.catalog import AT_THROW, COLUMN, COVARIATES, Table
from hashmark.passing.consistency import add_up
from hashmark.passing.forest_kernels import in_lanes
from hashmark.passing.neighbors import sample_near
from hashmark.passing.outlook import AXES, Outlook

Imputation = Literal["similar", "pooled"]

NEIGHBORS = 400  # passes that count as similar; chosen on weeks held out of training
SPAN = 8.0  # units of distance between throws in a standard deviation of a covariate that decides the catch
FURTHEST = 1e4  # units; a query past this is as unlike every pass as it can be
# A throw is outside the support if one of these is outside what training saw.
BOUNDED = [COLUMN[name] for name in ("time_to_throw", "depth", "sideline_distance", "end_line_distance")]

_UNITS = np.array(list(AXES.values()))
_THROW = np.arange(len(COVARIATES)) < len(AT_THROW)


class Match(NamedTuple):
    """The donors for each row."""

    donors: np.ndarray  # [row, imputation], from the least to the most catchable
    effective: np.ndarray  # how many real passes they stand for
    place: np.ndarray  # [row, axis]: rows that are close share donors
    in_support: np.ndarray
    levels: np.ndarray  # [row, imputation]: each donor's own chance of a catch
    dissent: np.ndarray  # [network, row]: each one's chance of a catch less their mean, if donors follow it
    throws: np.ndarray  # [row, input], standardized; NaN unless the throw alone chose the donors


class Pool:
    def __init__(self, arrays: Mapping[str, np.ndarray], used: np.ndarray) -> None:
        """`arrays["pool"]` is [pass, covariate in use], from the least to the most catchable."""
        self.passes = np.full((len(arrays["pool"]), len(COVARIATES)), np.nan, np.float32)
        self.passes[:, used] = arrays["pool"]
        add_up(Table(self.passes))  # In float32, so that a borrowed sum is the same when it is added again.
        self.outlook = Outlook(arrays)
        self._scale = np.full(len(COVARIATES), np.nan)
        spread = arrays["pool"].std(axis=0, dtype=float)
        spread[spread == 0] = np.nan
        self._scale[used] = SPAN * arrays["pool_relevance"] / spread
        points = np.hstack([arrays["pool_outlook"] / _UNITS, self.passes * self._scale])
        self._points = np.ascontiguousarray(points.T, np.float32)
        self._low, self._high = arrays["support_bounds"]
        self._widest = arrays["support_radius"]
        self._count = min(NEIGHBORS, len(self.passes) // 4)
        self._fitted = arrays["pool_fitted"]
        self._everyone = self.near(np.full((1, len(AXES)), np.nan))

    def near(self, outlook: np.ndarray, others: np.ndarray | float = np.nan) -> tuple[np.ndarray, ...]:
        """`sample_near` on the outlook, and on whichever of the `others` [row, covariate] are known."""
        queries = np.empty((len(outlook), len(self._points)), np.float32)
        queries[:, : len(AXES)], queries[:, len(AXES) :] = outlook / _UNITS, others * self._scale
        # With nothing else to go on, the donors should be as catchable, on average, as the outlook expects.
        means = np.where(np.isnan(queries[:, len(AXES) :]).all(axis=1), outlook[:, 0], np.nan)
        return sample_near(self._points, self._fitted, queries.clip(-FURTHEST, FURTHEST), means, self._count)

    def match(self, known: Table, imputation: Imputation) -> Match:
        """Similar donors have the row's outlook, and what else it knows. Pooled ones span every pass."""
        throws = self.outlook.standardized(known)
        opinions = self.outlook.opinions(throws)
        outlook = opinions.mean(axis=0)
        donors, radius, effective = self.near(outlook)
        bounded = known.values[:, BOUNDED]
        in_support = (radius <= self._widest) & ~((bounded < self._low) | (bounded > self._high)).any(axis=1)
        unknown = np.isnan(outlook[:, :1])
        if imputation == "pooled":
            donors, _, effective = (values.repeat(len(known), axis=0) for values in self._everyone)
            unknown[:] = True
            throws[:] = np.nan
        elif not (unused := np.isnan(others := np.where(_THROW & ~unknown, np.nan, known.values))).all():
            donors, _, effective = self.near(outlook, others)
            throws[~unused.all(axis=1)] = np.nan
        place = np.where(unknown, 0, outlook / _UNITS)
        dissent = np.where(unknown.T, 0, opinions[:, :, 0] - outlook[:, 0])
        return Match(donors, effective, place, in_support, self._fitted[donors], dissent, throws)

    def values(self, donors: np.ndarray) -> np.ndarray:
        """[row, covariate, imputation]."""
        return in_lanes(self.passes, donors)
