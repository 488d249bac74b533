"""The first release's model folder still opens, and its answers still stand."""

import io
import subprocess
import tarfile

import pytest

import hashmark
from benchmarks.server import ROOT
from hashmark.artifacts import Artifact, read_artifact, read_manifest
from hashmark.bundled import SHIPPED_MODELS, example
from hashmark.models import load_models
from tests.api.samples import MIDFIELD, TRY
from tests.conftest import absent
from training.store import publish

RELEASE = "c5d06e3"


@pytest.fixture
def folder(tmp_path):
    archive = subprocess.run(["git", "archive", RELEASE, "models"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        absent("needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    return tmp_path / "models"


def test_it_gives_the_releases_numbers(folder):
    assert read_manifest(folder).format_version == 1
    call = hashmark.fourth_down(**MIDFIELD, models=folder)
    assert (call.go_boost.estimate, call.go_boost.lower, call.go_boost.upper) == pytest.approx(
        (4.204222, 3.157798, 5.15085), abs=2e-6
    )
    assert hashmark.win_probability(**MIDFIELD, down=2, models=folder).win_probability.estimate == 0.600866


def test_it_gives_the_releases_catches_and_no_values(folder):
    answer = hashmark.ehcp(example("live_frame"), models=folder)
    frame = answer.receivers[3].frames[0].model_dump()
    assert (frame["ehcp"]["estimate"], frame["first_down_probability"]) == pytest.approx(
        (0.835069, 0.684006), abs=1e-4
    )
    assert list(frame.values())[7:] == [None] * 9
    assert answer.best and not (answer.best_value or answer.snap_win_probability or answer.warnings)
    assert answer.to_frame()["win_probability"].null_count() == 5


def test_a_refit_of_its_decision_models_brings_it_no_passing_model(folder):
    new = read_artifact(SHIPPED_MODELS, "punt")
    publish({"punt": Artifact(new.card, new.arrays)}, folder, load_models)
    assert hashmark.ehcp(example("live_frame"), models=folder).best_value is None


def test_it_takes_the_new_fields(folder):
    usual, inches = (
        hashmark.fourth_down(**MIDFIELD | {"ydstogo": 1}, inches=flag, models=folder) for flag in (None, True)
    )
    assert inches.go_boost.estimate > usual.go_boost.estimate + 1


@pytest.mark.parametrize("name", ["conversion", "punt", "win_probability"])
def test_one_new_model_can_join_it(folder, name):
    new = read_artifact(SHIPPED_MODELS, name)
    publish({name: Artifact(new.card, new.arrays)}, folder, load_models)
    assert hashmark.fourth_down(**MIDFIELD, models=folder).recommendation == "go"


def test_it_answers_every_new_choice_but_the_clock_which_says_how_to_get_it(folder):
    snap = MIDFIELD | {"down": 2, "models": folder}
    assert hashmark.series_plan(**snap).go_up_to > 2
    assert (
        hashmark.penalty(**snap, yards_gained=0, foul_on="defteam", penalty_yards=5).recommendation
        == "accept"
    )
    assert hashmark.kickoff(**TRY, models=folder).break_even_recovery_probability
    with pytest.raises(hashmark.InputError, match="hashmark-train win_probability"):
        hashmark.clock(**snap, clock_running=True)
