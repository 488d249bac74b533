"""Throws whose order any coach would know."""

import pytest
from pytest import approx

import hashmark
from tests.throws.plays import CHECK_DOWN, CONTESTED, OUT_OF_BOUNDS, Route, body, snap, throws, worth

LATE = {"qtr": 4, "quarter_seconds_remaining": 100, "score_differential": -4}
NO_TIMEOUTS = {"posteam_timeouts_remaining": 0, "defteam_timeouts_remaining": 0}
FADE = Route(12, y=6, speed=7, heading=90, covered_at=1.0)


def test_on_fourth_and_10_late_and_behind_a_sure_3_yards_lose_to_a_40_percent_throw_past_the_line():
    short, long = throws(CHECK_DOWN, CONTESTED, **LATE, down=4)
    assert short.ehcp.estimate > 0.8 and short.yards_if_caught.p50 < 8
    assert long.ehcp.estimate == approx(0.4, abs=0.1)
    assert long.win_probability.estimate > short.win_probability.estimate + 0.04
    assert long.probability_best_value > 0.95


def test_on_third_and_12_the_most_catchable_throw_is_not_the_best():
    answer = hashmark.ehcp(body(CHECK_DOWN, Route(13, y=15, covered_at=2), down=3, ydstogo=12))
    assert (answer.best.id, answer.best_value.id) == ("r0", "r1")


def test_on_fourth_and_2_a_sure_3_yards_beat_a_contested_shot():
    short, long = worth(CHECK_DOWN, CONTESTED, down=4, ydstogo=2)
    assert short > long + 0.03


def test_on_the_last_play_only_the_end_zone_counts():
    last = {"qtr": 4, "quarter_seconds_remaining": 1, "score_differential": -5, "yardline_100": 25}
    short, long = throws(CHECK_DOWN, CONTESTED, **last)
    assert short.win_probability.estimate < 0.03 < 0.1 < long.win_probability.estimate
    for each in short, long:
        assert each.win_probability.estimate == approx(each.touchdown_probability, abs=0.01)


def test_with_no_timeout_the_sideline_is_worth_more_than_the_middle():
    routes = Route(16, y=47, covered_at=2.5), Route(16, y=22, covered_at=2.5)
    late = NO_TIMEOUTS | {
        "qtr": 4,
        "quarter_seconds_remaining": 11,
        "score_differential": -2,
        "yardline_100": 45,
    }
    sideline, middle = worth(*routes, **late)
    assert sideline > middle + 0.15
    _, with_a_timeout = worth(*routes, **late | {"posteam_timeouts_remaining": 1})
    assert with_a_timeout > middle + 0.25


def test_early_in_a_half_timeouts_and_the_sideline_change_nothing_that_a_throw_adds():
    sideline = Route(16, y=47, covered_at=2.5)
    [usual], [without] = throws(sideline), throws(sideline, posteam_timeouts_remaining=0)
    assert without.win_probability_added == approx(usual.win_probability_added, abs=0.3)


def test_a_team_that_is_ahead_would_rather_catch_it_short_than_stop_the_clock():
    ahead = NO_TIMEOUTS | {"qtr": 4, "quarter_seconds_remaining": 70, "score_differential": 2, "down": 3}
    no_gain = Route(0, speed=0.5, covered_at=2)
    caught, thrown_away = worth(no_gain, OUT_OF_BOUNDS, **ahead, ydstogo=25)
    assert caught > thrown_away + 0.05


def test_a_quick_throw_leaves_time_for_the_kick_and_a_slow_one_does_not():
    tied = {"qtr": 4, "quarter_seconds_remaining": 5, "score_differential": -1, "yardline_100": 25}
    [quick], [slow] = (worth(OUT_OF_BOUNDS, time=time, **tied) for time in (1.4, 5.5))
    assert quick > 0.65 and slow < 0.1


def test_a_catch_in_the_end_zone_is_a_touchdown_and_gains_no_more_than_the_field():
    [throw] = throws(Route(9, covered_at=2), ydstogo=4, yardline_100=4)
    assert throw.expected_yards_if_caught == approx(4, abs=0.05) and throw.yards_if_caught.p10 == 4
    assert throw.touchdown_probability == approx(throw.ehcp.estimate, abs=0.01)


