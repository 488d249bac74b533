"""Measures the covariates of a pass on a play. Training and serving both call these functions."""

import numpy as np

from hashmark.errors import InputError
from hashmark.passing.catalog import COLUMN, COVARIATES, COVERED, UNCOVERED, Table
from hashmark.passing.consistency import deduce
from hashmark.passing.motion import UNKNOWN, Motion, motion_of, unit
from hashmark.passing.outlook import threat
from hashmark.passing.play import END_ZONE, FIELD_WIDTH, Play
from hashmark.passing.rush import POCKET, rushing

LOOK_BACK = 0.2  # seconds over which an acceleration is measured
ONE_SCORE = 8  # points
QUARTER = 900  # seconds
COVARIATE_DECIMALS = 4  # finer than tracking, and coarse enough that a play turned around gives the same bits

_LOW, _HIGH = np.array([covariate[:2] for covariate in COVARIATES.values()], dtype=float).T
_HIDDEN = {
    separation: (np.array([COLUMN[name] for name in hidden]), np.array([*hidden.values()]))
    for separation, hidden in UNCOVERED.items()
}


class _Pair:
    """Receivers, a row each, and the defender nearest to each.

    A defender counts as further off by his share of `rush` times COVERED, so a rusher fades from view.
    """

    def __init__(
        self, play: Play, motion: Motion, frames: np.ndarray, players: np.ndarray, rush: np.ndarray
    ) -> None:
        self.spot = motion.position[frames, players]
        self.velocity = motion.velocity[frames, players]
        self.side = np.where(self.spot.imag.round(COVARIATE_DECIMALS) < 0, -1, 1)
        defenders = np.array([*play.having("defender"), -1, -1])
        self.opponents = motion.position[frames[:, None], defenders]
        self.opponents[:, -2:] = UNKNOWN  # Stand-ins, so that a defender and his help always exist.
        self.defense = self.opponents.copy()
        away = unit(self.opponents[:, :-2] - self.spot[:, None])
        self.defense[:, :-2] += np.where(rush < 1, rush * COVERED * away, UNKNOWN)
        offsets, rows = self.defense - self.spot[:, None], np.arange(len(frames))
        gaps = np.fmin(np.abs(offsets), COVERED).round(COVARIATE_DECIMALS)
        nearest = gaps.argmin(axis=1)
        drifts = motion.velocity[frames[:, None], defenders] - self.velocity[:, None]
        threats = np.fmax(threat(gaps, offsets, np.where(np.isnan(drifts), 0, drifts)), 0)
        threats[rows, nearest] = -1
        second = threats.argmax(axis=1)
        self.defender, self.separation = defenders[nearest], gaps[rows, nearest]
        self.help, self.help_separation = defenders[second], gaps[rows, second]
        self.defender_spot, self.help_spot = self.defense[rows, nearest], self.defense[rows, second]
        self.defender_velocity = motion.velocity[frames, self.defender]

    def put(self, table: Table, stem: str, vector: np.ndarray) -> None:
        """Record a vector's x and y, and its length too if that is a covariate."""
        table[f"{stem}_x"], table[f"{stem}_y"] = vector.real, vector.imag * self.side
        if f"{stem}_distance" in COLUMN:
            table[f"{stem}_distance"] = np.abs(vector)


def _nearest(players: np.ndarray, spot: np.ndarray) -> np.ndarray:
    return np.fmin.reduce(np.abs(players - spot[:, None]), axis=1)


def _angle(vector: np.ndarray) -> np.ndarray:
    return np.abs(np.angle(unit(vector), deg=True))


