"""`hashmark ehcp` and `hashmark report`, on made-up plays."""

import csv
import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from typer.testing import CliRunner

from hashmark.commands.cli import cli
from hashmark.files.tracking import read_plays
from hashmark.present.words import signed_text
from hashmark.throws.contract import play_to_json
from hashmark.throws.report import Report, choice
from tests.tracking.made_up import GAME, PLAY, changed, edition, with_second_play, write

NAMES = ["<script>", "=1+1", "Ja'Marr & Co", "[red]x[/red]"]


def run(*arguments, code=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.stderr
    return result


def figure_text(folder, figure):
    return list(ElementTree.parse(folder / f"{GAME}_{PLAY}_{figure}.svg").getroot().itertext())


@pytest.fixture
def folder(tmp_path):
    return write(with_second_play(edition(2025)), tmp_path / "in")


@pytest.fixture
def play(folder):
    return next(read_plays([folder]))


@pytest.mark.parametrize("anchor", ["throw", "arrival"])
def test_the_command_gives_the_numbers_of_the_route(folder, play, client, anchor):
    options = ["--play-id", PLAY, "--anchor", anchor, "--fixed", "arrival_separation=2"]
    body = {"play": play_to_json(play), "anchor": anchor, "fixed": {"arrival_separation": 2}}
    served = client.post("/ehcp", json=body).json()
    (answer,) = json.loads(run("ehcp", folder, "--format", "json", *options).stdout)
    assert {key: answer[key] for key in served} == served
    rows = csv.DictReader(io.StringIO(run("ehcp", folder, *options).stdout))
    frames = [frame for receiver in served["receivers"] for frame in receiver["frames"]]
    assert [float(row["ehcp"]) for row in rows] == [frame["ehcp"]["estimate"] for frame in frames]


def test_skipped_plays_are_counted_and_named(tmp_path):
    tables = with_second_play(edition(2024))
    tables["plays"] = changed(tables["plays"], pl.col("playId") == PLAY, down=0)
    said = run("ehcp", write(tables, tmp_path / "in"), "--skipped", tmp_path / "skipped.csv").stderr
    assert "Skipped 1: down: is 0" in said
    assert "Scored 1 of 2 plays" in said
    assert f"play {PLAY}" in said
    assert f"play {PLAY}" in pl.read_csv(tmp_path / "skipped.csv")["play"].item()


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_figures_and_tables(tmp_path, name):
    tables = edition(2025)
    tables["tracking"] = changed(tables["tracking"], pl.col("nflId") == 2, displayName=name)
    folder = write(tables, tmp_path / "in")
    cell = f"'{name}" if name.startswith("=") else name
    scored = run("ehcp", folder, "--figures", tmp_path / "figures").stdout
    tabled = run("report", folder, "--format", "csv", "--table", "receivers").stdout
    assert [next(csv.DictReader(io.StringIO(text)))["name"] for text in (scored, tabled)] == [cell, cell]
    assert name in run("report", folder).stdout
    for figure in ("routes", "posterior"):
        assert f"A. {name} (target)" in figure_text(tmp_path / "figures", figure)


def test_a_play_id_cannot_choose_where_figures_go(tmp_path, play):
    (tmp_path / "play.json").write_text(json.dumps(play_to_json(replace(play, game_id="../up"))))
    run("ehcp", tmp_path / "play.json", "--figures", tmp_path / "figures")
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.svg")} == {
        "figures/play-1_routes.svg",
        "figures/play-1_posterior.svg",
    }


def test_a_single_frame_can_be_drawn(tmp_path, play):
    body = play_to_json(play)
    (tmp_path / "frame.json").write_text(json.dumps(body | {"frames": body["frames"][20:21]}))
    run("ehcp", tmp_path / "frame.json", "--figures", tmp_path)
    assert "nan" not in (tmp_path / f"{GAME}_{PLAY}_routes.svg").read_text().replace("dominant", "")


def test_the_routes_figure_names_the_best_value(tmp_path, folder, play, models):
    throws = models.throws.ehcp(play)
    row = throws.best_value
    run("ehcp", folder, "--figures", tmp_path)
    (said,) = (text for text in figure_text(tmp_path, "routes") if text.startswith("Best value"))
    assert play.names[throws.ehcp.player[row]] in said
    assert f"at {throws.ehcp.time[row]:.1f} s, {signed_text(throws.values.added[row])} points" in said


