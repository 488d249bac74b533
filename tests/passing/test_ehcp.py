from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from benchmarks.ehcp import steps_in_separation, steps_in_time
from hashmark.errors import InputError
from hashmark.passing.catalog import AT_ARRIVAL, COLUMN, COVARIATES, Table
from hashmark.passing.consistency import SUMS
from hashmark.passing.covariates import at_throw, of_pass
from hashmark.passing.ehcp import receiver_frames
from hashmark.passing.fixed import with_values
from hashmark.passing.hypothetical import ACCELERATION
from hashmark.passing.imputation_error import REFITS_SPREAD, imputation_errors, mixtures
from hashmark.passing.motion import motion_of
from tests.passing.plays import frame, make, mirrored, only, player, turned, without

MODES = [(anchor, imputation) for anchor in ("throw", "arrival") for imputation in ("similar", "pooled")]


def known_of(play):
    motion = motion_of(play)
    return at_throw(play, motion, *receiver_frames(motion, play.having("receiver"), play.throw_time))


def imputed(model, known):
    return model.forecaster.impute(known, model.forecaster.pool.match(known, "similar"), "similar")


def open_by(model, yards, **options):
    play = make(frame(2.4, player("r", 60, 20, distance_run=11), player("d", 60 + yards, 20)))
    return model.ehcp(play, **options).estimate[0]


@pytest.mark.parametrize(("anchor", "imputation"), MODES)
def test_direction_of_play_changes_nothing(model, play, anchor, imputation):
    result = model.ehcp(play, anchor, imputation)
    assert result.time.max() == (play.throw_time if anchor == "throw" else play.arrival_time)
    for same in turned(play), mirrored(play):
        assert model.ehcp(same, anchor, imputation).draws == approx(result.draws, abs=1e-6)


def test_a_frame_alone_gets_the_answer_that_it_gets_in_the_play(model, play):
    whole = model.ehcp(play)
    for index in 0, 13, 26:
        alone, rows = model.ehcp(only(play, [index])), whole.time == play.times[index]
        for name in "draws", "probability_best", "first_down_probability", "in_support":
            assert getattr(alone, name) == approx(getattr(whole, name)[rows], abs=1e-9)


def test_the_throw_anchor_reads_nothing_later_even_to_find_speeds(model, play):
    bare = without(play, "s", "dir", "distance_run")
    whole, early = model.ehcp(bare), model.ehcp(only(bare, slice(15)))
    assert early.draws == approx(whole.draws[whole.time < 1.45], abs=1e-9)


def test_the_arrival_anchor_imputes_the_ball_and_the_defender(model, play):
    x, ball = play.x.copy(), play.ball.copy()
    x[-2:, play.having("defender")] += 3
    ball[-2:] += 4
    result = model.ehcp(play, "arrival")
    assert model.ehcp(replace(play, x=x, ball=ball), "arrival").draws == approx(result.draws)


def test_the_arrival_anchor_follows_the_route_that_was_run(model):
    def arriving_at(y):
        frames = [frame(t / 2, player("r", 50 + t, 10 + (y - 10) * t / 6, s=6, dir=170)) for t in range(7)]
        return model.ehcp(make(*frames), "arrival").estimate[-1]

    assert arriving_at(-3) < 0.1 < 0.7 < arriving_at(4)


def test_completion_without_an_arrival_is_the_ehcp_at_the_throw(model, play):
    at_the_throw = model.ehcp(play)
    row = at_the_throw.rows_of(play.ids.index(play.target))[-1]
    result = model.completion(replace(play, arrival_time=None))
    assert result.draws == approx(at_the_throw.draws[row], abs=1e-9)
    assert set(result.imputed) == set(AT_ARRIVAL) & set(model.forecaster.covariates)
    assert model.completion(play).split.route == approx(result.estimate)


