"""Tells who is rushing the passer, from one frame alone.

The model is fitted on defenders in coverage, and whole tracking has all eleven. A rusher is in the backfield,
in the passer's lane, not leaving him, and not staying with the receiver. Each of the four holds by degrees,
so that nothing jumps as a player crosses a line.
"""

import numpy as np

from hashmark.jit import kernel
from hashmark.passing.motion import Motion
from hashmark.passing.play import Play

# Each is (not at all, fully). They were set on the plays of docs/tracking-files.md, "Pass rushers".
IN_BACKFIELD = (1.5, 0.0)  # yards past the line, now or after LOOK_AHEAD, whichever is more
IN_LANE = (9.0, 6.0)  # yards to either side of the passer, after LOOK_AHEAD
NOT_LEAVING = (-3.0, -1.0)  # yards a second toward the passer
BESIDE_RECEIVER = (3.5, 2.0)  # yards from him
IN_STEP = (2.5, 1.0)  # yards a second, of the difference in their velocities

LOOK_AHEAD = 0.7  # seconds for which he is taken to hold his course
POCKET = complex(-7, 0)  # where a passer usually stands; the training data does not say
MOST_IN_COVERAGE = 8  # defenders; no training pass lists more


def rushing(play: Play, motion: Motion, frames: np.ndarray, receivers: np.ndarray) -> np.ndarray:
    """[row, defender], from 0 to 1: how far he is rushing the passer and not covering that row's receiver.

    The ball stands in for a passer who is not shown. With neither, the defenders are taken to be the
    coverage, as in training, unless there are too many for that: then the passer is in the usual pocket.
    """
    passer = motion.ball[frames]
    for column in play.having("passer")[:1]:
        passer = np.where(np.isnan(spot := motion.position[frames, column]), passer, spot)
    defenders = np.array(play.having("defender"), np.intp)
    return _shares(motion.position, motion.velocity, frames, receivers, defenders, passer)


@kernel()
def _degree(value: float, ends: tuple[float, float]) -> float:
    """0 for NaN."""
    share = (value - ends[0]) / (ends[1] - ends[0])
    return min(share, 1.0) if share > 0 else 0.0


@kernel()
def _shares(
    position: np.ndarray,
    velocity: np.ndarray,
    frames: np.ndarray,
    receivers: np.ndarray,
    defenders: np.ndarray,
    passers: np.ndarray,
) -> np.ndarray:
    shares = np.zeros((len(frames), len(defenders)))
    for row, frame in enumerate(frames):
        spots, paces, receiver, passer = position[frame], velocity[frame], receivers[row], passers[row]
        if np.isnan(passer):
            shown = 0
            for defender in defenders:
                shown += not np.isnan(spots[defender])
            if shown <= MOST_IN_COVERAGE:
                continue
            passer = POCKET
        for column, defender in enumerate(defenders):
            spot, pace = spots[defender], 0j if np.isnan(paces[defender]) else paces[defender]
            ahead, way = spot + LOOK_AHEAD * pace, passer - spot
            closing = (pace * way.conjugate()).real / max(abs(way), 1e-9)
            beside = _degree(abs(spot - spots[receiver]), BESIDE_RECEIVER)
            shares[row, column] = (
                _degree(max(spot.real, ahead.real), IN_BACKFIELD)
                * _degree(abs((ahead - passer).imag), IN_LANE)
                * _degree(closing, NOT_LEAVING)
                * (1 - beside * _degree(abs(pace - paces[receiver]), IN_STEP))
            )
    return shares
