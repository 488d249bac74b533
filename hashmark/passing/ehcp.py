"""EHCP for each receiver along his route."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from hashmark.errors import InputError
from hashmark.passing.arrival import forecast_arrivals
from hashmark.passing.catalog import COVARIATES
from hashmark.passing.covariates import at_throw
from hashmark.passing.fixed import with_values
from hashmark.passing.forecast import Forecaster
from hashmark.passing.imputation import Imputation
from hashmark.passing.motion import LATE_START, Motion, motion_of, on_field
from hashmark.passing.play import SAME_TIME, Play
from hashmark.passing.results import Ehcp
from hashmark.passing.rivals import probability_best

Anchor = Literal["throw", "arrival"]


def receiver_frames(motion: Motion, receivers: list[int], end: float | None) -> tuple[np.ndarray, np.ndarray]:
    """The frame and the player of each time that one of `receivers` is seen, from the snap to `end`."""
    live = (motion.times >= -SAME_TIME) & (motion.times <= (np.inf if end is None else end + SAME_TIME))
    which, frames = np.nonzero(~np.isnan(motion.position[:, receivers].T) & live)
    if not len(frames):
        raise InputError("frames", "must show a receiver between the snap and the end of the pass")
    return frames.copy(), np.array(receivers)[which]


def _warnings(
    play: Play, motion: Motion, frames: np.ndarray, players: np.ndarray, supported: bool
) -> list[str]:
    found = {
        "The play has no defender, so every receiver counts as open.": "defender" not in play.roles,
        f"distance_run was imputed: it is missing, and frames starts over {LATE_START} s after the snap.": (
            np.isnan(motion.run[frames, players]).any()
        ),
        "No throw here is like those in training, so there is no best one.": not supported,
    }
    return [warning for warning, applies in found.items() if applies]


def ehcp(
    forecaster: Forecaster,
    play: Play,
    anchor: Anchor = "throw",
    imputation: Imputation = "similar",
    fixed: Mapping[str, float] | None = None,
    *,
    receivers: list[int] | None = None,
    motion: Motion | None = None,
) -> Ehcp:
    """For every receiver in every frame, unless `receivers` or `motion` narrows it."""
    for name in fixed or ():
        if name in COVARIATES and name not in forecaster.covariates:
            raise InputError(f"fixed.{name}", "is not used by this model: /models lists those that are")
    motion = motion or motion_of(play)
    end = play.throw_time if anchor == "throw" else play.arrival_time
    frames, players = receiver_frames(motion, receivers or play.having("receiver"), end)
    skill, snap = forecaster.players.skill(play, players, at_throw=True), play.situation
    if fixed and 1 <= (ydstogo := fixed.get("ydstogo", 0)) <= 99:
        snap = snap._replace(ydstogo=min(round(ydstogo), snap.yardline_100))
    if anchor == "arrival":
        forecast = forecast_arrivals(
            forecaster, play, motion, frames, players, imputation, fixed or {}, skill, snap
        )
    else:
        known = at_throw(play, motion, frames, players)
        known = with_values(known, fixed, "fixed") if fixed else known
        forecast = forecaster(known, imputation, skill=skill, snap=snap)
    spots = on_field(play, motion.position[frames, players])
    return Ehcp(
        players,
        frames,
        motion.times[frames],
        spots.real,
        spots.imag,
        forecast.draws.mean(axis=1),
        forecast.draws,
        probability_best(frames, forecast.draws, forecast.in_support),
        forecast.first_down,
        forecast.in_support,
        forecast.endings,
        anchor,
        imputation,
        _warnings(play, motion, frames, players, bool(forecast.in_support.any())),
    )
