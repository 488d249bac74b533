"""EHCP anchored at the arrival, as in the paper's Figures 3 to 5.

The ball reaches the receiver at a point of the route that he really ran. Each donor gives a time in the air,
which says when it was thrown, and the play says how things stood then. The ball's arrival, and the
defender's, are the donor's.
"""

from collections.abc import Mapping

import numpy as np

from hashmark.passing.catalog import AT_THROW, Table, ball_inside
from hashmark.passing.covariates import add_route, at_throw, place_ball, tidy
from hashmark.passing.fixed import with_values
from hashmark.passing.forecast import Forecast, Forecaster
from hashmark.passing.hypothetical import Imputed, reconcile
from hashmark.passing.imputation import Imputation, Match
from hashmark.passing.motion import UNKNOWN, Motion
from hashmark.passing.outlook import AXES
from hashmark.passing.play import SAME_TIME, Play, PlaySituation

TICK = 0.1  # seconds between the throws that are considered
USUAL_AIR_TIME = 1.0  # seconds


def _possible_throws(play: Play, motion: Motion, receivers: np.ndarray, until: float) -> np.ndarray:
    """[receiver, tick, covariate] for a throw at each tick from the snap."""
    moments = motion.at(np.arange(round(until / TICK) + 1) * TICK)
    if play.throw_time is not None:
        moments.ball[moments.times > play.throw_time + SAME_TIME] = UNKNOWN  # He would still be holding it.
    which, ticks = np.indices((len(receivers), len(moments.times))).reshape(2, -1)
    return at_throw(play, moments, ticks, receivers[which]).values.reshape(
        len(receivers), len(moments.times), -1
    )


def forecast_arrivals(
    forecaster: Forecaster,
    play: Play,
    motion: Motion,
    frames: np.ndarray,
    players: np.ndarray,
    imputation: Imputation,
    fixed: Mapping[str, float],
    skill: np.ndarray | None,
    snap: PlaySituation,
) -> Forecast:
    times, spots = motion.times[frames], motion.position[frames, players]
    receivers, which = np.unique(players, return_inverse=True)
    throws = _possible_throws(play, motion, receivers, times.max())
    route = Table.unknown(len(frames))
    add_route(route, motion, frames, players)
    route = tidy(route)

    def thrown(rows: np.ndarray, air_time: np.ndarray) -> Table:
        """What is known of a pass that spends `air_time` on its way to each of `rows`."""
        ticks = np.rint((times[rows] - fixed.get("air_time", air_time)) / TICK).clip(0).astype(np.intp)
        known = route.rows(rows)
        known.values[:, : len(AT_THROW)] = throws[which[rows], ticks, : len(AT_THROW)]
        return with_values(known, fixed, "fixed") if fixed else known

    def impute(part: slice, match: Match) -> Table:
        donor, rows = Table(forecaster.pool.values(match.donors)), every[part]
        known = thrown(rows.repeat(match.donors.shape[1]), donor["air_time"].ravel()).values.astype(
            np.float32
        )
        passes = Imputed(known.reshape(*match.donors.shape, -1).transpose(0, 2, 1).copy(), donor.values)
        passes["air_time"] = passes["total_time"] - passes["time_to_throw"]
        reconcile(passes)
        spot = spots[rows, None]
        outward = np.where(spot.imag < 0, -1j, 1j)
        gap = passes["arrival_ball_receiver_x"] + outward * passes["arrival_ball_receiver_y"]
        place_ball(passes, play, spot + gap)
        return passes

    # Donors are matched to the throw that would be expected to arrive just then.
    every, air_time = np.arange(len(frames)), np.full(len(frames), USUAL_AIR_TIME)
    for _ in range(2):
        expected = forecaster.pool.outlook(thrown(every, air_time))[:, list(AXES).index("air_time")]
        air_time = np.where(np.isnan(expected), air_time, expected.clip(0))
    forecast = forecaster(thrown(every, air_time), imputation, impute, skill=skill, snap=snap)
    place_ball(route, play, spots)
    in_bounds = ball_inside(route) >= 0
    return forecast._replace(in_support=forecast.in_support & in_bounds)