def _along(vector: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """`vector` with its real part along `direction`, and its imaginary part across it."""
    return vector * unit(direction).conj()


def _censor(table: Table, separation: str) -> None:
    columns, stand_ins = _HIDDEN[separation]
    table.values[(table[separation] >= COVERED).nonzero()[0][:, None], columns] = stand_ins


def tidy(table: Table) -> Table:
    return Table(table.values.clip(_LOW, _HIGH).round(COVARIATE_DECIMALS))


def place_ball(table: Table, play: Play, spot: np.ndarray) -> None:
    table["ball_depth"] = spot.real
    table["ball_sideline_distance"] = FIELD_WIDTH / 2 - np.abs(spot.imag)
    table["ball_end_line_distance"] = play.situation.yardline_100 + END_ZONE - spot.real


def at_throw(play: Play, motion: Motion, frames: np.ndarray, players: np.ndarray) -> Table:
    """A row for a throw to each of `players` in each of `frames`. It reads no other frame."""
    table = Table.unknown(len(frames))
    pair = _Pair(play, motion, frames, players, rushing(play, motion, frames, players))
    table["time_to_throw"] = motion.times[frames]
    table["separation"], table["help_separation"] = pair.separation, pair.help_separation
    table["receiver_speed"], table["receiver_direction"] = np.abs(pair.velocity), _angle(pair.velocity)
    table["outward_speed"] = pair.velocity.imag * pair.side
    table["distance_run"] = motion.run[frames, players]
    table["depth"] = pair.spot.real
    table["sideline_distance"] = FIELD_WIDTH / 2 - np.abs(pair.spot.imag)
    table["end_line_distance"] = play.situation.yardline_100 + END_ZONE - pair.spot.real
    for stem, defender, spot in (
        ("defender", pair.defender, pair.defender_spot),
        ("help", pair.help, pair.help_spot),
    ):
        pair.put(table, stem, spot - pair.spot)
        pair.put(table, f"{stem}_speed", motion.velocity[frames, defender] - pair.velocity)

    ball = motion.ball[frames]
    for passer in play.having("passer")[:1]:
        spot = motion.position[frames, passer]
        ball = np.where(np.isnan(ball), spot, ball)
        table["passer_speed"] = np.abs(motion.velocity[frames, passer])
        table["pass_rush_distance"] = _nearest(pair.opponents, spot)
    pair.put(table, "ball_receiver", ball - pair.spot)
    pair.put(table, "ball_defender", ball - pair.defender_spot)
    _censor(table, "separation")
    _censor(table, "help_separation")
    table.values[np.isnan(pair.spot), 1:] = np.nan

    qtr, seconds, table["down"], table["ydstogo"], _, lead = play.situation
    table["seconds_left_in_half"] = seconds + QUARTER * (qtr in (1, 3))
    table["leading"] = lead > 0
    table["scores_ahead"] = np.sign(lead) * (1 + (abs(lead) > ONE_SCORE))
    return tidy(table)


def add_route(table: Table, motion: Motion, frames: np.ndarray, players: np.ndarray) -> None:
    """Add what the receiver's own route says about a ball that arrives in each of `frames`."""
    velocity = motion.velocity[frames, players]
    table["total_time"] = motion.times[frames]
    table["arrival_speed"], table["arrival_direction"] = np.abs(velocity), _angle(velocity)
    table["arrival_distance_run"] = motion.run[frames, players]


def _add_arrival(table: Table, play: Play, moments: Motion, target: np.ndarray) -> None:
    """`moments` holds the throw, the instant LOOK_BACK before the arrival, and the arrival."""
    throw, before, arrival = np.arange(3)[:, None]
    rush = rushing(play, moments, throw, target)  # Judged at the throw, after which everyone chases the ball.
    pair, ball = _Pair(play, moments, arrival, target, rush), moments.ball[arrival]
    gap, line = ball - pair.spot, ball - POCKET
    acceleration = (moments.velocity[arrival] - moments.velocity[before])[0] / LOOK_BACK

    add_route(table, moments, arrival, target)
    table["direction_change"] = _angle(_along(unit(pair.velocity), moments.velocity[throw, target]))
    run = table["arrival_distance_run"] - table["distance_run"]
    path = moments.path[arrival, target] - moments.path[throw, target]
    table["distance_in_air"] = np.where(np.isnan(run), path, run)
    place_ball(table, play, ball)
    pair.put(table, "arrival_ball_receiver", gap)
    table["ball_long"] = _along(gap, line).real
    table["ball_lead"] = _along(gap, line).imag * np.sign(
        _along(pair.velocity, line).imag.round(COVARIATE_DECIMALS)
    )
    table["ball_ahead"] = _along(gap, pair.velocity).real
    table["acceleration"] = _along(acceleration[target], pair.velocity).real
    table["acceleration_to_ball"] = _along(acceleration[target], gap).real

    shadow = _Pair(play, moments, throw, target, rush)
    if shadow.separation[0] < COVERED and np.isnan(moments.position[arrival, shadow.defender][0]):
        return  # His defender was not tracked to the end, which does not make him open.
    offset = pair.defender_spot - pair.spot
    table["arrival_separation"] = pair.separation
    table["defender_distance_run"] = moments.run[arrival, pair.defender]
    pair.put(table, "arrival_ball_defender", ball - pair.defender_spot)
    nearest = np.fmin(_nearest(pair.defense, ball), COVERED)
    table["nearest_to_ball"] = np.where(np.isnan(ball), np.nan, nearest)
    table["defender_off_lane"] = np.abs(_along(offset, line).imag)
    table["defender_undercut"] = _along(ball - pair.defender_spot, line).real
    table["defender_ahead"] = _along(offset, pair.velocity).real
    table["closing_speed"] = _along(pair.velocity - pair.defender_velocity, offset).real
    table["defender_acceleration"] = _along(acceleration[pair.defender], pair.defender_velocity).real
    _censor(table, "arrival_separation")


def of_pass(play: Play) -> Table:
    """The one row for the pass that was thrown, as far as the play's frames give it."""
    if play.target is None or play.throw_time is None:
        raise InputError("target" if play.target is None else "throw_time", "is required for a thrown pass")
    motion, target = motion_of(play), np.array([play.ids.index(play.target)])
    arrival = play.throw_time if play.arrival_time is None else play.arrival_time
    moments = motion.at(np.array([play.throw_time, arrival - LOOK_BACK, arrival]))
    if play.throw_time < 0 or np.isnan(moments.position[0, target[0]]):
        raise InputError("throw_time", f"must be after the snap, while the frames show {play.target!r}")
    table = at_throw(play, moments, np.array([0]), target)
    if play.arrival_time is None:
        return table
    table["air_time"] = arrival - play.throw_time
    if not (np.abs(motion.times - moments.times[1]) < LOOK_BACK * 0.75).any():
        moments.velocity[1] = UNKNOWN  # Sparse frames do not show an acceleration.
    if np.isnan(moments.position[2, target[0]]):
        place_ball(table, play, moments.ball[2:])
    else:
        _add_arrival(table, play, moments, target)
    deduce(table)
    return tidy(table)
