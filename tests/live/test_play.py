"""A game's posted play: its routes, its flat rows, and when it is on air."""

import csv
import io
import sqlite3
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import hashmark
from app.games import channel, scorer
from hashmark.bundled import example
from hashmark.live import changes
from hashmark.live.results import PlayNow
from tests.live.games import BOARD, FOURTH_AND_GOAL, GAME, MATCHUP, PLAY, local_client
from tests.live.plays import HARD, RECEIVERS, SNAP, at_times, made_up, named, with_receivers
from tests.service.samples import problem

GRAPHICS = f"{GAME}/graphics"
PATIENCE_SECONDS = 60
FIGURES = [
    "ehcp_text", "interval_text", "win_probability_added_text", "win_probability_text",
    "expected_yards_text", "first_down_probability_text", "interception_probability_text",
]  # fmt: skip


def post(service, play, **query):
    response = service.post(PLAY, json={"play": play}, params=query)
    assert response.status_code == 200, response.text
    return response.json()


def rows(service):
    return service.get(PLAY, params={"format": "rows"}).json()


def on_air(service):
    """A write that changes nothing has the worker look at the time."""
    text = service.put(GRAPHICS, json={}).json()["text"]
    assert rows(service)[0]["replay_on_air"] == text["replay_on_air"]
    return text["replay_on_air"]


@pytest.fixture
def clock(monkeypatch):
    """The time of day, which moves only when a test moves it."""
    clock = SimpleNamespace(now=time.time(), monotonic=time.monotonic)
    clock.time = lambda: clock.now
    for module in (changes, channel):
        monkeypatch.setattr(module, "time", clock)
    return clock


def test_a_post_answers_as_a_poll_and_the_library_do(service):
    service.post(BOARD, json=SNAP)
    posted = service.post(PLAY, json=example("whole_play")).json()
    assert posted == service.get(PLAY).json()
    live = hashmark.live_game(**MATCHUP)
    live.post([SNAP])
    answer, ours = PlayNow.model_validate(posted), live.post_play(example("whole_play"))
    assert set(posted["play"]) == set(answer.play.model_dump())
    assert answer.play == ours.play
    assert answer.to_frame().drop("game_id").equals(ours.to_frame().drop("game_id"))


def test_rows_are_ehcps_at_the_throw_with_the_most_valuable_first(service):
    play = made_up(season=MATCHUP["season"])
    post(service, play)
    whole = service.post("/ehcp", params={"format": "rows"}, json={"play": play}).json()
    at_the_throw = {row["id"]: row for row in whole if row["time"] == play["throw_time"]}
    ours = rows(service)
    assert sorted(row["id"] for row in ours) == sorted(RECEIVERS)
    for row in ours:
        for name in ("x", "y", "ehcp", "win_probability", "interception_probability"):
            assert row[name] == pytest.approx(at_the_throw[row["id"]][name], abs=1e-4)
        assert all(row[name] for name in FIGURES)
    values = [row["win_probability"] for row in ours]
    assert values == sorted(values, reverse=True)
    assert [(row["rank"], row["best_value"]) for row in ours] == [(n, n == 1) for n in range(1, 6)]
    assert ours[0]["mark_text"].startswith("BEST THROW")
    assert [row["id"] for row in ours if row["target"] and "THROWN TO" in row["mark_text"]] == ["17"]


def test_the_sentence_sets_the_real_throw_against_the_best(service):
    late = made_up(qtr=4, quarter_seconds_remaining=100, down=4, score_differential=-2)
    best, *_, worst = post(service, late)["text"]
    gap = float(best["win_probability_added_text"]) - float(worst["win_probability_added_text"])
    for target, words in (
        (best["id"], f"The throw to {best['name']} was the model's best."),
        (worst["id"], f"prefers {best['name']} to {worst['name']}, by {gap:.1f} points"),
        (None, f"The model's best throw was to {best['name']}."),
    ):
        assert words in post(service, late | {"target": target})["text"][0]["why_text"]


def test_in_a_decided_game_no_throw_is_called_a_mistake(service):
    decided = made_up(qtr=4, quarter_seconds_remaining=100, score_differential=35)
    last = post(service, decided)["text"][-1]
    assert "about as much" in post(service, decided | {"target": last["id"]})["text"][0]["why_text"]


def test_a_name_is_one_short_line_that_cannot_turn_a_sentence_around(service):
    names = {
        row["name"] for row in post(service, named(["a\n b", "\u202eSlot", "W" * 100, " ", None]))["text"]
    }
    assert names == {"a b", "Slot", "W" * 27 + "…", "87", "26"}


