"""The win probability that passers left on the field, and what is said beside it."""

import csv
import io
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from benchmarks.passed_over import intervals_held
from hashmark.bundled import example
from hashmark.passing.players import ROLES, Players
from hashmark.present.choice_notes import CANNOT_VALUE, NONE_VALUED, WARNING, choice_notes
from hashmark.throws.choices import COLUMNS, Choice, Ledger
from hashmark.throws.contract import play_from_json, play_to_json
from hashmark.throws.passed_over import PassedOver
from hashmark.throws.report import Report, valued_choice
from hashmark.throws.running_mean import RunningMean
from tests.tracking.made_up import edition, with_second_play, write
from tests.tracking.test_commands import run
from tests.tracking.test_play_by_play import pbp_file

RELEASED = ["id", "name", "throws", "most_catchable", "least_catchable", "likeliest_first_down", "by_chance"]


@pytest.fixture(scope="module")
def play():
    return replace(play_from_json(example("whole_play")["play"]), complete=True)


def saved(path, *plays):
    (path := path / "plays.json").write_text(json.dumps(list(map(play_to_json, plays))))
    return path


def to_each_receiver(play):
    return [replace(play, target=play.ids[column]) for column in play.having("receiver")]


def choice(value, target=0, draws=None, ehcp=0.5, stake=10.0, caught=True):
    value = np.array(value, float)
    draws = np.tile(value[:, None], 2) if draws is None else draws
    return Choice(target, caught, ehcp + 0 * value, value, draws, stake + 0 * value, np.arange(len(value)))


def ledger(*choices):
    sums = Ledger()
    for each in choices:
        sums.add(each)
    return sums.row(sums, 0.95)


def test_the_figures_are_as_by_hand():
    row = ledger(choice([1, 4, -2]), choice([3, 1]), choice([0, 0.5]))
    expected = {
        **{"valued_throws": 3, "best_value": 1 / 3, "best_value_by_chance": (1 / 3 + 1 / 2 + 1 / 2) / 3},
        **{"wp_left": 3.5, "wp_left_by_chance": 3 + 1 + 0.25, "wp_left_marked_down": 2},
        **{"wp_left_per_throw": 3.5 / 3, "wp_over_chance_per_throw": 0.75 / 3},
    }
    assert {name: row[name] for name in expected} == approx(expected)


def test_the_best_receiver_is_the_same_man_in_every_draw():
    noise = np.random.default_rng(0).normal(size=(2, 4000))
    took_the_best, took_the_other = (ledger(choice([0.01, 0], target, noise)) for target in (0, 1))
    assert took_the_best["wp_left_lower"] == took_the_best["wp_left_upper"] == 0
    ends = [took_the_other["wp_left_lower"], took_the_other["wp_left_upper"]]
    assert ends == approx([-1.96 * 2**0.5, 1.96 * 2**0.5], abs=0.15)


def test_an_error_that_all_throws_share_does_not_average_away():
    draws = np.array([np.zeros(4000), np.random.default_rng(0).normal(3, 1, 4000)])
    row = ledger(*[choice([0, 3], 0, draws)] * 400)
    assert [row["wp_left_per_throw_lower"], row["wp_left_per_throw_upper"]] == approx([1.04, 4.96], abs=0.1)


def test_a_chance_of_a_catch_is_marked_down_to_zero_and_no_further():
    assert choice([0, 9], ehcp=0.3).left_after(np.array([0, 0.2, 1])) == approx([9, 7, 6])


def test_the_interval_of_figures_with_no_skew_is_students():
    figures, sums = [-3, -2, -1, 1, 2, 3], RunningMean()
    for figure in figures:
        sums.add(figure, np.zeros(1))
    assert sums.interval(sums, 0.9) == approx(stats.t.interval(0.9, 5, scale=stats.sem(figures)), rel=0.01)


@pytest.mark.parametrize("throws", [5, 40])
def test_the_interval_a_throw_usually_holds_though_a_few_throws_are_most_of_the_total(throws):
    random = np.random.default_rng(0)
    figures = random.lognormal(size=5000) * (random.random(5000) > 0.3)
    assert 0.9 < intervals_held(figures, throws, trials=600) < 0.99


def test_under_five_throws_in_all_give_no_interval_a_throw():
    row = ledger(*[choice([0, 1])] * 4)
    assert row["wp_left_per_throw_lower"] is row["wp_over_chance_per_throw_upper"] is None


def simulated(insight, error, throws=20_000):
    """The figures for passers who see `insight` that the model lacks and `error`, and the true markdown."""
    random, sums = np.random.default_rng(1), PassedOver()
    seen = random.uniform(0.25, 0.6, (throws, 4))
    true = (seen + random.normal(0, insight, seen.shape)).clip(0, 1)
    targets = (true + random.normal(0, error, seen.shape)).argmax(axis=1)
    chosen = np.eye(4, dtype=bool)[targets]
    ehcp = np.polyval(np.polyfit(seen[chosen], true[chosen], 2), seen)
    for rated, target, caught in zip(ehcp, targets, random.random(throws) < true[chosen], strict=True):
        sums.add(choice(10 * rated, target, ehcp=rated, caught=caught))
    return sums.figures(0.99), (ehcp - true)[~chosen].mean()


def test_passers_who_know_better_are_found_out_by_their_choices_and_their_catches():
    found, truth = simulated(insight=0.12, error=0)
    assert 0.75 * truth < found["by_choices"]["markdown"] < truth
    assert 0 < found["by_catches"]["lower"] < truth < found["by_catches"]["upper"]
    assert found["by_choices"]["wp_left_per_throw"] < 0.02


