import json
import shutil
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from hashmark.artifacts import read_artifact
from hashmark.bundled import SHIPPED_MODELS
from hashmark.errors import InputError
from hashmark.models import Models
from hashmark.passing.catalog import COVARIATES
from hashmark.passing.license import license_notice
from hashmark.passing.model import ENDINGS, NAME, PassingModel
from hashmark.throws.contract import play_to_json
from tests.passing.plays import only
from training import run
from training.options import Options
from training.passing import completion, networks, validation
from training.passing.bart import Sampler
from training.passing.evaluation import evaluate
from training.passing.flights import read_flights


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(completion, "SAMPLER", Sampler(trees=20, chains=2, burn_in=80, kept=10, keep_every=2))
    monkeypatch.setattr(networks, "STEPS", 150)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")


def feed(folder, plays):
    (folder / "feed").mkdir()
    (folder / "feed" / "plays.jsonl").write_text("\n".join(json.dumps(play_to_json(play)) for play in plays))
    return Options(pbp=folder / "no play-by-play", passes=folder / "feed")


def made_up(play, count):
    """The example with its players shaken. A pass is caught if the ball comes down near the receiver."""
    random, play = np.random.default_rng(0), only(play, [26, 35, 37])
    run = np.where(np.isnan(play.distance_run), 9.0, play.distance_run)
    for number in range(count):
        miss = random.uniform(0, 3)
        x, y = (values + random.normal(0, 0.4, values.shape[1]) for values in (play.x, play.y))
        ball = play.ball + np.array([[0, 0], [0, 0], [miss, 0]])
        yield replace(play, x=x, y=y, ball=ball, distance_run=run, complete=miss < 1.5, week=1 + number % 4)


def test_whole_tracking_brings_in_every_covariate_and_a_seed_fixes_the_fit(play, tmp_path):
    plays = list(made_up(play, 160))
    options = replace(feed(tmp_path, [*plays, replace(play, complete=None, week=1)]), last_week=3)
    artifact = completion.fit(options)
    assert artifact.card.covariates == list(COVARIATES)
    assert artifact.card.data["passes"] == 120 and sum(artifact.card.data["left_out"].values()) == 1
    assert set(artifact.card.details["endings_fitted_on"].values()) == {"play-by-play"}
    for name, values in completion.fit(options).arrays.items():
        np.testing.assert_array_equal(values, artifact.arrays[name])

    model = PassingModel(artifact, read_artifact(SHIPPED_MODELS, ENDINGS))
    assert np.mean([(model.completion(p).estimate > 0.5) == p.complete for p in plays[3::4]]) > 0.75
    assert np.isfinite(model.ehcp(play, "arrival", fixed={"passer_speed": 3}).draws).all()
    assert (
        "passer_speed"
        in model.completion(
            replace(play, roles=tuple(r.replace("passer", "other") for r in play.roles))
        ).imputed
    )


def test_a_club_that_refits_its_old_folder_gets_values_and_nothing_of_the_shipped_tracking(
    play, tmp_path, format_1
):
    manifest = run.train({"completion"}, feed(tmp_path, made_up(play, 120)), format_1)
    assert manifest.models[ENDINGS].data["source"] == "nflverse play-by-play" and not license_notice(manifest)
    shipped = {values.tobytes() for values in read_artifact(SHIPPED_MODELS, NAME).arrays.values()}
    for name in NAME, ENDINGS:
        assert shipped.isdisjoint(
            values.tobytes() for values in read_artifact(format_1, name).arrays.values()
        )
    values = Models(format_1).throws.at_throw(play).values
    assert np.isfinite(values.draws).all() and np.ptp(values.added) > 0


@pytest.mark.parametrize(("change", "words"), [({}, "needs 50"), ({"arrival_time": None}, "hold no pass")])
def test_too_little_data_is_refused(play, tmp_path, change, words):
    with pytest.raises(InputError, match=words):
        completion.fit(feed(tmp_path, (replace(each, **change) for each in made_up(play, 10))))