def test_on_fourth_and_goal_a_fade_beats_an_open_man_who_is_well_short():
    short, fade = throws(CHECK_DOWN, FADE, **LATE, down=4, ydstogo=17, yardline_100=17)
    assert short.ehcp.estimate > fade.ehcp.estimate + 0.3
    assert fade.win_probability.estimate > short.win_probability.estimate + 0.05


def test_in_sudden_death_a_touchdown_wins_and_an_interception_costs_dear():
    overtime = {
        "qtr": 5,
        "quarter_seconds_remaining": 300,
        "ot_possession": 3,
        "ydstogo": 4,
        "yardline_100": 4,
    }
    overtime |= {"posteam_timeouts_remaining": 2, "defteam_timeouts_remaining": 2}
    [throw] = throws(Route(9, covered_at=1), **overtime)
    caught, picked = throw.ehcp.estimate, throw.interception_probability
    incomplete = (1 - caught - picked) * snap(**overtime | {"down": 2, "quarter_seconds_remaining": 295})
    assert 0.2 < (throw.win_probability.estimate - caught - incomplete) / picked < 0.55


@pytest.mark.parametrize("down", [1, 2, 3])
def test_a_ball_thrown_away_is_worth_the_next_down_with_the_clock_stopped(down):
    [throw] = throws(OUT_OF_BOUNDS, **LATE, down=down)
    assert throw.ehcp.estimate == 0 and throw.interception_probability < 1e-5
    next_down = snap(**LATE | {"down": down + 1, "quarter_seconds_remaining": 94.6})
    assert throw.win_probability.estimate == approx(next_down, abs=0.004)


def test_on_fourth_down_it_gives_them_the_ball():
    [throw] = worth(OUT_OF_BOUNDS, down=4)
    assert throw == approx(1 - snap(yardline_100=40, quarter_seconds_remaining=594.6), abs=0.004)


def test_a_catch_in_the_offenses_own_end_zone_risks_a_safety():
    behind = Route(-6, speed=1, covered_at=1.5)
    [backed_up], [in_the_open] = throws(behind, yardline_100=99), throws(behind)
    assert backed_up.yards_if_caught.p10 == -1 > in_the_open.yards_if_caught.p10
    assert backed_up.win_probability_added < in_the_open.win_probability_added


def test_a_blanketed_back_gains_less_than_a_free_one():
    tight, free = (throws(Route(-5, speed=4, covered_at=gap))[0] for gap in (1, None))
    assert tight.expected_yards_if_caught < free.expected_yards_if_caught - 2


def test_tight_coverage_means_more_interceptions_and_fewer_yards():
    tight, free = (throws(Route(10, covered_at=gap))[0] for gap in (0.8, None))
    assert tight.interception_probability > 2 * free.interception_probability
    assert tight.yards_if_caught.p75 < free.yards_if_caught.p75
    assert tight.win_probability_added < free.win_probability_added


def test_a_decided_game_still_has_a_best_throw_which_gains_the_most():
    over = {"qtr": 4, "quarter_seconds_remaining": 1, "score_differential": -30}
    answer = hashmark.ehcp(body(CHECK_DOWN, Route(18, y=15), **over))
    assert answer.snap_win_probability.estimate < 1e-4 and answer.best_value.id == "r1"


def test_a_ball_that_lands_after_the_clock_runs_out_leaves_no_time():
    last = {"qtr": 2, "yardline_100": 15, "receive_2h_ko": True}
    three, none = (worth(CHECK_DOWN, quarter_seconds_remaining=seconds, **last) for seconds in (3, 0))
    assert three == approx(none, abs=0.001)


def test_a_receiver_out_of_support_is_no_rival():
    covered, far_off = throws(
        Route(0, covered_at=1), Route(62, speed=9, heading=90), yardline_100=80, time=5.5
    )
    assert covered.in_support and not far_off.in_support
    assert far_off.win_probability.estimate > covered.win_probability.estimate
    assert covered.probability_best_value == covered.probability_best == 1
