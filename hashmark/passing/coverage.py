"""Finds the path on which a defender would hold one receiver's EHCP lowest.

A plan says where to be, relative to the receiver, early, midway and late in the route. The defender chases
that spot from where he really started, within his speed and acceleration, so every path tried can be run. The
cross-entropy method improves the plans: it finds a good path, but cannot prove that it is the best.
"""

from dataclasses import replace

import numpy as np

from hashmark.errors import InputError
from hashmark.passing.covariates import at_throw
from hashmark.passing.ehcp import ehcp, receiver_frames
from hashmark.passing.forecast import Forecaster
from hashmark.passing.hypothetical import ACCELERATION
from hashmark.passing.motion import Motion, motion_of, on_field, unit
from hashmark.passing.play import Play, Role
from hashmark.passing.results import Coverage
from hashmark.passing.rush import rushing

USUAL_TOP_SPEED = 9.0  # yards a second, or 18.4 mph
TOP_SPEED = 11.5  # faster than any tracked NFL player
CLOSEST = 0.6  # yards between the centers of two players who are in contact
REACTION = 0.4  # seconds in which he aims to close the gap to his spot
RUSHER = 0.5  # his share of rushing, over the route or at its end, past which he is not chosen
KNOTS, PLANS, ELITE, ROUNDS = 3, 32, 6, 5
SCORED_FRAMES = 10  # at most, while searching


def _column(play: Play, player: str, role: Role) -> int:
    if player not in [play.ids[column] for column in play.having(role)]:
        raise InputError(role, f"{player!r} is not the id of a {role} in this play")
    return play.ids.index(player)


def _defender(play: Play, route: Motion, receiver: int, chosen: str | None) -> int:
    """The one who was asked for, or else the one who kept nearest: a pass rusher only if all are."""
    candidates = play.having("defender") if chosen is None else [_column(play, chosen, "defender")]
    gaps = np.abs(route.position[:, candidates] - route.position[:, [receiver]]).mean(axis=0)
    if np.isnan(gaps).all():
        raise InputError("defender", "must be in every frame that shows the receiver, up to the throw")
    if chosen is None:
        frames = np.arange(len(route.times))
        rush = rushing(play, route, frames, np.full_like(frames, receiver))
        covering = np.where(np.maximum(rush.mean(axis=0), rush[-1]) > RUSHER, np.nan, gaps)
        gaps = gaps if np.isnan(covering).all() else covering
    return candidates[np.nanargmin(gaps)]


def _at_most(vector: np.ndarray, length: float) -> np.ndarray:
    return unit(vector) * np.minimum(np.abs(vector), length)


def _chase(route: Motion, receiver: int, defender: int, plans: np.ndarray, max_speed: float) -> np.ndarray:
    """The defender's (position, velocity), each [plan, frame]."""
    knots = np.linspace(route.times[0], route.times[-1], KNOTS + 1)[1:]
    offsets = np.array([np.interp(route.times, knots, plan) for plan in plans])
    goal = route.position[:, receiver] + unit(offsets) * np.maximum(np.abs(offsets), CLOSEST)
    pace = np.nan_to_num(route.velocity[:, receiver])
    position, velocity = path = np.empty((2, *goal.shape), complex)
    position[:, 0] = route.position[0, defender]
    velocity[:, 0] = _at_most(np.nan_to_num(route.velocity[0, defender]), max_speed)
    for last, step in enumerate(np.diff(route.times)):
        wanted = pace[last + 1] + (goal[:, last] - position[:, last]) / max(REACTION, step)
        change = _at_most(_at_most(wanted, max_speed) - velocity[:, last], ACCELERATION * step)
        velocity[:, last + 1] = velocity[:, last] + change
        position[:, last + 1] = position[:, last] + (velocity[:, last] + change / 2) * step
    return path


def _search(
    forecaster: Forecaster,
    play: Play,
    route: Motion,
    pair: tuple[int, int],
    scored: np.ndarray,
    max_speed: float,
) -> np.ndarray:
    receiver, defender = pair
    scored = scored[np.unique(np.linspace(0, len(scored) - 1, SCORED_FRAMES).round().astype(int))]
    trials = route.frames(np.tile(scored, PLANS))
    rows = np.arange(len(trials.times))
    # Plans are drawn toward or away from his sideline, so that a mirrored play gets the mirrored path.
    side = -1j if route.position[0, receiver].imag < 0 else 1j
    random = np.random.default_rng(0)
    best = center = np.zeros(KNOTS, complex)
    spread = 1.5
    for _ in range(ROUNDS):
        noise = random.normal(size=(PLANS, KNOTS, 2)) + random.normal(size=(PLANS, 1, 2))
        plans = np.vstack([best, center + spread * (noise[1:] @ [1, side]) / np.sqrt(2)])
        paths = _chase(route, receiver, defender, plans, max_speed)
        trials.position[:, defender], trials.velocity[:, defender] = paths[:, :, scored].reshape(2, -1)
        forecast = forecaster(at_throw(play, trials, rows, np.full(len(rows), receiver)))
        # A path earns nothing where the model has no support, nor by running through the receiver.
        apart = np.abs(trials.position[:, defender] - trials.position[:, receiver]) >= CLOSEST / 2
        cost = (forecast.draws.mean(axis=1) + ~forecast.in_support + ~apart).reshape(PLANS, -1).mean(axis=1)
        order = cost.argsort(kind="stable")
        best, center, spread = plans[order[0]], plans[order[:ELITE]].mean(axis=0), spread * 0.65
    return paths[:, order[0]]


def _moved(play: Play, frames: np.ndarray, defender: int, path: np.ndarray) -> Play:
    spot = on_field(play, path[0])
    velocity = on_field(play, path[0] + path[1]) - spot
    tracked = {"x": spot.real, "y": spot.imag, "s": np.abs(velocity), "distance_run": np.nan}
    tracked["dir"] = (90 - np.angle(velocity, deg=True)) % 360
    arrays = {name: getattr(play, name).copy() for name in tracked}
    for name, values in tracked.items():
        arrays[name][frames, defender] = values
    return replace(play, **arrays)


def coverage(
    forecaster: Forecaster,
    play: Play,
    receiver: str | None = None,
    defender: str | None = None,
    max_speed: float | None = None,
) -> Coverage:
    """Minimize the mean EHCP over the frames in support. The real path stands if nothing beats it."""
    receiver = receiver or play.target
    if receiver is None:
        raise InputError("receiver", "is required when the play has no target")
    motion, target = motion_of(play), _column(play, receiver, "receiver")
    frames, _ = receiver_frames(motion, [target], play.throw_time)
    route = motion.frames(frames)
    cover = _defender(play, route, target, defender)
    steps = np.abs(np.diff(route.position[:, cover])) / np.diff(route.times)
    fastest = float(np.fmax.reduce([0, *steps, *np.abs(route.velocity[:, cover])]))
    max_speed = max_speed or min(max(fastest, USUAL_TOP_SPEED), TOP_SPEED)

    actual = ehcp(forecaster, play, receivers=[target], motion=motion)
    scored = np.flatnonzero(actual.in_support | ~actual.in_support.any())
    moved = _moved(play, frames, cover, _search(forecaster, play, route, (target, cover), scored, max_speed))
    covered = ehcp(forecaster, moved, receivers=[target])
    if fastest <= max_speed and actual.estimate[scored].mean() <= covered.estimate[scored].mean():
        moved = _moved(
            play, frames, cover, np.nan_to_num([route.position[:, cover], route.velocity[:, cover]])
        )
        covered = actual
    return Coverage(target, cover, max_speed, moved, actual, covered, scored)
