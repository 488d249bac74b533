"""Made-up frames, with receivers placed by their depth, and a snap to ask the decision models about."""

from typing import NamedTuple

import hashmark
from tests.passing.plays import player

MIDGAME = {
    "qtr": 3, "quarter_seconds_remaining": 600, "down": 1, "ydstogo": 10, "yardline_100": 60,
    "score_differential": 0, "posteam_timeouts_remaining": 3, "defteam_timeouts_remaining": 3,
}  # fmt: skip


class Route(NamedTuple):
    depth: float
    y: float = 26.0
    speed: float = 5.0
    heading: float = 0.0  # toward the far sideline; 90 is downfield
    covered_at: float | None = None  # yards


CHECK_DOWN = Route(3, speed=0.5, covered_at=3.5)
CONTESTED = Route(12, y=8, speed=7.5, heading=90, covered_at=1.6)
OUT_OF_BOUNDS = Route(5, y=-6, heading=180)


def body(*routes, time=2.6, **situation):
    situation = MIDGAME | situation
    line, players = 110 - situation["yardline_100"], []
    for number, (depth, y, speed, heading, gap) in enumerate(routes):
        players.append(player(f"r{number}", line + depth, y, speed, heading, distance_run=max(depth, 0) + 4))
        if gap is not None:
            players.append(player(f"d{number}", line + depth + gap, y, speed, heading))
    players.append(player("d", line - 6, 40, 0))
    return {"situation": situation, "play_direction": "right", "frames": [{"time": time, "players": players}]}


def throws(*routes, **changes):
    """Each route's one frame of the answer."""
    return [receiver.frames[0] for receiver in hashmark.ehcp(body(*routes, **changes)).receivers]


def worth(*routes, **changes):
    return [frame.win_probability.estimate for frame in throws(*routes, **changes)]


def snap(**situation):
    return hashmark.win_probability(**MIDGAME | situation).win_probability.estimate
