"""A live game's graphics, as browser sources that share one browser."""

import os
import signal
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.server import HASHMARK, free_port, running
from hashmark.live.teams import TEAMS
from tests.web.conftest import KEYS
from tests.web.games import GO, GRAPHICS, PUNT, SECOND, TRY, Game, Operator
from tests.web.helpers import HOSTILE
from tests.web.test_casparcg import SERVER_GLOBALS

NO_SHARED_WORKERS = "delete window.SharedWorker"


def airs(graphic, words):
    expect(graphic).to_be_visible()
    expect(graphic).to_contain_text(words)


def blank_for(graphic, reason):
    expect(graphic.page.locator("#debug")).to_contain_text(reason)
    assert graphic.page.inner_text("body").strip() == ""


def opaque_box(graphic):
    expect(graphic).to_be_visible()
    picture = Image.open(BytesIO(graphic.page.screenshot(omit_background=True, animations="disabled")))
    return picture.getchannel("A").point(lambda value: 255 * (value > 200)).getbbox()


def test_six_graphics_and_the_console_follow_a_game_in_one_browser(visit, source, game):
    game.start(SECOND)
    bug, plan, fourth, attempt, chart, swings = (source(game, name) for name in GRAPHICS)
    operator = Operator(visit.page, game)
    airs(plan, game.now()["text"]["plan_text"])
    operator.type("6\n440\n", "i420\n")
    text = game.now()["text"]
    airs(fourth, text["why_text"])
    expect(fourth.locator("#team")).to_have_text("Packers")
    expect(fourth.locator("li b").first).to_have_text(text["option_1_win_probability_text"])
    expect(bug.locator("b")).to_have_text(
        [text["away_win_probability_text"], text["home_win_probability_text"]]
    )
    expect(plan).to_be_hidden()
    expect(attempt).to_be_hidden()
    operator.type("t410\n")
    airs(attempt, game.now()["text"]["recommendation_text"])
    expect(fourth).to_be_hidden()
    airs(swings.locator("li").first, "GB touchdown from the 37")
    airs(chart, f"Packers {game.now()['text']['home_win_probability_text']}")
    assert len(chart.locator("polyline").get_attribute("points").split()) == len(game.review()["plays"])


def test_seven_games_are_followed_in_one_browser(source, server):
    games = [Game(server.url).start(GO) for _ in range(7)]
    graphics = [source(game, "fourth-down") for game in games]
    for game, graphic in zip(games, graphics, strict=True):
        airs(graphic, "GO FOR IT")
        game.post(PUNT)
    for graphic in graphics:
        airs(graphic.locator("h1"), "PUNT")


def test_all_that_can_be_up_at_once_are_title_safe_and_apart(source, game):
    game.start(SECOND, *({"home_score": 23 + n, "description": "W" * 300} for n in (3, 6, 9, 12, 15)))
    boxes = [opaque_box(source(game, name)) for name in ("win-probability", "chart", "swings")]
    for name, scoreboard in (("plan", SECOND), ("fourth-down", GO), ("try", TRY | {"home_score": 31})):
        game.post(scoreboard)
        third = source(game, name)
        frame = [*boxes, opaque_box(third)]
        for part in (".slab", ".call"):
            assert third.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth")
        for left, top, right, bottom in frame:
            assert left >= 96 and right <= 1824 and top >= 54 and bottom <= 1026
        for one, other in combinations(frame, 2):
            assert one[2] <= other[0] or one[3] <= other[1]


@pytest.mark.parametrize("script", ["", NO_SHARED_WORKERS])
def test_a_graphic_waits_for_its_game_obeys_clear_and_never_glimpses_the_last_call(source, game, script):
    graphic = source(game, "fourth-down", script)
    blank_for(graphic, "not a game")
    game.start(GO)
    airs(graphic, "GO FOR IT")
    game.take(fourth_down=False)
    blank_for(graphic, "cleared")
    graphic.page.evaluate("aired.length = 0")
    game.post(PUNT)
    game.take(fourth_down=True)
    airs(graphic.locator("h1"), "PUNT")
    assert graphic.page.evaluate("aired") == ["PUNT"]
    game.delete()
    blank_for(graphic, "not a game")
    game.start(GO)
    airs(graphic.locator("h1"), "GO FOR IT")


