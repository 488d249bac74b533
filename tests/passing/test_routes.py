import csv
import io
from xml.etree import ElementTree

import pytest
from pytest import approx

from hashmark.bundled import example
from hashmark.files.tracking import read_plays
from hashmark.passing.play import MAX_FRAMES
from hashmark.throws.contract import play_from_json, play_to_json
from tests.passing.plays import player

ROUTES = ["/ehcp", "/completion-probability", "/ehcp/coverage"]


@pytest.mark.parametrize("path", ROUTES)
def test_each_documented_example_is_answered_as_documented(client, path):
    spec = client.get("/openapi.json").json()
    operation = spec["paths"][path]["post"]
    schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
    name = schema.get("anyOf", [schema])[0]["$ref"].split("/")[-1]
    examples = operation["requestBody"]["content"]["application/json"]["examples"].values()
    answers = [client.post(path, json=each["value"]).json() for each in examples]
    assert answers and all(set(a) == set(spec["components"]["schemas"][name]["properties"]) for a in answers)


def test_a_play_survives_the_trip_through_json(body):
    assert play_to_json(play_from_json(body)) == body


def test_ehcp_has_enough_draws_and_the_level_sets_the_interval(client):
    answer = client.post("/ehcp?include_draws=true&level=0.5", json=example("live_frame")).json()
    assert answer["posterior_draws"] >= 200 and answer["imputation_draws"] >= 100
    assert [receiver["name"] for receiver in answer["receivers"]][:2] == ["Slot", "Split End"]
    ehcp = answer["receivers"][0]["frames"][0]["ehcp"]
    assert sum(ehcp["draws"]) / len(ehcp["draws"]) == approx(ehcp["estimate"], abs=1e-6)
    assert (
        sum(ehcp["lower"] <= draw <= ehcp["upper"] for draw in ehcp["draws"]) == answer["posterior_draws"] / 2
    )


def test_every_format_has_the_same_numbers_and_names_stay_text(client):
    body = example("live_frame")
    body["play"]["frames"][0]["players"][0]["name"] = "=1+1 <b> & Co"
    nested = [r["frames"][0]["ehcp"]["estimate"] for r in client.post("/ehcp", json=body).json()["receivers"]]
    rows, table, xml = (client.post(f"/ehcp?format={name}", json=body) for name in ("rows", "csv", "xml"))
    table, xml = list(csv.DictReader(io.StringIO(table.text))), ElementTree.fromstring(xml.content)
    assert [row["ehcp"] for row in rows.json()] == [float(row["ehcp"]) for row in table] == nested
    assert [float(row.findtext("ehcp")) for row in xml] == nested
    assert table[0]["name"] == "'=1+1 <b> & Co" and xml[0].findtext("name") == "=1+1 <b> & Co"
    assert sum(row["best"] for row in rows.json()) == 1
    flat = client.post("/completion-probability?format=rows", json=body).json()
    assert flat[0]["completion_probability"] == nested[0]


def test_an_arrival_after_the_last_frame_gives_only_its_time(client):
    body = example("live_frame")
    body["play"]["arrival_time"] = 3.5
    answer = client.post("/completion-probability", json=body).json()
    assert answer["covariates"]["air_time"] == approx(0.9) and "arrival_separation" in answer["imputed"]


def test_a_covariate_that_the_model_lacks_gets_a_warning(client):
    answer = client.post("/completion-probability", json={"covariates": {"passer_speed": 2}}).json()
    assert answer["warnings"] == ["This model does not use passer_speed."]


def one_frame(*players):
    return {"frames": [{"time": 2.6, "players": list(players)}], "target": None}


@pytest.mark.parametrize(
    ("path", "play", "more", "field", "words"),
    [
        ("/ehcp", one_frame(player("r", 1, 1), player("r", 2, 2)), {}, "play.frames[0].players", "'r' is in"),
        ("/ehcp", one_frame(player("r", 1, 1, s=None)), {}, "play.frames[0].players", "needs s and dir"),
        ("/ehcp", one_frame(player("d", 1, 1)), {}, "play.frames", "receiver"),
        ("/ehcp", one_frame(), {}, "play.frames", "receiver"),
        ("/ehcp", one_frame(player("r", 1e9, 1)), {}, "play.frames[0].players[0].x", "150"),
        ("/ehcp", {"frames": [{"time": 1, "players": []}] * 2}, {}, "play.frames[1].time", "later"),
        ("/ehcp", {"frames": [{"time": 1, "players": []}] * (MAX_FRAMES + 1)}, {}, "play.frames", "600"),
        ("/ehcp", {"target": "12"}, {}, "play.target", "not the id of a receiver"),
        ("/ehcp", {"arrival_time": 2.0}, {}, "play.arrival_time", "earlier"),
        ("/ehcp", {}, {"fixed": {"seperation": 1}}, "fixed.seperation", "did you mean separation"),
        ("/ehcp", {}, {"fixed": {"separation": -1}}, "fixed.separation", "must be from 0"),
        ("/ehcp", {}, {"fixed": {"passer_speed": 1}}, "fixed.passer_speed", "not used"),
        ("/ehcp?format=csv&include_draws=true", {}, {}, "include_draws", "format=json"),
        ("/completion-probability", {"target": None}, {}, "play.target", "required"),
        ("/completion-probability", {}, {"covariates": {}}, "body", "not both"),
        ("/ehcp/coverage", {"target": None}, {}, "receiver", "required"),
        ("/ehcp/coverage", {}, {"defender": "17"}, "defender", "not the id of a defender"),
        ("/ehcp/coverage", one_frame(player("r", 1, 1)), {"receiver": "r"}, "defender", "every frame"),
    ],
)
def test_bad_input_is_refused_by_name(client, path, play, more, field, words):
    response = client.post(path, json={"play": example("live_frame")["play"] | play, **more})
    error = response.json()["error"]
    assert (response.status_code, error["field"]) == (422, field) and words in error["message"]


def test_every_one_of_the_87_real_plays_gets_an_answer(client, data):
    plays = list(read_plays([data / "tracking/2026/input_87_plays.parquet", data / "passes/passes.parquet"]))
    assert len(plays) == 87
    for play in plays:
        response = client.post("/ehcp", json={"play": play_to_json(play)})
        assert response.status_code == 200, response.text
        frames = [frame for receiver in response.json()["receivers"] for frame in receiver["frames"]]
        assert frames
        assert all(0 <= frame["ehcp"]["lower"] <= frame["ehcp"]["upper"] <= 1 for frame in frames)
