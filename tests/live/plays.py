"""The made-up play, moved about the field and made hard to draw."""

from copy import deepcopy

from hashmark.bundled import example

# The scoreboard that the play is snapped from, after 18 seconds more have run.
SNAP = {
    "qtr": 1, "clock": "11:58", "home_score": 0, "away_score": 0, "home_timeouts": 1, "away_timeouts": 2,
    "possession": "GB", "down": 2, "distance": 7, "ball_on": "GB 36",
}  # fmt: skip
RECEIVERS = ["17", "11", "84", "87", "26"]


def made_up(yardline_100=64, direction="right", **situation):
    play = deepcopy(example("whole_play")["play"])
    shift = play["situation"]["yardline_100"] - yardline_100
    play["situation"] |= {"yardline_100": yardline_100, "ydstogo": min(7, yardline_100)} | situation
    for frame in play["frames"]:
        for spot in [frame["ball"], *frame["players"]]:
            spot["x"] += shift
            if direction == "left":
                spot |= {"x": 120 - spot["x"], "y": 53.3 - spot["y"]}
                spot |= {"dir": spot["dir"] + 180} if "dir" in spot else {}
    return play | {"play_direction": direction}


def with_receivers(play, change):
    """`change(number, player)` gives a receiver's new fields."""
    for frame in play["frames"]:
        for player in frame["players"]:
            if player["id"] in RECEIVERS:
                player |= change(RECEIVERS.index(player["id"]), player)
    return play


def named(names):
    return with_receivers(made_up(), lambda number, _: {"name": names[number]})


def at_times(*times, **fields):
    play = made_up()
    frames = [frame for frame in play["frames"] if frame["time"] in times]
    return play | {"frames": frames, "arrival_time": None} | fields


def _eleven_in_a_corner():
    play = with_receivers(made_up(12), lambda number, player: {"x": player["x"] + 4, "y": 1 + number / 4})
    for frame in play["frames"]:
        first = frame["players"][0]
        frame["players"] += [first | {"id": f"extra {n}", "name": None, "y": 3 + n / 4} for n in range(6)]
    return play


def _at_the_throw(play):
    return play | {"frames": [frame for frame in play["frames"] if frame["time"] >= 2.5]}


# Each has little to run before its throw, so that a test need not wait.
HARD = {
    name: _at_the_throw(play)
    for name, play in {
        "long names": named(["W" * 100, "Ŵ" * 100, "\u202e" + "M" * 99, "Z" + "\u0301" * 99, "🏈" * 100])
        | {"complete": False},
        "bunched": with_receivers(made_up(), lambda number, _: {"x": 55 + number / 3, "y": 26 + number / 3}),
        "on the sidelines": with_receivers(
            made_up(), lambda n, _: {"y": (2, 51, 2.5, 50.5, -3)[n], "dir": 90}
        ),
        "eleven in a corner": _eleven_in_a_corner(),
        "far apart": with_receivers(made_up(90), lambda n, player: {"x": player["x"] + 12 * n}),
        "at the goal, going right": made_up(2),
        "at the goal, going left": made_up(2, "left"),
        "from the goal, going left": made_up(99, "left"),
    }.items()
} | {
    "one frame": at_times(2.6, throw_time=None, target=None),
    "too soon": at_times(0.0, 0.5, throw_time=0.2),
}
