"""A throw's value against its equation, and its draws."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import hashmark
from hashmark.passing.endings import YARDLINES
from hashmark.throws.contract import play_from_json
from hashmark.throws.value import ThrowModel
from tests.passing.plays import mirrored, only, turned
from tests.throws.plays import CHECK_DOWN, CONTESTED, MIDGAME, Route, body

PLAY_SECONDS, HUDDLE_SECONDS = 5.4, 33


def values_of(rows, **shared):
    frame = pl.DataFrame([MIDGAME | shared | row for row in rows])
    return hashmark.add_win_probability(frame, uncertainty=False)["win_probability"].to_numpy().copy()


def first_down(yardline):
    return {"down": 1, "ydstogo": min(10, yardline), "yardline_100": yardline}


@pytest.mark.parametrize("down", [1, 2, 3, 4])
def test_the_value_is_the_sum_over_every_yard_of_what_win_probability_says(models, down):
    result = models.throws.ehcp(play_from_json(body(CHECK_DOWN, CONTESTED, Route(-3), down=down)))
    whistle, spots, line = 600 - PLAY_SECONDS, range(1, 100), 50
    kept = [
        first_down(y) if y <= line else {"down": min(down + 1, 4), "ydstogo": y - line, "yardline_100": y}
        for y in spots
    ]
    running, stopped = (
        values_of(kept, quarter_seconds_remaining=at) for at in (whistle - HUDDLE_SECONDS, whistle)
    )
    lost = 1 - values_of([first_down(100 - y) for y in spots], quarter_seconds_remaining=whistle)
    if down == 4:
        running[line:], stopped = lost[line:], lost
    scoring = {"down": None, "ydstogo": None, "yardline_100": None, "next": "try", "score_differential": 6}
    touchdown = hashmark.win_probability(**MIDGAME | scoring | {"quarter_seconds_remaining": whistle})
    scored = touchdown.win_probability.estimate
    if_caught, if_picked = np.r_[scored, running, running[-1]], np.r_[lost[19], lost, 1 - scored]

    e, caught = result.ehcp.endings, result.ehcp.estimate
    expected = (
        caught * ((e.in_bounds + e.out_of_bounds) @ if_caught)
        + e.interception * (e.returned @ if_picked)
        + (1 - caught - e.interception) * stopped[59]
    )
    assert result.values.win_probability == approx(expected, abs=0.001)
    assert result.values.snap == approx(values_of([{"down": down}])[0], abs=1e-6)


def test_the_draws_are_of_both_models(models):
    play = play_from_json(body(CONTESTED, score_differential=-7, posteam_favored_by=-3))
    both = models.throws.ehcp(play)
    assert both.values.draws.mean() == approx(both.values.win_probability[0], abs=0.004)
    assert np.corrcoef(both.values.draws[0], both.values.snap_draws)[0, 1] > 0.5
    assert np.corrcoef(both.values.draws[0] - both.values.snap_draws, both.ehcp.draws[0])[0, 1] > 0.3


def test_decision_models_with_fewer_draws_are_paired_in_turn(models, monkeypatch):
    engine, play = models.decision, play_from_json(body(CONTESTED))
    full, valuation = models.throws.ehcp(play).values, engine.valuation(True)
    few = replace(valuation, plays=valuation.plays.with_draws(8), win=valuation.win.with_draws(8))
    monkeypatch.setattr(engine, "valuation", lambda _: few)
    values = ThrowModel(models.passing, engine).ehcp(play).values
    assert values.draws.shape == full.draws.shape and values.draws[0, :7] == approx(full.draws[0, :7])
    assert values.snap_draws[7] == values.snap_draws[0]


def test_a_live_frame_is_worth_what_it_is_in_the_whole_play_whichever_way_that_runs(models):
    play = hashmark.example_play()
    play = replace(play, situation=play.situation._replace(qtr=2, quarter_seconds_remaining=12))
    whole = models.throws.ehcp(play)
    live = models.throws.ehcp(only(play, [20]))
    assert live.values.draws == approx(whole.values.draws[whole.ehcp.frame == 20], abs=1e-6)
    for same in turned(play), mirrored(play):
        assert models.throws.ehcp(same).values.win_probability == approx(
            whole.values.win_probability, abs=1e-6
        )


def test_a_situation_is_not_answered_from_another_that_differs_in_one_field(models):
    late = {"qtr": 4, "quarter_seconds_remaining": 100, "score_differential": -4}
    plays = [play_from_json(body(CONTESTED, **late, posteam_timeouts_remaining=n)) for n in (3, 0, 3)]
    three, none, again = (models.throws.ehcp(play).values.win_probability[0] for play in plays)
    assert again == three > none + 0.02


def test_the_callers_own_conversion_figure_changes_this_snap_and_no_later_one(models):
    for down, moves in (3, False), (4, True):
        usual, own = (
            models.throws.ehcp(play_from_json(body(CHECK_DOWN, down=down, **more))).values
            for more in ({}, {"conversion_probability": 0.95})
        )
        assert (own.win_probability == usual.win_probability).all() and (own.snap > usual.snap) == moves


@given(
    qtr=st.integers(1, 4),
    clock=st.one_of(st.integers(0, 135), st.integers(0, 900)),
    down=st.integers(1, 4),
    ydstogo=st.integers(1, 40),
    to_goal=st.one_of(st.integers(1, 99), st.sampled_from([1, 2, 98, 99])),
    lead=st.integers(-30, 30),
    timeouts=st.integers(0, 3),
    depth=st.floats(-8, 35),
    anchor=st.sampled_from(["throw", "arrival"]),
)
def test_any_snap_gives_chances_that_add_up(
    models, qtr, clock, down, ydstogo, to_goal, lead, timeouts, depth, anchor
):
    situation = {"qtr": qtr, "quarter_seconds_remaining": clock, "down": down, "yardline_100": to_goal}
    situation |= {
        "ydstogo": min(ydstogo, to_goal),
        "score_differential": lead,
        "posteam_timeouts_remaining": timeouts,
    }
    result = models.throws.ehcp(play_from_json(body(Route(depth, covered_at=2), time=4, **situation)), anchor)
    ehcp, e = result.ehcp, result.ehcp.endings
    for places in e.in_bounds + e.out_of_bounds, e.returned:
        assert (
            places.shape == (1, len(YARDLINES)) and places.min() >= 0 and places.sum() == approx(1, abs=1e-4)
        )
    assert 0 <= e.touchdown[0] <= ehcp.first_down_probability[0] + 1e-6
    assert ehcp.first_down_probability[0] <= ehcp.estimate[0] <= 1 - e.interception[0]
    assert to_goal - 100.001 <= e.expected_yards[0] <= to_goal
    assert ((result.values.draws >= 0) & (result.values.draws <= 1)).all()
