"""Pass rushers cover nobody. The line of scrimmage is x = 50, and a `dir` of 270 is into the backfield."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from pytest import approx

from hashmark.files.tracking import read_plays
from hashmark.passing.catalog import COVERED
from hashmark.passing.covariates import of_pass
from hashmark.passing.ehcp import receiver_frames
from hashmark.passing.motion import motion_of
from hashmark.passing.rush import rushing
from tests.passing.plays import frame, make, measured, mirrored, only, player, turned
from training.passing.flights import read_flights

PASSER = player("q", 43, 27, 0.5)
BACK = player("r", 47, 32, 5, 60)
END = player("d", 46.5, 31, 3, 240)
POSITION_COLUMNS = {"2019": "PositionAbbr", "2023": "officialPosition"}


def leak():
    """A back runs out past an end who is on his way in, under a linebacker who waits for him."""
    frames = [
        frame(
            1.3 + t,
            PASSER,
            player("r", 45 + 4 * t, 32, 4, 90),
            player("d", 49 - 3 * t, 31, 3, 270),
            player("d2", 58, 36, 0),
        )
        for t in np.arange(13) / 10
    ]
    return make(*frames, throw_time=2.5)


def test_a_back_who_runs_past_a_rusher_is_open_and_the_passer_is_still_pressed():
    found = measured(make(frame(2, PASSER, BACK, END, player("d2", 46, 29, 2, 250))))
    assert (found["separation"], found["help_separation"]) == (COVERED, COVERED)
    assert found["pass_rush_distance"] == approx(np.hypot(3, 2), abs=1e-3)


def test_his_defender_is_the_linebacker_behind_the_rusher():
    found = measured(make(frame(2, PASSER, BACK, END, player("d2", 51, 33, 3, 20))))
    assert (found["defender_x"], found["defender_y"], found["help_separation"]) == (4, 1, COVERED)


@pytest.mark.parametrize(
    ("receiver", "defender"),
    [
        (player("r", 46, 32, 6, 0), player("d", 49, 32, 6, 350)),
        (player("r", 47, 45, 1, 270), player("d", 47, 48, 5, 200)),
        (player("r", 47, 28, 0.5, 0), player("d", 48.5, 28, 0.5, 0)),
        (player("r", 49, 27, 3, 90), player("d", 53, 27, 3, 270)),
    ],
    ids=["with a swing", "on a wide screen", "on a middle screen", "coming down on a check-down"],
)
def test_a_defender_who_is_covering_a_receiver_behind_the_line_counts(receiver, defender):
    gap = np.hypot(receiver["x"] - defender["x"], receiver["y"] - defender["y"])
    assert measured(make(frame(2, PASSER, receiver, defender)))["separation"] == approx(gap)


def test_a_rusher_who_turns_to_chase_the_ball_is_not_the_defender_at_the_arrival():
    arrival = frame(2.6, player("r", 49.5, 33.5), player("d", 47.5, 32, 4, 50), ball=(49, 33))
    found = measured(make(frame(2, PASSER, BACK, END), arrival, arrival_time=2.6))
    assert (found["arrival_separation"], found["nearest_to_ball"]) == (COVERED, COVERED)


def test_the_ball_stands_in_for_a_passer_who_is_not_shown():
    assert measured(make(frame(2, BACK, END, ball=(43, 27))))["separation"] == COVERED
    assert measured(make(frame(2, BACK, END, ball=(43, 10))))["separation"] < 2


@pytest.mark.parametrize(("defenders", "covered"), [(8, True), (9, False)])
def test_with_no_passer_or_ball_some_are_rushing_only_if_too_many_are_shown_for_coverage(defenders, covered):
    deep = [player(f"d{number}", 65, 5 * number) for number in range(1, defenders)]
    assert (measured(make(frame(2, BACK, END, *deep)))["separation"] < COVERED) == covered


@pytest.mark.parametrize("change", [turned, mirrored])
def test_a_rusher_fades_from_view_by_degrees_whichever_way_the_play_runs(change):
    back = player("r", 50, 32, 5, 0)
    plays = [make(frame(2, PASSER, back, player("d", x, 31, 1, 270))) for x in np.linspace(52, 49.5, 26)]
    separations = np.array([measured(play)["separation"] for play in plays])
    assert separations[[0, -1]] == approx([np.hypot(2, 1), COVERED], abs=1e-3)
    assert np.abs(np.diff(separations)).max() < 0.35
    for play in plays:
        assert of_pass(change(play)).values == approx(of_pass(play).values, abs=1e-3, nan_ok=True)


@pytest.mark.parametrize("anchor", ["throw", "arrival"])
def test_ehcp_is_the_same_with_a_rusher_as_with_a_blocker_in_his_place(model, anchor):
    play = leak()
    blocked = replace(play, roles=("passer", "receiver", "other", "defender"))
    assert model.ehcp(play, anchor).estimate == approx(model.ehcp(blocked, anchor).estimate)


def test_the_defender_to_move_is_not_the_rusher_who_was_nearest_unless_he_is_asked_for(model):
    play = leak()
    assert play.ids[model.coverage(play).defender] == "d2"
    assert play.ids[model.coverage(play, defender="d").defender] == "d"
    assert play.ids[model.coverage(make(frame(2, PASSER, BACK, END))).defender] == "d"


def flagged(play, defenders):
    """For each of these defenders and each receiver, in each frame from 1.3 s to the throw."""
    motion = motion_of(play)
    frames, receivers = receiver_frames(motion, play.having("receiver"), play.throw_time)
    shares = rushing(play, motion, frames, receivers)[motion.times[frames] > 1.25]
    return (shares[:, np.isin(play.having("defender"), defenders)] > 0.5).ravel()


@pytest.fixture(scope="module")
def with_linemen(data):
    """Each real play that shows all eleven, and the columns of its linemen."""
    found = []
    for year, column in POSITION_COLUMNS.items():
        players = pl.read_csv(data / "tracking" / year / "players.csv", infer_schema=False)
        linemen = players.filter(pl.col(column).is_in(["DE", "DT", "NT"]))["nflId"].to_list()
        for play in read_plays([data / "tracking" / year]):
            found.append((play, np.flatnonzero(np.isin(play.ids, linemen))))
    return found


def test_nine_in_ten_real_linemen_are_rushing(with_linemen):
    assert np.concatenate([flagged(*pair) for pair in with_linemen]).mean() > 0.9


def test_under_one_in_a_hundred_real_coverage_players_is_taken_for_a_rusher(real):
    assert np.concatenate([flagged(play, play.having("defender")) for play in real]).mean() < 0.01


def test_a_lone_frame_of_a_real_play_has_the_rushers_that_it_has_in_the_whole_play(with_linemen):
    for play, _ in with_linemen:
        receivers = np.array(play.having("receiver"))
        whole = rushing(play, motion_of(play), np.full_like(receivers, 15), receivers)
        lone = only(play, [15])
        assert whole.any()
        np.testing.assert_array_equal(rushing(lone, motion_of(lone), 0 * receivers, receivers), whole)


def test_no_defender_of_a_training_pass_is_taken_for_a_rusher(data):
    for play in read_flights(data / "passes"):
        if play.week <= 3:
            throw = only(play, [0])
            assert not rushing(
                throw, motion_of(throw), np.array([0]), np.array(play.having("receiver"))
            ).any()