def test_a_stale_game_takes_every_graphic_off_the_air(source, game):
    game.start(GO | {"down": 3, "distance": 9, "ball_on": "TB 45"}, GO)
    graphics = [source(game, name) for name in ("win-probability", "fourth-down", "chart", "swings")]
    for graphic in graphics:
        expect(graphic).to_be_visible()
    game.start(stale_after_seconds=1)
    for graphic in graphics:
        blank_for(graphic, "stale")


def test_a_frozen_service_takes_the_call_off_the_air_and_a_restarted_one_brings_the_new_one(source, tmp_path):
    port = free_port()
    command = [HASHMARK, "serve", "--port", str(port)]
    settings = KEYS | {"HASHMARK_DATABASE_URL": f"sqlite:///{tmp_path}/games.db"}
    with running(command, port, settings) as server:
        game = Game(server.url).start(GO)
        graphic = source(game, "fourth-down")
        airs(graphic, "GO FOR IT")
        os.killpg(server.process.pid, signal.SIGSTOP)
        try:
            blank_for(graphic, "The service")
        finally:
            os.killpg(server.process.pid, signal.SIGKILL)
    with running(command, port, settings):
        game.post(PUNT)
        airs(graphic.locator("h1"), "PUNT")


def test_a_chart_whose_review_fails_leaves_the_air_until_it_is_had(source, game):
    chart = source(game.start(SECOND), "chart")
    expect(chart).to_be_visible()
    chart.page.route(
        "**/review", lambda route: route.fulfill(status=503, json={"error": {"message": "busy"}})
    )
    game.post(GO)
    blank_for(chart, "busy")
    chart.page.unroute("**/review")
    expect(chart).to_be_visible()


def test_casparcg_airs_a_graphic_only_between_play_and_stop(source, game):
    graphic = source(game.start(GO), "fourth-down", SERVER_GLOBALS, width=1280, height=720)
    run = graphic.page.evaluate
    run("update('<templateData></templateData>')")
    expect(graphic.locator("h1")).to_have_text("GO FOR IT")
    assert run("aired") == []
    run("play(); next()")
    airs(graphic, "GO FOR IT")
    run("stop()")
    game.post(PUNT)
    expect(graphic.locator("h1")).to_have_text("PUNT")
    assert run("aired") == ["GO FOR IT"]


@pytest.mark.parametrize(
    ("query", "reason"), [({"api_key": "wrong"}, "api_key"), ({"position": "top"}, "position")]
)
def test_debug_shows_what_is_wrong_with_an_address(source, game, query, reason):
    graphic = source(game.start(GO), "fourth-down", debug=1, **query)
    expect(graphic.page.locator("#debug")).to_contain_text(reason, use_inner_text=True)
    expect(graphic).to_be_hidden()


def test_an_unknown_graphic_is_refused_with_the_names_of_the_others(api):
    answer = api.get("/overlay/games/any/fourth_down")
    assert answer.status_code == 404
    assert ", ".join(GRAPHICS) in answer.json()["error"]["message"]


def test_a_feeds_words_stay_text(source, game):
    game.start(SECOND, *({"home_score": 24 + n, "description": text} for n, text in enumerate(HOSTILE)))
    swings = source(game, "swings")
    for text in HOSTILE:
        airs(swings, text)


def _luminance(color):
    shares = [value / 255 for value in color]
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _contrast(one, other):
    low, high = sorted(map(_luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


def test_any_two_teams_colors_read_on_the_panel_and_differ(visit):
    styled = """async (teams) => {
      const { sideStyles } = await import("./static/air/colors.js");
      const read = (style) => style.split(";").map((part) => part.match(/\\d+/g).map(Number));
      const pair = (home, away) => Object.values(sideStyles({ home, away })).map(read);
      return teams.flatMap((home) => teams.map((away) => pair(home, away)));
    }"""
    colors = [team.colors for team in TEAMS.values()] + [("#000000",) * 2, ("#FFFFFF",) * 2]
    for home, away in visit("/overlay").evaluate(styled, [{"colors": list(pair)} for pair in colors]):
        for plate, ink, mark in (home, away):
            assert _contrast(plate, ink) >= 4
            assert _contrast(mark, (16, 27, 45)) >= 2.9
        assert max(abs(one - other) for one, other in zip(home[2], away[2], strict=True)) >= 60
