"""The first release's model folder still opens, and its answers still stand."""

import pytest

import hashmark
from hashmark.artifacts import Artifact, read_artifact, read_manifest
from hashmark.bundled import SHIPPED_MODELS, example
from hashmark.models import load_models
from tests.api.samples import MIDFIELD, TRY
from training.store import publish


def test_it_gives_the_releases_numbers(format_1):
    assert read_manifest(format_1).format_version == 1
    call = hashmark.fourth_down(**MIDFIELD, models=format_1)
    assert (call.go_boost.estimate, call.go_boost.lower, call.go_boost.upper) == pytest.approx(
        (4.204222, 3.157798, 5.15085), abs=2e-6
    )
    assert hashmark.win_probability(**MIDFIELD, down=2, models=format_1).win_probability.estimate == 0.600866


def test_it_gives_the_releases_catches_and_no_values(format_1):
    answer = hashmark.ehcp(example("live_frame"), models=format_1)
    frame = answer.receivers[3].frames[0].model_dump()
    assert (frame["ehcp"]["estimate"], frame["first_down_probability"]) == pytest.approx(
        (0.835069, 0.684006), abs=1e-4
    )
    assert list(frame.values())[7:] == [None] * 9
    assert answer.best and not (answer.best_value or answer.snap_win_probability or answer.warnings)
    assert answer.to_frame()["win_probability"].null_count() == 5


def test_a_refit_of_its_decision_models_brings_it_no_passing_model(format_1):
    new = read_artifact(SHIPPED_MODELS, "punt")
    publish({"punt": Artifact(new.card, new.arrays)}, format_1, load_models)
    assert hashmark.ehcp(example("live_frame"), models=format_1).best_value is None


def test_it_takes_the_new_fields(format_1):
    usual, inches = (
        hashmark.fourth_down(**MIDFIELD | {"ydstogo": 1}, inches=flag, models=format_1)
        for flag in (None, True)
    )
    assert inches.go_boost.estimate > usual.go_boost.estimate + 1


@pytest.mark.parametrize("name", ["conversion", "punt", "win_probability"])
def test_one_new_model_can_join_it(format_1, name):
    new = read_artifact(SHIPPED_MODELS, name)
    publish({name: Artifact(new.card, new.arrays)}, format_1, load_models)
    assert hashmark.fourth_down(**MIDFIELD, models=format_1).recommendation == "go"


def test_it_answers_every_new_choice_but_the_clock_which_says_how_to_get_it(format_1):
    snap = MIDFIELD | {"down": 2, "models": format_1}
    assert hashmark.series_plan(**snap).go_up_to > 2
    assert (
        hashmark.penalty(**snap, yards_gained=0, foul_on="defteam", penalty_yards=5).recommendation
        == "accept"
    )
    assert hashmark.kickoff(**TRY, models=format_1).break_even_recovery_probability
    with pytest.raises(hashmark.InputError, match="hashmark-train win_probability"):
        hashmark.clock(**snap, clock_running=True)
