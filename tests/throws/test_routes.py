import csv
import io

import pytest
from pytest import approx

import hashmark
from hashmark.bundled import example
from tests.api.samples import ok
from tests.throws.plays import CHECK_DOWN, CONTESTED, body

RELEASED_ROW = (
    "id,name,time,x,y,ehcp,ehcp_sd,ehcp_median,ehcp_lower,ehcp_upper,ehcp_text,interval_text,probability_best,"
    "first_down_probability,first_down_probability_text,in_support,best,best_first_down,warnings,model_version,"
    "qtr,quarter_seconds_remaining,down,ydstogo,yardline_100,score_differential,"
)


def live(**situation):
    request = example("live_frame")
    request["play"]["situation"] |= situation
    return request


def frames_of(answer):
    return [frame for receiver in answer["receivers"] for frame in receiver["frames"]]


def test_defaults_are_echoed_and_sending_them_back_changes_nothing(client):
    answer = ok(client.post("/ehcp", json=live()))
    situation = answer["situation"]
    assert (situation["posteam_timeouts_remaining"], situation["receive_2h_ko"]) == (3, False)
    assert {"posteam_timeouts_remaining", "receive_2h_ko"} < set(answer["assumed"]) and not answer["warnings"]
    assert ok(client.post("/ehcp", json=live(**situation))) == answer | {"assumed": []}
    snap = ok(client.post("/win-probability", json=situation))
    assert (snap["situation"], snap["win_probability"]) == (situation, answer["snap_win_probability"])


def test_what_is_added_is_against_the_snap_in_points(client):
    answer = ok(client.post("/ehcp", json=example("whole_play")))
    snap, frames = answer["snap_win_probability"]["estimate"], frames_of(answer)
    for frame in frames:
        added = frame["win_probability_added"]
        assert added == approx(100 * (frame["win_probability"]["estimate"] - snap), abs=2e-4)
        assert frame["win_probability_added_lower"] < added < frame["win_probability_added_upper"]
    [receiver] = (each for each in answer["receivers"] if each["id"] == answer["best_value"]["id"])
    [best] = (frame for frame in receiver["frames"] if frame["time"] == answer["best_value"]["time"])
    assert best["win_probability_added"] == max(f["win_probability_added"] for f in frames if f["in_support"])


def test_a_favorite_wins_more_and_catches_no_more(client):
    usual, favorite = (
        frames_of(ok(client.post("/ehcp", json=live(posteam_favored_by=by))))[0] for by in (0, 7)
    )
    assert favorite["ehcp"] == usual["ehcp"]
    assert favorite["win_probability"]["estimate"] > usual["win_probability"]["estimate"] + 0.1


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        ({"qtr": 5, "quarter_seconds_remaining": 550}, ("REG", 1, 2)),
        ({"qtr": 5, "quarter_seconds_remaining": 200}, ("REG", 3, 2)),
        ({"qtr": 5, "quarter_seconds_remaining": 200, "score_differential": -3}, ("REG", 2, 2)),
        ({"qtr": 5, "quarter_seconds_remaining": 850}, ("POST", 1, 3)),
        ({"qtr": 5, "quarter_seconds_remaining": 850, "season": 2015}, ("REG", 1, 2)),
        ({"qtr": 6, "quarter_seconds_remaining": 850}, ("POST", 3, 3)),
    ],
)
def test_overtime_needs_only_the_six_fields(client, situation, expected):
    answer = ok(client.post("/ehcp", json=live(**situation)))
    names = "season_type", "ot_possession", "defteam_timeouts_remaining"
    assert tuple(answer["situation"][name] for name in names) == expected and answer["best_value"]


def test_a_score_that_no_game_can_have_gets_its_catches_and_no_values(client):
    answer = ok(client.post("/ehcp", json=live(qtr=5, quarter_seconds_remaining=300, score_differential=7)))
    assert answer["best"] and answer["best_value"] is answer["snap_win_probability"] is None
    assert all(f["win_probability"] is None and f["expected_yards_if_caught"] for f in frames_of(answer))
    assert "score_differential" in answer["warnings"][0]