def with_a_butterfingers(play):
    """Four games. One of two receivers drops every pass, in a way that no covariate shows."""
    for number, each in enumerate(made_up(play, 160)):
        drops = number // 4 % 2 == 0
        names = tuple(("Al Drops" if drops else "Bo Hands") if id == play.target else None for id in play.ids)
        yield replace(each, names=names, complete=each.complete and not drops, game_id=str(each.week))


def test_a_receivers_effect_is_fitted_only_if_asked_for_and_is_served_by_name(play, tmp_path):
    plays = list(with_a_butterfingers(play))
    options = replace(feed(tmp_path, plays), last_week=3)
    assert "receiver_effects" not in completion.fit(replace(options, players=False)).arrays
    artifact = completion.fit(replace(options, players=True))
    assert artifact.card.details["players"]["receiver"]["count"] == 2
    model = PassingModel(artifact, read_artifact(SHIPPED_MODELS, ENDINGS))
    drops, average, hands = (
        model.completion(replace(plays[3], names=names)).estimate
        for names in (plays[0].names, (None,) * len(play.ids), plays[4].names)
    )
    assert drops < average < hands
    named, nameless = (
        model.at_throw(replace(plays[3], names=names)) for names in (plays[0].names, (None,) * len(play.ids))
    )
    is_target = named.player == play.ids.index(play.target)
    assert ((named.estimate < nameless.estimate) == is_target).all()


def test_validation_finds_a_receiver_who_drops_passes(play, tmp_path, monkeypatch):
    monkeypatch.setattr(validation, "SAMPLER", completion.SAMPLER)
    validation.evaluate(feed(tmp_path, with_a_butterfingers(play)), tmp_path)
    lines = (tmp_path / "models.md").read_text().splitlines()
    rows = {cells[0]: cells[1:] for line in lines if (cells := line[2:-2].split(" | "))}
    for column in 0, 2:
        assert float(rows["Receivers' effects"][column]) < float(rows["Plain"][column]) - 0.03
        assert rows["Passers' effects"][column] == rows["Plain"][column]
    assert rows["Sparse prior"][0] != rows["Plain"][0]
    assert float(rows["Al Drops"][1].split()[0]) < 0 < float(rows["Bo Hands"][1].split()[0])


def test_validation_needs_games_to_hold_out(play, tmp_path):
    with pytest.raises(InputError, match="game_id"):
        validation.evaluate(feed(tmp_path, made_up(replace(play, game_id=None), 10)), tmp_path)


def test_big_data_bowl_files_can_be_fitted(data, play, tmp_path, monkeypatch):
    monkeypatch.setattr(completion, "FEWEST_PASSES", 20)
    artifact = completion.fit(Options(tmp_path, data / "tracking"))
    assert {"ball_receiver_distance", "passer_speed"} <= set(artifact.card.covariates)
    assert np.isfinite(PassingModel(artifact, read_artifact(SHIPPED_MODELS, ENDINGS)).ehcp(play).draws).all()


def test_evaluation_scores_later_weeks_and_writes_the_figures(data, tmp_path):
    options = feed(tmp_path, islice(read_flights(data / "passes"), 0, None, 12))
    options.pbp.mkdir()
    for season in 2022, 2023:
        shutil.copy(data / "pbp" / f"play_by_play_{season}.parquet", options.pbp)
    evaluate(options, SHIPPED_MODELS, tmp_path)
    rows = [line.split("|") for line in (tmp_path / "models.md").read_text().splitlines() if "±" in line]
    loss = {row[1].strip(): float(row[2].split()[0]) for row in rows}
    third = {row[1].strip(): float(row[3].split()[0]) for row in rows}
    assert third["Hashmark (served)"] < 9 and abs(third["All"]) < 1  # yards' error, and the gap in points
    assert (
        loss["At arrival: BART (served)"] < loss["At the throw: EHCP, `similar` (served)"] < loss["Constant"]
    )
    assert len(list((tmp_path / "img").glob("*.png"))) == 2


def test_the_real_passes_are_fitted_on_several_cores(data, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    artifact = completion.fit(Options(pbp=data / "pbp", passes=data / "passes", last_week=6))
    assert artifact.card.data["passes"] > 4000
    assert 0.6 < artifact.arrays["pool_fitted"].mean() < 0.8