@pytest.mark.parametrize(("frames", "supported"), [(5, False), (21, True)])
def test_figures_give_a_number_only_for_a_throw_in_support(tmp_path, play, frames, supported):
    body = play_to_json(replace(play, throw_time=(frames - 1) / 10, arrival_time=None))
    (tmp_path / "play.json").write_text(json.dumps(body | {"frames": body["frames"][:frames]}))
    run("ehcp", tmp_path / "play.json", "--figures", tmp_path)
    for figure in ("routes", "posterior"):
        assert any("% (" in text for text in figure_text(tmp_path, figure)) == supported
    assert any("Best value" in text for text in figure_text(tmp_path, "routes")) == supported


@pytest.mark.parametrize("option", ["--out", "--skipped"])
def test_a_file_found_beside_the_input_is_not_overwritten(folder, option):
    before = (folder / "plays.csv").read_bytes()
    assert "is an input" in run("ehcp", folder / "tracking.csv", option, folder / "plays.csv", code=2).stderr
    assert (folder / "plays.csv").read_bytes() == before


def test_other_files_in_a_folder_are_named_and_passed_over(folder):
    run("ehcp", folder, "-o", folder / "scores.csv")
    (folder / "notes.json").write_text("{")
    said = run("report", folder).stderr
    assert all(text in said for text in ("scores.csv", "notes.json", "Scored 2 of 2 plays"))
    assert "no column named" in run("report", folder / "scores.csv", code=2).stderr


def test_a_run_that_scores_nothing_fails_and_keeps_the_old_output(folder, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    run("ehcp", folder, "--play-id", "1", "-o", tmp_path / "out.csv", code=2)
    assert (tmp_path / "out.csv").read_text() == "old"


def test_catches_over_ehcp_add_up(tmp_path, play, models):
    tables = with_second_play(edition(2025))
    tables["plays"] = changed(tables["plays"], pl.col("playId") == PLAY, passResult="I")
    answer = json.loads(run("report", write(tables, tmp_path / "two"), "--format", "json").stdout)
    (slot,), (passer,) = answer["receivers"], answer["passers"]
    completion = models.passing.completion(play)
    assert (slot["name"], slot["targets"], slot["catches"], passer["throws"]) == ("The Slot", 2, 1, 2)
    assert slot["catches_over_ehcp"] == pytest.approx(1 - 2 * completion.split.route, abs=1e-4)
    assert slot["catch"] == pytest.approx(1 - 2 * completion.estimate, abs=1e-4)
    assert -1 <= slot["lower"] < slot["catches_over_ehcp"] < slot["upper"] <= 1


def test_the_interval_of_an_average_receiver_usually_holds_zero(play, models):
    completion, options = models.passing.completion(play), replace(models.throws.at_throw(play), values=None)

    class Same:
        def completion(self, play):
            return completion

        def at_throw(self, play):
            return options

    random, report = np.random.default_rng(0), Report(Same(), Same())
    for receiver in range(300):
        named = replace(play, names=(str(receiver),) * len(play.ids))
        outcomes = [replace(named, complete=caught) for caught in (False, True)]
        for caught in random.random(30) < random.choice(completion.ehcp_draws):
            report.add(outcomes[int(caught)])
    held = np.mean([row["lower"] <= 0 <= row["upper"] for row in report.receivers(0.8)])
    assert 0.72 < held < 0.88


@pytest.mark.parametrize(("target", "expected"), [(0, (1, 0, 0)), (1, (0, 0, 1)), (2, (0, 1, 0))])
def test_a_target_is_ranked_among_the_receivers_in_support(play, models, target, expected):
    options = replace(
        models.passing.at_throw(play),
        player=np.arange(4),
        estimate=np.array([0.9, 0.6, 0.3, 0.99]),
        first_down_probability=np.array([0.1, 0.5, 0.3, 0.99]),
        in_support=np.array([True, True, True, False]),
    )
    assert tuple(choice(options, target).values()) == (*expected, 1, 1 / 3)
