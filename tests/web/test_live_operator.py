"""The operator's view: its keys, corrections and graphics, other operators, and a service that fails."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.server import serve
from tests.web.conftest import KEY, TABLET, WRITE_KEY
from tests.web.games import GO, SECOND, Game, Operator
from tests.web.helpers import HOSTILE, PHONE, clipped, hold

SCOREBOARDS = "**/scoreboard?*"


@pytest.fixture
def second_tablet(browser):
    with browser.new_context(viewport=TABLET, has_touch=True) as context:
        yield context.new_page()


def lose_the_answer(page, pattern):
    """The service takes the next such request, and the page never hears so."""
    page.route(pattern, lambda route: (route.fetch(), route.abort()), times=1)


def test_starting_a_game_asks_for_the_write_key_which_no_address_then_holds(visit, game):
    visit.expect_refusals = True
    page = visit(view="live")
    form = page.get_by_role("form", name="New game")
    for name, text in (("away_team", "tb"), ("home_team", "gb"), ("id", game.id), ("total_line", "900")):
        form.locator(f'[name="{name}"]').fill(text)
    form.get_by_role("button", name="Start the game").tap()
    for key, message in (("wrong", "needs the write key"), (WRITE_KEY, "did not accept this write key")):
        expect(form.get_by_role("alert")).to_contain_text(message)
        form.get_by_label("Write key").fill(key)
        page.keyboard.press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("Over/under: ")
    form.get_by_label("Over/under").fill("44.5")
    page.keyboard.press("Enter")
    expect(page.locator("#board")).to_contain_text("Not started")
    assert game.now()["matchup"]["total_line"] == 44.5
    assert page.url.endswith(f"#live/{game.id}") and "key" not in page.url

    page.context.grant_permissions(["clipboard-read"])
    page.get_by_role("button", name="Copy the address of Fourth down").tap()
    assert page.evaluate("navigator.clipboard.readText()") == game.address("fourth-down")
    page.get_by_role("button", name="Copy the address of the data").tap()
    query = urlencode({"format": "rows", "api_key": KEY})
    expect(page.get_by_label("Address", exact=True)).to_have_value(f"{game.url}/games/{game.id}?{query}")


def test_with_no_keys_set_this_machines_operator_is_asked_for_none(second_tablet):
    with serve() as server:
        game = Game(server.url).start(SECOND)
        Operator(second_tablet, game, write_key=None).enter(3, "4:30")
        game.shows(down=3, distance=4)


def test_a_game_is_picked_from_the_list_its_name_cannot_be_reused_and_it_is_deleted(visit, game):
    page = Operator(visit.page, game.start(SECOND)).page
    page.get_by_role("link", name="All games").tap()
    for name, text in (("away_team", "NE"), ("home_team", "SEA"), ("id", game.id)):
        page.locator(f'#new-game [name="{name}"]').fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#new-game").get_by_role("alert")).to_contain_text("is in use")
    entry = page.locator(f'#open-games [href="#live/{game.id}"]')
    expect(entry).to_contain_text("TB 31 at GB 23")
    entry.tap()
    page.get_by_role("button", name="Delete the game").click()
    page.get_by_role("button", name="Tap again to delete").click()
    expect(page.locator("#lobby")).to_be_visible()
    expect(entry).to_have_count(0)


def test_the_view_shows_the_plan_and_the_call_and_undo_takes_a_play_back(visit, game):
    operator = Operator(visit.page, game.start(SECOND | {"down": 3}))
    headline, plan = visit.page.locator("#now h1"), game.now()["text"]["plan_text"]
    expect(headline).to_have_text(plan)
    operator.enter(6, "4:20")
    expect(headline).to_have_text("GO FOR IT")
    expect(visit.page.locator("#now li").first).to_contain_text(
        game.now()["text"]["option_1_win_probability_text"]
    )
    operator.type("u")
    expect(headline).to_have_text(plan)
    game.shows(down=3, clock="5:00")


def test_enter_finishes_a_play_and_does_not_press_undo_again(visit, game):
    operator = Operator(visit.page, game.start(SECOND, GO))
    operator.enter("Undo")
    visit.page.get_by_role("button", name="Undo").focus()
    operator.type("i\n")
    game.shows(down=3, distance=7)


def test_a_correction_replaces_the_scoreboard_and_one_that_cannot_happen_is_marked(visit, game):
    visit.expect_refusals = True
    page = visit.page
    operator = Operator(page, game.start(SECOND))
    operator.enter(3, "4:30")
    page.get_by_text("Correct the scoreboard").tap()
    page.get_by_label("Ball on").fill("v2")
    operator.tap("Correct")
    expect(operator.alert).to_contain_text("Distance: ")
    expect(page.locator('#correction [aria-invalid="true"]')).to_have_attribute("name", "distance")
    game.shows(ball_on="TB 40")
    page.locator('#correction [name="distance"]').fill("inches")
    page.locator('#correction [name="clock"]').fill("445")
    page.get_by_label("The last play, in words").fill(HOSTILE[1])
    operator.enter("Correct")
    game.shows(down=3, distance="Inches", ball_on="TB 2", clock="4:45", description=HOSTILE[1])
    assert len(game.review()["plays"]) == 2


def test_a_typed_answer_that_cannot_be_is_not_sent(visit, game):
    operator = Operator(visit.page, game.start(SECOND))
    for keys in ("44\n", "5\n501\n"):
        visit.page.keyboard.type(keys)
        expect(operator.pad.get_by_label("Typed answer")).to_have_attribute("aria-invalid", "true")
        visit.page.keyboard.press("Escape")
    expect(operator.pad.locator(".prompt")).to_contain_text("Yards gained")
    game.shows(**SECOND)


def test_take_and_clear_show_what_the_service_has(visit, game):
    visit.expect_refusals = True
    operator = Operator(visit.page, game.start(GO))
    state = visit.page.locator('[data-graphic="fourth_down"] small')
    expect(visit.page.locator("#graphics small")).to_have_text(
        ["On air", "Armed", "On air", "Armed", "On air", "On air", "No play"]
    )
    visit.page.route("**/graphics?*", lambda route: route.abort(), times=1)
    operator.tap("Clear Fourth down")
    expect(visit.page.locator("#graphics").get_by_role("alert")).to_contain_text("not confirmed")
    expect(state).to_have_text("On air")
    operator.tap("Try again")
    expect(state).to_have_text("Cleared")
    visit.page.keyboard.press("Alt+3")
    expect(state).to_have_text("On air")


def test_an_open_view_lets_the_game_go_stale_until_the_operator_vouches_for_it(visit, game):
    operator = Operator(visit.page, game.start(GO, stale_after_seconds=2))
    expect(visit.page.locator("#now")).to_contain_text("The game is stale")
    revision = game.now()["revision"]
    with visit.page.expect_response(SCOREBOARDS) as answer:
        operator.type("y")
    assert (answer.value.json()["stale"], answer.value.json()["revision"]) == (False, revision)


def test_an_entry_that_does_not_arrive_is_never_shown_as_entered_and_can_be_sent_again(visit, game):
    visit.expect_refusals = True
    operator = Operator(visit.page, game.start(SECOND))
    held = hold(visit.page, SCOREBOARDS)
    with visit.page.expect_request(SCOREBOARDS):
        operator.tap(3, "4:30")
    expect(operator.status).to_have_text("Sending: GB gain of 3")
    expect(visit.page.locator("#board")).to_contain_text("2nd & 7")
    expect(operator.pad.get_by_role("button", name="Punt", exact=True)).to_be_disabled()
    held[0].fulfill(status=503)
    expect(operator.status).to_have_text("Not confirmed: GB gain of 3")
    operator.enter("Try again")
    game.shows(down=3, distance=4)


def test_a_play_or_an_undo_whose_answer_is_lost_is_not_doubled(visit, game):
    visit.expect_refusals = True
    operator = Operator(visit.page, game.start(SECOND))
    operator.enter(1, "4:50")
    lose_the_answer(visit.page, SCOREBOARDS)
    operator.enter(2, "4:30")
    assert len(game.review()["plays"]) == 3
    lose_the_answer(visit.page, "**/undo?*")
    operator.tap("Undo", "Try again")
    expect(operator.alert).to_contain_text("has changed since")
    game.shows(down=3, distance=6)


def test_a_second_operator_follows_the_game_and_is_asked_before_repeating_a_play(visit, second_tablet, game):
    first, second = Operator(visit.page, game.start(SECOND)), Operator(second_tablet, game)
    second_tablet.clock.set_fixed_time(0)  # so that the first entry stays recent on a slow machine
    second.tap(3)
    first.enter(3, "4:30")
    expect(second.alert).to_contain_text("changed before you finished")
    expect(second_tablet.locator("#board")).to_contain_text("3rd & 4")
    second.tap(3, "4:30")
    expect(second.alert).to_contain_text("Someone else has just changed")
    second.tap("Discard")
    game.shows(down=3, distance=4)
    second.enter(3, "4:00", "Enter it")
    game.shows(down=4, distance=1)


def test_two_entries_at_one_instant_make_one_play_and_the_one_replaced_is_told(visit, second_tablet, game):
    first, second = Operator(visit.page, game.start(SECOND)), Operator(second_tablet, game)
    held = hold(second_tablet, SCOREBOARDS)
    with second_tablet.expect_request(SCOREBOARDS):
        second.tap(4, "4:30")
    first.enter(3, "4:30")
    held[0].continue_()
    expect(first.alert).to_contain_text(re.compile("replaced your “GB gain of 3” with “GB gain of 4”"))
    game.shows(down=3, distance=3)
    assert len(game.review()["plays"]) == 2


@pytest.mark.parametrize("screen", [PHONE | {"width": 360}, {"width": 768, "height": 1024}, TABLET])
def test_each_step_fits_the_screen(visit, game, screen):
    visit.page.set_viewport_size(screen)
    operator = Operator(visit.page, game.start(GO))
    for tap in ("Punt", ("TB", 5), "Cancel"):
        operator.tap(tap)
        assert visit.page.evaluate("document.documentElement.scrollWidth") == screen["width"]
        assert clipped(visit.page) == []