def test_a_receiver_out_of_bounds_comes_last_with_no_rank_and_no_figure_for_air(service):
    play = with_receivers(made_up(), lambda number, _: {"y": -3} if number == 0 else {})
    first, *_, last = post(service, play)["text"]
    assert first["why_text"].startswith("The model's best throw")
    assert (last["name"], last["in_support"], last["rank"]) == ("Slot", False, None)
    assert not any(last[name] for name in FIGURES)


def test_a_play_that_cannot_be_valued_is_ranked_by_the_chance_of_a_catch(service):
    ahead_in_overtime = made_up(qtr=5, quarter_seconds_remaining=300, score_differential=7)
    ours = post(service, ahead_in_overtime)["text"]
    assert [row["ehcp"] for row in ours] == sorted((row["ehcp"] for row in ours), reverse=True)
    assert ours[0]["mark_text"].startswith("MOST CATCHABLE")
    assert all(row["ehcp_text"] and not row["win_probability_added_text"] for row in ours)


def test_flat_rows_have_the_same_keys_in_every_format_with_a_play_or_none(service):
    (blank,) = rows(service)
    assert (blank["receivers"], blank["name"], blank["warnings"]) == (
        0,
        "",
        "No play is posted to this game.",
    )
    for play in (named(["=1+1", "<b>", "a,\n\x00b", '"', " "]), HARD["too soon"], HARD["one frame"]):
        post(service, play)
        table = list(csv.DictReader(io.StringIO(service.get(PLAY, params={"format": "csv"}).text)))
        tree = ElementTree.fromstring(service.get(f"{PLAY}/flat", params={"format": "xml"}).content)
        keys = [*map(list, rows(service)), *map(list, table), *([cell.tag for cell in row] for row in tree)]
        assert keys == [list(blank)] * 15
        assert not [row for row in table if row["name"].startswith("=") or not row["name"].strip()]
    assert service.delete(PLAY).json()["play"] is None
    assert rows(service) == [blank]


def test_the_games_own_row_has_the_replays_keys_after_those_that_were_released(service):
    keys = list(service.get(GAME, params={"format": "rows"}).json()[0])
    assert keys[-5:] == ["swings_on_air", "warnings", "model_version", "replay_on_air", "replay_text"]


def test_paths_end_at_a_throw_between_frames_or_else_at_the_last_frame(service):
    sparse = at_times(0.0, 2.0, 3.0, throw_time=2.5)
    before, after = (frame["players"][0] for frame in sparse["frames"][1:])
    answer = post(service, sparse)
    halfway = [2.5, *((before[axis] + after[axis]) / 2 for axis in "xy")]
    assert answer["play"]["players"][0]["path"][2:] == [pytest.approx(halfway, abs=0.01)]
    answer = post(service, sparse | {"throw_time": None})
    assert answer["play"]["players"][0]["path"][-1] == [3.0, after["x"], after["y"]]
    assert answer["text"][0]["moment_text"] == "3.0 S AFTER THE SNAP"


def test_a_long_scramble_is_replayed_from_eight_seconds_before_the_throw(service):
    play = made_up() | {"throw_time": 13, "arrival_time": None}
    play["frames"] = [frame | {"time": number / 2} for number, frame in enumerate(play["frames"])]
    path = post(service, play)["play"]["players"][0]["path"]
    assert (path[0][0], path[-1][0]) == (5, 13)


def _many_frames(count):
    frame = {"players": [{"id": str(n), "role": "receiver", "x": 40, "y": n} for n in range(11)]}
    return made_up() | {"frames": [frame | {"time": number / 100} for number in range(count)]}


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        ({"play": made_up(), "possession": "KC"}, 422, "possession"),
        ({"play": made_up(), "anchor": "arrival"}, 422, "anchor"),
        ({"play": made_up() | {"target": "12"}}, 422, "play.target"),
        ({"play": made_up() | {"play_direction": "left"}}, 422, "play.play_direction"),
        ({"play": made_up(kicker="Nobody At All")}, 422, "play.situation.kicker"),
        ({"play": at_times(0.0, 1.0)}, 422, "play.throw_time"),
        (
            {"play": at_times(2.6, target=None) | {"frames": [{"time": 2.6, "players": []}]}},
            422,
            "play.frames",
        ),
        ({"play": _many_frames(501)}, 413, "play.frames"),
        ({"play": made_up() | {"description": "x" * 2**20}}, 413, "body"),
    ],
)
def test_a_bad_play_is_refused_by_field_and_leaves_the_last_one_standing(service, body, status, field):
    standing = post(service, made_up(30))
    assert problem(service.post(PLAY, json=body, params={"take": True}), status)["field"] == field
    assert service.get(PLAY).json() == standing


def test_a_play_needs_a_game(service):
    for method in ("GET", "POST", "DELETE"):
        body = {"json": {"play": made_up()}} if method == "POST" else {}
        assert problem(service.request(method, "/games/other/play", **body), 404)["field"] == "id"