def test_passers_who_only_err_raise_the_ceiling_but_not_the_markdown_by_catches():
    found, _ = simulated(insight=0, error=0.15, throws=5000)
    assert found["by_choices"]["markdown"] > 0.15
    assert found["by_catches"]["lower"] < 0 < found["by_catches"]["upper"]


def test_blind_choices_set_no_limit_on_the_markdown():
    found, _ = simulated(insight=0, error=100, throws=300)
    assert (found["by_choices"]["markdown"], found["by_catches"]) == (1, None)


def test_the_notes_give_each_markdown_that_was_estimated(play, models):
    report = Report(models.passing, models.throws)
    report.add(play)
    marked = {"markdown": 0.07, "lower": -0.001, "upper": 0.12, "wp_left_per_throw": 0.4}
    found = report.choices(0.9) | {"by_choices": marked | {"markdown": 0.1}, "by_catches": marked}
    said = " ".join(choice_notes(found, 0.9))
    assert "the markdown is 10 points" in said
    assert "it is 7 points (90% interval 0 to 12), which leaves 0.40" in said


def test_a_catch_is_at_stake_for_what_a_higher_chance_of_one_adds(play, models):
    """On fourth down a catch short of the line is worth about what a miss is."""
    play = replace(play, situation=play.situation._replace(down=4, ydstogo=10))
    throws = models.throws.at_throw(play)
    found = valued_choice(play, throws)
    assert found.stake[found.depth < 8].max() < found.stake[found.depth > 10].min() / 2
    if_missed = found.value - found.ehcp * found.stake
    assert np.ptp(if_missed) < 0.2 * np.ptp(found.value) and (if_missed < 0).all()


def test_a_passer_who_throws_to_each_receiver_once_does_as_chance_does(tmp_path, play, models):
    answer = json.loads(run("report", saved(tmp_path, *to_each_receiver(play)), "--format", "json").stdout)
    (passer,), added = answer["passers"], models.throws.at_throw(play).values.added
    assert passer["wp_left"] == approx((added.max() - added).sum(), abs=0.01)
    assert passer["wp_left"] == approx(passer["wp_left_by_chance"], abs=1e-3)
    assert passer["best_value"] == passer["best_value_by_chance"] == 0.2
    assert passer["wp_left_lower"] < passer["wp_left"] < passer["wp_left_upper"]
    assert passer["wp_left_per_throw_upper"] > passer["wp_left_upper"] / 5
    assert answer["all_passers"].items() >= {name: passer[name] for name in COLUMNS}.items()


def test_every_format_says_that_the_figure_is_too_high_and_released_columns_come_first(tmp_path, play):
    path = saved(tmp_path, play)
    assert WARNING in " ".join(run("report", path).stdout.split())
    assert WARNING in json.loads(run("report", path, "--format", "json").stdout)["notes"]
    (row,) = csv.DictReader(io.StringIO(run("report", path, "--format", "csv", "--table", "passers").stdout))
    assert list(row) == [*RELEASED, *COLUMNS, "note"]
    assert WARNING in row["note"]


def test_a_situation_that_no_game_reaches_is_ranked_but_not_valued(tmp_path, play):
    ahead = replace(play, situation=play.situation._replace(qtr=5, score_differential=9))
    answer = json.loads(run("report", saved(tmp_path, ahead), "--format", "json").stdout)
    (passer,) = answer["passers"]
    assert (passer["throws"], passer["valued_throws"], passer["wp_left"]) == (1, 0, None)
    assert answer["notes"] == [NONE_VALUED]


def test_a_folder_that_cannot_value_throws_gives_nulls_and_says_so(tmp_path, play, monkeypatch, format_1):
    monkeypatch.setenv("HASHMARK_MODELS", str(format_1))
    answer = json.loads(run("report", saved(tmp_path, play), "--format", "json").stdout)
    assert (answer["passers"][0]["throws"], answer["passers"][0]["wp_left"]) == (1, None)
    assert (answer["all_passers"], answer["notes"]) == (None, [CANNOT_VALUE])
    assert CANNOT_VALUE in run("report", saved(tmp_path, play)).stdout


def test_joined_play_by_play_takes_the_place_of_the_defaults(tmp_path):
    folder = write(with_second_play(edition(2025)), tmp_path)

    def assumed(*options):
        return json.loads(run("report", folder, "--format", "json", *options).stdout)["all_passers"][
            "assumed"
        ]

    assert assumed()["posteam_favored_by"] == 2
    assert assumed("--pbp", pbp_file(folder))["posteam_favored_by"] == 1


@pytest.mark.parametrize("known_by", ["ids", "names"])
def test_a_receivers_own_skill_is_not_expected_of_him(play, models, monkeypatch, known_by):
    def receivers(play):
        report = Report(models.passing, models.throws)
        report.add(play)
        return report.receivers(0.95)

    column, label = play.ids.index(play.target), {"ids": "00-0000001", "names": "Sure Hands"}[known_by]
    labels = tuple(label if place == column else own for place, own in enumerate(getattr(play, known_by)))
    star = replace(play, **{known_by: labels}, target=label if known_by == "ids" else play.target)
    before, average = receivers(star), models.passing.completion(star)
    squad = {"ids": ["00-0000001"], "names": ["Sure Hands"], "effects": np.ones((2, 1, len(average.draws)))}
    arrays = {f"{role}_{name}": np.array(values) for role in ROLES for name, values in squad.items()}
    monkeypatch.setattr(models.passing.forecaster, "players", Players(arrays))
    assert models.passing.completion(star).split.route > average.split.route + 0.1
    assert receivers(star) == before


def test_the_sums_do_not_grow_with_the_plays():
    sums, sizes = (Ledger(), PassedOver()), []
    for throws in 300, 600:
        for each in sums * throws:
            each.add(choice([0, 1, 2]))
        sizes.append(len(pickle.dumps(sums)))
    assert sizes[0] == sizes[1]
