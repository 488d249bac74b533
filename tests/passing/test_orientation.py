"""A request's direction and yard line, against where its players are."""

import pytest

from hashmark.errors import InputError
from hashmark.throws.contract import play_from_json


def frame(to_goal, time, direction="right", **depths):
    """Players at these depths past the line, on a play that really goes to the right."""
    players = [
        {"id": role, "role": role, "x": 110 - to_goal + depth, "y": 26, "s": 1, "dir": 90}
        for role, depth in depths.items()
    ]
    situation = {"qtr": 1, "quarter_seconds_remaining": 700, "down": 1, "ydstogo": 1, "score_differential": 0}
    return {
        "situation": situation | {"yardline_100": to_goal},
        "play_direction": direction,
        "frames": [{"time": time, "players": players}],
    }


@pytest.mark.parametrize("time", [0, 2.4, 6])
def test_a_wrong_direction_is_refused_from_every_yard_line(time):
    depths = {"passer": -5, "receiver": min(4 * time, 9) - 1, "defender": min(4 * time, 9) + 1}
    for to_goal in range(1, 100):
        play_from_json(frame(to_goal, time, **depths))
        with pytest.raises(InputError, match=r"play_direction: 'left' puts the passer .* be 'right'"):
            play_from_json(frame(to_goal, time, "left", **depths))


def test_with_no_passer_the_receivers_show_a_wrong_direction():
    with pytest.raises(InputError, match="puts the receivers 52 yards past"):
        play_from_json(frame(80, 2, "left", receiver=8))


def test_a_yard_line_that_fits_neither_direction_is_refused():
    play = frame(50, 0, passer=-5, receiver=-1)
    play["situation"]["yardline_100"] = 80
    with pytest.raises(InputError, match="yardline_100: 80 with play_direction 'right' puts the passer 25"):
        play_from_json(play)


@pytest.mark.parametrize(
    ("time", "depths"),
    [
        (0, {"passer": -15, "receiver": -1, "defender": 1}),
        (2, {"passer": -5, "receiver": -8, "defender": -3}),
        (5, {"passer": 6, "receiver": 12, "defender": 11}),
        (8, {"passer": -27, "receiver": 20, "defender": 20}),
    ],
    ids=["fake punt", "swing pass", "scramble", "long retreat"],
)
def test_odd_but_real_plays_pass_from_every_yard_line(time, depths):
    for to_goal in range(1, 100):
        assert play_from_json(frame(to_goal, time, **depths)).direction == "right"


def test_the_route_names_the_field(client):
    play = frame(64, 2.4, "left", passer=-8, receiver=9, defender=10)
    answer = client.post("/ehcp", json={"play": play})
    assert (answer.status_code, answer.json()["error"]["field"]) == (422, "play.play_direction")
    assert "36 yards past" in answer.json()["error"]["message"]