@pytest.mark.parametrize(
    ("situation", "field"),
    [
        ({"posteam_timeouts_remaining": 4}, "posteam_timeouts_remaining"),
        (
            {"qtr": 5, "quarter_seconds_remaining": 9, "defteam_timeouts_remaining": 3},
            "defteam_timeouts_remaining",
        ),
        ({"kicker": "Nobody At All"}, "kicker"),
        ({"inches": True}, "inches"),
        ({"next": "try"}, "next"),
        ({"timeouts": 1}, "timeouts"),
    ],
)
def test_a_bad_field_of_the_game_is_refused_by_name(client, situation, field):
    response = client.post("/ehcp", json=live(**situation))
    assert (response.status_code, response.json()["error"]["field"]) == (422, f"play.situation.{field}")


def test_flat_rows_begin_as_released_and_always_have_the_same_keys(client):
    requests = live(), live(qtr=5, score_differential=7), live(kicker="J.Tucker", kick_date="2020-01-01")
    tables = [client.post("/ehcp?format=csv", json=request).text for request in requests]
    [header] = {table.splitlines()[0] for table in tables}
    assert header.startswith(RELEASED_ROW)
    rows, answer = list(csv.DictReader(io.StringIO(tables[0]))), ok(client.post("/ehcp", json=live()))
    assert [float(row["win_probability_added"]) for row in rows] == [
        frame["win_probability_added"] for frame in frames_of(answer)
    ]
    assert [row["id"] for row in rows if row["best_value"] == "true"] == [answer["best_value"]["id"]]


def test_a_throw_that_is_out_of_support_has_no_text_for_air(client):
    rows = ok(client.post("/ehcp?format=rows", json=example("whole_play")))
    assert {row["in_support"] for row in rows} == {True, False}
    for row in rows:
        assert {bool(row[key]) for key in row if key.endswith("_text")} == {row["in_support"]}
    early = {"covariates": {"time_to_throw": 0.2}}
    [row] = ok(client.post("/completion-probability?format=rows", json=early))
    assert row["completion_probability"] and row["completion_probability_text"] == row["interval_text"] == ""


def test_without_uncertainty_the_estimates_stand_alone(client):
    plain, full = (frames_of(ok(client.post(f"/ehcp?uncertainty={flag}", json=live())))[0] for flag in (0, 1))
    assert plain["win_probability"]["lower"] is plain["win_probability_added_lower"] is None
    assert plain["win_probability_added"] == full["win_probability_added"]


def test_the_librarys_frame_has_a_column_for_each_number():
    answer = hashmark.ehcp(body(CHECK_DOWN, CONTESTED))
    row, frame = answer.to_frame().row(1, named=True), answer.receivers[1].frames[0]
    assert (row["win_probability"], row["win_probability_lower"], row["yards_if_caught_p90"]) == (
        frame.win_probability.estimate,
        frame.win_probability.lower,
        frame.yards_if_caught.p90,
    )


def test_the_library_puts_a_play_in_another_situation():
    change = {"down": 3, "ydstogo": 12, "posteam_timeouts_remaining": 0}
    asked = hashmark.ehcp(body(CHECK_DOWN, CONTESTED), situation=change)
    assert asked.receivers == hashmark.ehcp(body(CHECK_DOWN, CONTESTED, **change)).receivers
    with pytest.raises(hashmark.InputError, match=r"situation\.down"):
        hashmark.ehcp(hashmark.example_play(), situation={"down": 5})


def test_the_library_joins_the_play_by_play(data):
    files, pbp = [data / "tracking/2026/input_87_plays.parquet", data / "passes"], data / "pbp"
    plays = hashmark.read_plays(files, pbp=pbp / "play_by_play_2023.parquet")
    assert len(plays) == 87 and not hashmark.ehcp(plays[0]).assumed
    with pytest.warns(UserWarning, match="87 were not joined"):
        hashmark.read_plays(files, pbp=pbp / "play_by_play_2022.parquet")
