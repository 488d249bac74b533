"""One situation or play at a time."""

import inspect
import pickle
import shutil
import subprocess
import sys

import pytest

import hashmark
from benchmarks.server import ROOT
from hashmark.artifacts import MANIFEST
from hashmark.bundled import EXAMPLE_GAME, SHIPPED_MODELS, example
from tests.api.samples import MIDFIELD, QUESTIONS, TRY, ok

ASKING = dict(zip(QUESTIONS, ("fourth_down", "win_probability", "two_point"), strict=True))
PLAY = example("whole_play")


def as_json(result):
    return result.model_dump(mode="json", exclude_unset=True)


def but_situation(answer):
    return {key: value for key, value in answer.items() if key != "situation"}


@pytest.mark.parametrize("path", QUESTIONS)
@pytest.mark.parametrize("options", [{}, {"level": 0.8, "include_draws": True}, {"uncertainty": False}])
def test_a_function_gives_its_routes_answer(client, path, options):
    fields = QUESTIONS[path] | {"kicker": "J.Tucker", "kick_date": "2020-01-01", "roof": "Dome"}
    result = getattr(hashmark, ASKING[path])(**fields, **options)
    answer = ok(client.post(path, json=fields, params=options))
    assert but_situation(as_json(result)) == but_situation(answer)
    assert result.situation.model_dump(mode="json") == answer["situation"]


@pytest.mark.parametrize("path", QUESTIONS)
def test_a_results_frame_is_the_routes_flat_rows(client, path):
    rows = ok(client.post(path, json=QUESTIONS[path], params={"format": "rows"}))
    frame = getattr(hashmark, ASKING[path])(**QUESTIONS[path]).to_frame()
    assert frame.to_dicts() == rows
    assert frame.columns == list(rows[0])


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/ehcp", "ehcp"),
        ("/completion-probability", "completion_probability"),
        ("/ehcp/coverage", "coverage"),
    ],
)
def test_a_passing_function_gives_its_routes_answer(client, path, name):
    answer = ok(client.post(path, json={"play": PLAY["play"]}))
    for play in (PLAY["play"], hashmark.example_play()):
        given = {field: value for field, value in answer["situation"].items() if value is not None}
        assert as_json(getattr(hashmark, name)(play)) == answer | {"situation": given}


def test_a_chart_is_its_routes(client):
    chart = hashmark.chart(**TRY, max_ydstogo=3)
    query = TRY | {"max_ydstogo": 3}
    assert as_json(chart)["yardlines"] == ok(client.get("/fourth-down-chart", params=query))["yardlines"]
    assert chart._repr_svg_() == client.get("/fourth-down-chart", params=query | {"format": "svg"}).text


def test_a_review_is_its_routes(client):
    answer = ok(client.post("/game-review", content=EXAMPLE_GAME.read_bytes()))
    assert as_json(hashmark.review(EXAMPLE_GAME)) == answer


@pytest.mark.parametrize(
    ("ask", "field"),
    [
        (lambda: hashmark.fourth_down(**MIDFIELD, wnd=3), "wnd"),
        (lambda: hashmark.fourth_down(**MIDFIELD, level=2), "level"),
        (lambda: hashmark.fourth_down(**MIDFIELD, wind=float("nan")), "wind"),
        (lambda: hashmark.win_probability(**MIDFIELD), "down"),
        (lambda: hashmark.ehcp(PLAY, anchor="catch"), "anchor"),
        (lambda: hashmark.ehcp(7), "play"),
        (lambda: hashmark.completion_probability(), "play"),
        (lambda: hashmark.completion_probability(covariates={"speed": 1}), "covariates.speed"),
        (lambda: hashmark.read_plays("no-such-file.csv"), "no-such-file.csv"),
        (lambda: hashmark.add_fourth_down([MIDFIELD]), "plays"),
        (lambda: hashmark.review(EXAMPLE_GAME, "another"), "game_id"),
    ],
)
def test_bad_input_raises_the_one_error_with_its_field(ask, field):
    with pytest.raises(hashmark.InputError) as raised:
        ask()
    assert raised.value.field == field


def test_results_show_in_a_notebook_and_users_text_stays_text(tmp_path):
    assert "<td>GO FOR IT</td>" in hashmark.fourth_down(**MIDFIELD)._repr_html_()
    assert "<th>Win</th>" in hashmark.win_probability(**MIDFIELD, down=1)._repr_html_()
    assert "EHCP at the throw" in hashmark.completion_probability(PLAY)._repr_html_()
    assert hashmark.ehcp(PLAY)._repr_svg_().startswith("<svg")
    (game := tmp_path / "game.csv").write_text(EXAMPLE_GAME.read_text().replace("VIS", "<B>"))
    shown = hashmark.review(game)._repr_html_()
    assert "<td>&lt;B&gt;</td>" in shown
    assert "<B>" not in shown


def test_results_can_be_sent_to_another_process():
    for result in (
        hashmark.fourth_down(**MIDFIELD),
        hashmark.ehcp(PLAY),
        hashmark.chart(**TRY, max_ydstogo=1),
    ):
        assert as_json(pickle.loads(pickle.dumps(result))) == as_json(result)


def test_a_retrained_folder_is_loaded_again(tmp_path, monkeypatch):
    folder = shutil.copytree(SHIPPED_MODELS, tmp_path / "models")
    assert hashmark.fourth_down(**MIDFIELD, models=folder) == hashmark.fourth_down(**MIDFIELD)
    (folder / MANIFEST).write_text('{"format_version": 99}')
    monkeypatch.setenv("HASHMARK_MODELS", str(folder))
    with pytest.raises(hashmark.HashmarkError, match="format 99"):
        hashmark.fourth_down(**MIDFIELD)


def test_help_shows_the_fields():
    assert {"qtr", "ydstogo", "level", "models"} <= set(inspect.signature(hashmark.fourth_down).parameters)


def test_a_type_checker_knows_the_keywords_and_the_results(tmp_path):
    fields = ", ".join(f"{name}={value}" for name, value in MIDFIELD.items())
    lines = [
        "import hashmark, polars",
        f"boost: float = hashmark.fourth_down({fields}).go_boost.estimate",
        "frame: polars.DataFrame = hashmark.add_two_point(polars.DataFrame())",
        f"hashmark.fourth_down({fields}, wnd=3)",
        f"hashmark.fourth_down({fields}).boost",
        "hashmark.fourth_down(qtr=4)",
    ]
    (program := tmp_path / "program.py").write_text("\n".join(lines))
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", program], cwd=ROOT, capture_output=True, text=True
    )
    faulted = {line.split(":")[1] for line in checked.stdout.splitlines() if ": error:" in line}
    assert faulted == {"4", "5", "6"}, checked.stdout