@pytest.mark.parametrize("complete", [True, False])
def test_the_split_sums_to_the_outcome_which_no_forecast_reads(model, play, complete):
    result = model.completion(replace(play, complete=complete))
    assert sum(result.split) == approx(int(complete)) and not result.imputed
    assert result.estimate == model.completion(replace(play, complete=None)).estimate


@pytest.mark.parametrize("arrival_time", [None, 3.7])
def test_a_plays_covariates_get_the_plays_answer(model, play, arrival_time):
    result = model.completion(replace(play, arrival_time=arrival_time))
    assert model.completion_of(result.covariates).draws == approx(result.draws, abs=1e-6)


def test_an_overthrown_ball_is_not_caught(model, play):
    ball = play.ball.copy()
    ball[-1, 0] += 5
    assert model.completion(replace(play, ball=ball)).estimate < 0.25 < 0.7 < model.completion(play).estimate


@pytest.mark.parametrize("spot", [(60, -2), (60, 55.3), (122, 20)])
def test_a_receiver_who_is_well_out_of_bounds_cannot_make_a_catch(model, spot):
    assert model.ehcp(make(frame(2.5, player("r", *spot)))).estimate[0] < 0.01


def test_knowing_nothing_gives_the_leagues_rate(model):
    assert model.completion_of({}).estimate == approx(0.691, abs=0.02)


def test_an_open_receiver_is_more_catchable_but_pooled_imputation_barely_sees_it(model):
    assert open_by(model, 6) - open_by(model, 0.8) > 0.3
    assert abs(open_by(model, 6, imputation="pooled") - open_by(model, 0.8, imputation="pooled")) < 0.15


def test_fixing_the_separation_is_moving_the_defender(model):
    assert open_by(model, 1, fixed={"separation": 3}) == approx(open_by(model, 3), abs=1e-6)
    assert open_by(model, 1, fixed={"separation": 7}) == approx(open_by(model, 7), abs=1e-6)
    assert open_by(model, 7, fixed={"separation": 1}) < open_by(model, 7) - 0.15


@pytest.mark.parametrize(("anchor", "imputation"), MODES)
def test_fixing_the_arrival_moves_ehcp_the_right_way(model, play, anchor, imputation):
    def mean(**fixed):
        return model.ehcp(only(play, slice(10, 27)), anchor, imputation, fixed).estimate.mean()

    assert mean(arrival_ball_receiver_distance=0.5) > mean(arrival_ball_receiver_distance=4) + 0.15
    assert mean(arrival_separation=4) > mean(arrival_separation=0.5) + 0.15


def test_imputed_values_are_possible_for_their_frame(model, play):
    known = with_values(known_of(play), {"air_time": 0.6, "arrival_ball_receiver_distance": 2}, "fixed")
    for passes in imputed(model, known_of(play)), imputed(model, known):
        assert np.isfinite(passes.values[:, [COLUMN[name] for name in model.forecaster.covariates]]).all()
        for derived, a, sign, b in SUMS:
            np.testing.assert_allclose(passes[derived], passes[a] + sign * passes[b], atol=1e-3)
        gap = passes["arrival_ball_receiver_distance"]
        parts = passes["arrival_ball_receiver_x"], passes["arrival_ball_receiver_y"]
        np.testing.assert_allclose(np.hypot(*parts), gap, atol=0.01)
        assert (np.abs(passes["speed_change"]) <= ACCELERATION * passes["air_time"] + 1e-3).all()
        assert (
            passes["direction_change"] + 1e-3
            >= np.abs(passes["arrival_direction"] - passes["receiver_direction"])
        ).all()
        assert (
            np.abs(passes["ball_depth"] - passes["depth"]) <= passes["distance_in_air"] + gap + 1e-3
        ).all()
        assert (
            min(passes[name].min() for name in ("arrival_speed", "arrival_separation", "distance_in_air"))
            >= 0
        )
    assert (gap == 2).all()