def test_a_play_is_off_the_air_until_it_is_taken_and_leaves_it_for_good_by_itself(service, clock):
    post(service, made_up())
    assert not on_air(service)
    service.put(GRAPHICS, json={"replay": True})
    clock.now += 19
    assert on_air(service)
    clock.now += 2
    assert not on_air(service)
    assert not service.put(GAME, json=MATCHUP | {"replay_seconds": 300}).json()["graphics"]["replay"]
    post(service, made_up(30))
    assert not on_air(service)


def test_a_new_take_or_a_new_play_on_air_has_the_whole_time_and_a_clear_ends_it(service, clock):
    takes = []
    for again in (
        lambda: post(service, made_up(), take=True),
        lambda: service.put(GRAPHICS, json={"replay": True}),
        lambda: post(service, made_up(30)),
    ):
        again()
        takes.append(service.get(GAME).json()["replay"]["taken_at"])
        clock.now += 15
        assert on_air(service)
    assert len(set(takes)) == 3
    service.put(GRAPHICS, json={"replay": False})
    assert not on_air(service)


def test_the_replay_covers_all_but_the_bug_and_airs_in_a_stale_game(service, clock):
    def airing():
        text = service.put(GRAPHICS, json={}).json()["text"]
        return {name.removesuffix("_on_air") for name in text if name.endswith("_on_air") and text[name]}

    service.post(BOARD, json=FOURTH_AND_GOAL)
    service.put(GRAPHICS, json={"replay": True})
    assert airing() == {"win_probability", "fourth_down", "chart", "swings"}
    post(service, made_up())
    assert airing() == {"win_probability", "replay"}
    clock.now += 21
    assert airing() == {"win_probability", "fourth_down", "chart", "swings"}
    clock.now += 600
    post(service, made_up(), take=True)
    assert airing() == {"replay"}


def test_a_play_is_scored_again_only_when_the_game_tells_more_of_its_snap(service, monkeypatch):
    scored, score = [], scorer.answer_of_stored
    monkeypatch.setattr(scorer, "answer_of_stored", lambda *given: scored.append(1) or score(*given))
    assert post(service, made_up())["play"]["offense"] is None
    for write, team, times in (
        (lambda: service.put(GRAPHICS, json={"replay": True}), "", 0),
        (lambda: service.post(BOARD, json=SNAP), "GB", 1),
        (lambda: service.post(BOARD, json=FOURTH_AND_GOAL), "GB", 1),
        (lambda: service.post(f"{GAME}/undo"), "GB", 1),
        (lambda: service.post(f"{GAME}/undo"), "", 2),
    ):
        write()
        assert (rows(service)[0]["possession"], rows(service)[0]["receivers"], len(scored)) == (
            team,
            5,
            times,
        )


def test_scoreboards_go_through_while_a_play_is_scored_and_too_many_plays_are_refused(service, monkeypatch):
    begun, go_on, score = Event(), Event(), scorer.answer_of

    def slowly(*given):
        begun.set()
        assert go_on.wait(PATIENCE_SECONDS)
        return score(*given)

    monkeypatch.setattr(scorer, "answer_of", slowly)
    monkeypatch.setattr(scorer, "MAX_WAITING_PLAYS", 1)
    with ThreadPoolExecutor(1) as pool:
        posting = pool.submit(post, service, made_up())
        assert begun.wait(PATIENCE_SECONDS)
        assert service.post(BOARD, json=[SNAP]).status_code == 200
        assert "waiting" in problem(service.post(PLAY, json={"play": made_up()}), 503)["message"]
        go_on.set()
        assert posting.result()["play"]["offense"]["code"] == "GB"


def test_only_the_last_play_is_stored_and_no_tracking_is_in_the_history_or_the_games_answer(service, url):
    before = len(service.get(GAME).content)
    for yardline in (30, 40, 50):
        sent = service.post(PLAY, json={"play": made_up(yardline)}).request.content
    assert len(service.get(GAME).content) < before + 300
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
        assert [zlib.decompress(play) for (play,) in database.execute("SELECT play FROM hashmark_plays")] == [
            sent
        ]
        assert database.execute("SELECT max(length(change)) FROM hashmark_changes").fetchone()[0] < 300


def test_a_stored_play_that_this_release_refuses_is_a_warning(service, models, url):
    post(service, made_up(), take=True)
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database, database:
        database.execute("UPDATE hashmark_plays SET play = ?", [zlib.compress(b"{}")])
    with local_client(models, database_url=url) as restarted:
        answer = restarted.get(PLAY).json()
    assert (answer["play"], answer["on_air"]) == (None, False)
    assert "cannot be scored" in answer["warnings"][0]
