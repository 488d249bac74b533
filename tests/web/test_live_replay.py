"""The replay graphic, as a browser source."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.live.plays import HARD, SNAP, at_times, made_up, named
from tests.web.games import GO, Operator
from tests.web.helpers import HOSTILE, hold
from tests.web.test_casparcg import SERVER_GLOBALS
from tests.web.test_live_air import airs, blank_for, opaque_box

PLAYS = "**/games/*/play"
QUICK = HARD["bunched"]
BOXES = "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"
# How often the play has begun to run on air.
RUNS = """window.runs = 0;
let running = false;
new MutationObserver(() => {
  const now = Boolean(document.querySelector("#graphic:not([hidden], .leaving, .frozen) .film"));
  runs += now && !running;
  running = now;
}).observe(document, { subtree: true, childList: true, attributes: true });"""
STOPWATCH = "window.elapsed = 0; performance.now = () => elapsed;"


@pytest.fixture
def game(game):
    return game.start(SNAP, replay_seconds=300)


def frozen(graphic, runs):
    graphic.page.wait_for_function(f"() => runs >= {runs}")
    expect(graphic).to_contain_class("frozen")
    expect(graphic).to_be_visible()
    assert graphic.page.evaluate("runs") == runs


def overlap(one, other):
    return all(
        min(one[far], other[far]) > max(one[near], other[near])
        for near, far in (("left", "right"), ("top", "bottom"))
    )


def test_a_take_runs_the_play_and_then_shows_the_services_numbers_in_place_of_the_plan(visit, source, game):
    replay, plan, bug = (source(game, name, RUNS) for name in ("replay", "plan", "win-probability"))
    operator = Operator(visit.page, game)
    rows = game.show(QUICK, take=False)
    expect(visit.page.locator('[data-graphic="replay"]')).to_contain_text("2nd & 7, Q1 11:40Cleared")
    blank_for(replay, "cleared")
    expect(plan).to_be_visible()
    operator.tap("Take Replay")
    frozen(replay, 1)
    figures = [row[name] for row in rows for name in ("ehcp_text", "win_probability_added_text")]
    expect(replay.locator(".tag b")).to_have_text(figures)
    expect(replay.locator("li b")).to_have_text(figures)
    expect(replay.locator(".tag.best span")).to_have_text(rows[0]["name"])
    expect(replay.locator(".tag.target span")).to_have_text("Slot")
    expect(replay.locator("header .plate")).to_have_text("Packers")
    blank_for(plan, "replay is on air")
    expect(visit.page.locator('[data-graphic="plan"] small')).to_have_text("Off: replay")
    left, top, right, bottom = opaque_box(replay)
    assert left >= 96 and right <= 1824 and top >= opaque_box(bug)[3] and bottom <= 1026
    visit.page.keyboard.press("Alt+7")
    blank_for(replay, "cleared")
    expect(plan).to_be_visible()


def test_players_move_at_their_real_speed_between_sparse_frames_and_numbers_wait_for_the_throw(source, game):
    play = at_times(1.0, 3.0)
    game.show(play)
    replay = source(game, "replay", STOPWATCH)
    slot, (first, last) = replay.locator('[data-id="17"]'), (each["players"][0] for each in play["frames"])
    expect(slot).to_be_visible()
    for elapsed, share, numbers in ((0, 0, 0), (1800, 0.5, 0), (9000, 0.8, 20)):  # It starts after 800 ms.
        replay.page.evaluate(f"elapsed = {elapsed}, new Promise(requestAnimationFrame)")
        x = 120 - slot.evaluate("node => node.transform.baseVal[0].matrix.f")
        assert x == pytest.approx(first["x"] + share * (last["x"] - first["x"]), abs=0.01)
        expect(replay.locator(".tag b:visible, li b:visible")).to_have_count(numbers)


def test_it_runs_again_for_a_new_take_or_a_new_play_and_not_for_a_scoreboard(source, game):
    game.show(QUICK)
    replay, bug = source(game, "replay", RUNS), source(game, "win-probability")
    frozen(replay, 1)
    chance = game.post(GO)["text"]["home_win_probability_text"]
    expect(bug.locator("b").last).to_have_text(chance)
    frozen(replay, 1)
    game.take(replay=True)
    frozen(replay, 2)
    game.show(HARD["at the goal, going left"], take=False)
    frozen(replay, 3)
    airs(replay, "2nd & Goal")


def test_it_leaves_the_air_by_itself_and_a_reload_does_not_bring_it_back(source, game):
    game.show(QUICK)
    replay = source(game, "replay", RUNS)
    expect(replay).to_be_visible()
    game.start(replay_seconds=1).take(replay=True)
    blank_for(replay, "cleared")
    replay.page.reload()
    blank_for(replay, "cleared")
    assert replay.page.evaluate("runs") == 0


def test_every_tag_is_in_the_picture_and_clear_of_the_others_and_of_the_receivers(source, game):
    replay = source(game, "replay")
    for name, play in HARD.items():
        game.take(replay=False)
        expect(replay).to_be_hidden()
        rows = game.show(play)
        expect(replay.locator("li:visible")).to_have_count(len(rows))
        expect(replay).to_contain_class("frozen")
        (film,), tags, players, receivers = (
            replay.locator(part).evaluate_all(BOXES) for part in (".film", ".tag", "circle", ".receiver")
        )
        assert len(tags) == sum(row["in_support"] for row in rows), name
        expect(replay.get_by_text("Not rated")).to_have_count(len(rows) - len(tags))
        for box in tags + players:
            assert film["left"] <= box["left"] and box["right"] <= film["right"], name
            assert film["top"] <= box["top"] and box["bottom"] <= film["bottom"], name
        assert not any(overlap(*pair) for pair in combinations(tags, 2)), name
        assert not any(overlap(tag, receiver) for tag in tags for receiver in receivers), name
        spilled = "nodes => nodes.filter((node) => node.scrollWidth > node.clientWidth + 1).length"
        assert replay.locator("header, .ranks li, li small, .ranks b, .tag b").evaluate_all(spilled) == 0, (
            name
        )


def test_a_play_looks_the_same_whichever_way_it_runs_with_the_offense_going_up(source, game):
    replay, seen = source(game, "replay", RUNS), []
    for runs, direction in enumerate(("right", "left"), 1):
        play = made_up(direction=direction)
        game.show(play | {"frames": play["frames"][25:]})
        frozen(replay, runs)
        boxes = replay.locator(".passer, .scrimmage, .to-gain, .receiver").evaluate_all(BOXES)
        seen.append([box[side] for box in boxes for side in ("left", "top")])
    assert seen[0] == pytest.approx(seen[1], abs=1)
    scrimmage, to_gain, passer = boxes[:3]
    assert to_gain["top"] < scrimmage["top"] < passer["top"]


def test_a_receivers_name_stays_text(source, game):
    names = [*HOSTILE, "constructor"]
    game.show(named(names))
    replay = source(game, "replay")
    expect(replay.locator("li span")).to_have_count(len(names))
    assert sorted(replay.locator("li span").all_text_contents()) == sorted(names)


def test_the_last_play_is_never_shown_while_the_new_one_is_slow_or_fails(source, game):
    game.show(QUICK)
    replay = source(game, "replay", RUNS)
    frozen(replay, 1)
    replay.page.route(PLAYS, lambda route: route.fulfill(status=503, json={"error": {"message": "busy"}}))
    held = hold(replay.page, PLAYS)
    game.show(HARD["at the goal, going left"])
    blank_for(replay, "busy")  # The request that hung has been given up.
    assert held and replay.page.evaluate("runs") == 1
    replay.page.unroute(PLAYS)
    frozen(replay, 2)
    airs(replay, "2nd & Goal")


def test_a_play_that_arrives_after_the_clear_stays_off_the_air(source, game):
    replay = source(game, "replay", RUNS)
    held = []
    replay.page.route(PLAYS, lambda route: held.append(route))
    with replay.page.expect_request(PLAYS):
        game.show(QUICK)
    game.take(replay=False)
    blank_for(replay, "cleared")
    for route in held:
        route.fulfill(response=route.fetch())
    replay.page.unroute(PLAYS)
    blank_for(replay, "cleared")
    game.take(replay=True)
    frozen(replay, 1)


def test_casparcg_runs_the_play_from_its_start_at_each_play(source, game):
    game.show(QUICK)
    replay = source(game, "replay", SERVER_GLOBALS + RUNS)
    expect(replay).to_contain_class("frozen")
    expect(replay).to_be_hidden()
    for runs in (1, 2):
        replay.page.evaluate("play()")
        frozen(replay, runs)
        replay.page.evaluate("stop()")