def test_the_interval_holds_the_error_of_imputation(model, play):
    known = known_of(play)
    match = model.forecaster.pool.match(known, "similar")
    posterior, _ = model.forecaster.forest.predict(imputed(model, known).values, match.donors)
    draws = model.ehcp(play).draws
    assert draws.mean(axis=1) == approx(posterior.mean(axis=1), abs=1e-3)
    assert 0.005 < np.median((draws - posterior).std(axis=1)) < 0.03


def test_the_interval_holds_the_networks_spread_as_far_as_ehcp_follows_them(model, play):
    forecaster = model.forecaster

    def added_by_the_networks(known):
        match = forecaster.pool.match(known, "similar")
        _, by_donor = forecaster.forest.predict(imputed(model, known).values, match.donors)
        waves, mixture = np.ones((8, 400)).cumsum(axis=1), mixtures(len(match.dissent), 200, seed=0)
        errors = imputation_errors(by_donor, match, waves, mixture) - imputation_errors(
            by_donor, match, waves, 0 * mixture
        )
        return errors.std(axis=1) / match.dissent.std(axis=0, ddof=1)

    assert np.median(added_by_the_networks(known_of(play))) == approx(REFITS_SPREAD, rel=0.2)
    assert added_by_the_networks(of_pass(play)) == approx(0, abs=0.01)


def test_best_skips_throws_unlike_any_in_training(model, play):
    result = model.ehcp(play)
    assert not result.in_support[result.time <= 0.5].any() and result.in_support[result.time >= 1.5].all()
    assert result.estimate[result.best] == result.estimate[result.in_support].max()
    assert model.ehcp(only(play, [2])).best is None
    assert not model.ehcp(make(frame(2.5, player("r", 60, -3)))).in_support.any()


def test_the_chances_of_being_best_sum_to_1_and_twins_share_it(model, play):
    result = model.ehcp(play)
    assert np.bincount((result.time * 10).round().astype(int), result.probability_best) == approx(1)
    twins = make(frame(2, player("r", 60, 10), player("r2", 60, 10)))
    assert model.ehcp(twins).probability_best.tolist() == [0.5, 0.5]


def test_a_first_down_needs_the_catch_and_the_yards(model, play):
    def share(ydstogo):
        result = model.at_throw(replace(play, situation=play.situation._replace(ydstogo=ydstogo)))
        return result.first_down_probability / result.estimate

    slot, back = play.ids.index("17"), play.ids.index("26")
    assert (share(25) < share(10)).all() and (share(2) <= 1).all()
    assert (share(10) < share(2))[[slot, back]].all()  # The deep routes are past both markers.
    assert share(7)[slot] > 0.95 and share(15)[back] < 0.3


@given(data=st.data(), mode=st.sampled_from(MODES))
def test_any_fixed_values_give_probabilities_or_a_refusal(model, play, data, mode):
    names = data.draw(st.lists(st.sampled_from(model.forecaster.covariates), max_size=12, unique=True))
    values = {name: data.draw(st.floats(*COVARIATES[name][:2])) for name in names}
    try:
        results = model.ehcp(only(play, [20]), *mode, values), model.completion_of(values)
    except InputError as error:
        assert "must equal" in error.message
    else:
        assert all(((result.draws >= 0) & (result.draws <= 1)).all() for result in results)
        assert np.isfinite(results[0].first_down_probability).all()


def test_values_that_contradict_each_other_are_refused():
    with pytest.raises(InputError, match="total_time: must equal air_time"):
        with_values(Table.unknown(1), {"total_time": 3, "air_time": 1, "time_to_throw": 3}, "covariates")


def test_every_real_play_is_answered_and_its_curves_do_not_flicker(model, real):
    steps = steps_in_time(model, real)
    assert len(real) == 87 and np.isfinite(steps).all()
    assert np.median(steps) < 0.02


def test_on_real_plays_backing_the_defender_off_raises_ehcp(model, real):
    steps = steps_in_separation(model, real)
    assert (steps.mean(axis=0) > 0).all()
    assert (steps < -0.02).mean() < 0.05
