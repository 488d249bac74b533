"""Small made-up plays. The ball is at the offense's 40, so x = 50 is the line of scrimmage."""

from dataclasses import replace

import numpy as np

from hashmark.passing.catalog import COVARIATES
from hashmark.passing.covariates import of_pass
from hashmark.throws.contract import play_from_json

SITUATION = {
    "qtr": 1,
    "quarter_seconds_remaining": 100,
    "down": 3,
    "ydstogo": 7,
    "yardline_100": 60,
    "score_differential": -9,
}


def player(id, x, y, s=5.0, dir=90.0, **more):
    role = {"r": "receiver", "d": "defender", "q": "passer"}[id[0]]
    return {"id": id, "role": role, "x": x, "y": y, "s": s, "dir": dir, **more}


def frame(time, *players, ball=None):
    return {"time": time, "players": list(players), "ball": ball and {"x": ball[0], "y": ball[1]}}


def make(*frames, **more):
    body = {"situation": SITUATION, "play_direction": "right", "frames": list(frames)}
    return play_from_json(body | {"target": "r", "throw_time": frames[0]["time"]} | more)


def measured(play):
    return dict(zip(COVARIATES, of_pass(play).values[0], strict=True))


def turned(play):
    """The same play, run the other way."""
    return replace(
        play,
        direction="left" if play.direction == "right" else "right",
        x=120 - play.x,
        y=53.3 - play.y,
        dir=(play.dir + 180) % 360,
        ball=[120, 53.3] - play.ball,
    )


def mirrored(play):
    return replace(play, y=53.3 - play.y, dir=(180 - play.dir) % 360, ball=[0, 53.3] + play.ball * [1, -1])


def only(play, frames):
    names = "times", "x", "y", "s", "dir", "distance_run", "ball"
    return replace(play, **{name: getattr(play, name)[frames] for name in names})


def without(play, *names):
    return replace(play, **{name: np.full_like(getattr(play, name), np.nan) for name in names})
