"""The passing view, with the play's situation changed."""

import pytest
from playwright.sync_api import expect

from hashmark.bundled import example
from tests.web.helpers import HOSTILE, PHONE, clipped, hold, middle, settled, swipe, switch
from tests.web.passing import (
    FIGURES,
    SCORES,
    assert_shows,
    load,
    opened,
    ranked,
    requests_of,
    scored,
    situated,
    turn_around,
)

THROW = example("whole_play")["play"]["throw_time"]
WHOLE_VIEW = {"width": 1180, "height": 1100}


@pytest.fixture
def play():
    return example("whole_play")["play"]


@pytest.fixture
def page(visit):
    page = opened(visit)
    page.locator("#play-situation summary").tap()
    return page


def textbox(page, name):
    return page.get_by_role("textbox", name=name)


def turn(page, name, times=1):
    page.get_by_role("button", name=name).click(click_count=times)


def fault_at(page, name):
    expect(page.locator(".faulty")).to_have_attribute("data-field", name)
    return page.locator(".fault:visible")


def test_a_changed_situation_is_scored_and_the_plays_own_comes_back(page, api, play):
    page.set_viewport_size(PHONE)
    sent = requests_of(page)
    textbox(page, "Clock").fill("1:05")
    for name, label in (("Quarter", "4"), ("Down", "4"), ("Our timeouts", "0"), ("Their timeouts", "1")):
        switch(page, name, label).tap()
    turn(page, "Distance plus", 3)
    turn(page, "Score minus", 4)
    textbox(page, "Favored by").fill("-6.5")
    late = situated(
        play,
        qtr=4,
        quarter_seconds_remaining=65,
        down=4,
        ydstogo=10,
        score_differential=-4,
        posteam_timeouts_remaining=0,
        defteam_timeouts_remaining=1,
        posteam_favored_by=-6.5,
    )
    assert_shows(page, scored(api, late), THROW)
    assert sent[-1].post_data_json["play"]["situation"] == late["situation"]
    expect(page.locator("#play-situation summary")).to_contain_text("Q4 1:05 · 4th & 10 · Own 36 · Down 4")
    assert clipped(page) == []

    back = page.get_by_role("button", name="Back to the play's own")
    back.tap()
    assert_shows(page, scored(api, play), THROW)
    expect(textbox(page, "Favored by")).to_have_value("")
    expect(back).to_be_hidden()


def test_a_field_is_said_to_be_assumed_until_it_is_set(page):
    assumed, three = page.locator("#assumed"), switch(page, "Our timeouts", "3")
    for words in ("we have 3 timeouts", "they have 3 timeouts", "we kick after halftime", "no spread"):
        expect(assumed).to_contain_text(words)
    expect(three).to_have_class("assumed")
    expect(three).to_have_attribute("aria-pressed", "false")
    three.tap()
    expect(assumed).not_to_contain_text("we have")
    expect(assumed).to_contain_text("they have")
    expect(three).to_have_attribute("aria-pressed", "true")


def test_overtime_holds_the_score_and_clock_to_its_rules_and_gives_them_back(page, api, play):
    turn(page, "Score plus", 2)
    switch(page, "Quarter", "OT").tap()
    assert_shows(page, scored(api, situated(play, qtr=5, quarter_seconds_remaining=600)), THROW)
    expect(page.locator("#assumed")).to_contain_text("we have 2 timeouts")
    expect(page.locator("#assumed")).to_contain_text("the first possession of overtime")
    switch(page, "Quarter", "3").tap()
    assert_shows(page, scored(api, situated(play, qtr=3, score_differential=2)), THROW)


@pytest.mark.parametrize(
    "overtime",
    [{"quarter_seconds_remaining": 200, "score_differential": -3}, {"quarter_seconds_remaining": 800}],
    ids=["behind", "playoffs"],
)
def test_a_play_in_overtime_keeps_its_score_and_clock_through_a_change(page, api, play, overtime):
    load(page, situated(play, qtr=5, **overtime))
    switch(page, "Down", "4").tap()
    assert_shows(page, scored(api, situated(play, qtr=5, down=4, **overtime)), THROW)


@pytest.mark.parametrize("direction", ["right", "left"])
def test_a_new_spot_takes_every_player_along_as_far_as_the_end_line(page, play, direction):
    page.set_viewport_size(WHOLE_VIEW)
    if direction == "left":
        turn_around(play)
    load(page, play)
    sent = requests_of(page)
    turn(page, "Ball on plus", 63)
    settled(page)
    expect(page.locator("#play-situation .notice")).to_contain_text("out of the back of the end zone")

    moved = sent[-1].post_data_json["play"]
    yards = play["situation"]["yardline_100"] - moved["situation"]["yardline_100"]
    expect(page.locator("#play-situation .notice")).to_contain_text(f"moved {yards} yd downfield")
    before, after = (
        [spot["x"] for f in one["frames"] if f["time"] <= THROW for spot in (*f["players"], f["ball"])]
        for one in (play, moved)
    )
    assert after == pytest.approx([x + (yards if direction == "right" else -yards) for x in before])
    assert 0 <= min(min(x, 120 - x) for x in after) < 1
    assert_shows(page, sent[-1].response().json(), THROW)
    expect(page.locator("#receivers .facts")).to_contain_text(["TD"] * 5)
    expect(page.locator("#play .passer")).to_be_in_viewport()


def test_a_dragged_defender_stays_and_is_compared_within_the_new_situation(page, api, play):
    page.set_viewport_size(WHOLE_VIEW)
    best = ranked(scored(api, play), THROW)[0]["id"]
    swipe(
        page, middle(page.locator("#play .defender").last), middle(page.locator(f'#play [data-id="{best}"]'))
    )
    switch(page, "Down", "4").tap()
    settled(page)
    undragged = next(f for f in ranked(scored(api, situated(play, down=4)), THROW) if f["id"] == best)
    was = page.locator(f'#receivers [data-id="{best}"] em')
    expect(was).to_have_text(f"was {undragged['win_probability_added']:+.1f}")


def test_figures_go_at_once_with_their_situation_and_a_late_answer_is_never_shown(page, api, play):
    held = hold(page, SCORES)
    with page.expect_request(SCORES):
        switch(page, "Down", "3").tap()
    page.evaluate("""() => {
      window.seen = [];
      const list = document.querySelector("#receivers ol");
      const note = () => getComputedStyle(list).visibility === "visible" && seen.push(list.textContent);
      new MutationObserver(note).observe(list.closest("#stage"), { attributes: true, subtree: true });
    }""")
    switch(page, "Down", "4").tap()
    held[0].continue_()
    assert_shows(page, scored(api, situated(play, down=4)), THROW)
    assert set(page.evaluate("seen")) == {page.locator("#receivers ol").text_content()}

    hold(page, SCORES)
    showing = switch(page, "Down", "1").evaluate(
        """(button, figures) => (button.click(), figures.filter((figure) =>
          getComputedStyle(document.querySelector(figure)).visibility === "visible"))""",
        [*FIGURES, "#assumed"],
    )
    assert showing == []


def test_another_play_opens_in_its_own_situation(page, api, play):
    switch(page, "Our timeouts", "0").tap()
    textbox(page, "Clock").fill("2:75")
    other = situated(play, qtr=2, quarter_seconds_remaining=30, defteam_timeouts_remaining=1, wind=20)
    load(page, other)
    assert_shows(page, scored(api, other), THROW)
    expect(textbox(page, "Clock")).to_have_value("0:30")
    expect(switch(page, "Their timeouts", "1")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("button", name="Remove Wind 20 mph")).to_be_visible()


def test_a_clock_that_cannot_be_read_is_marked_and_gets_no_figures(page, api, play):
    textbox(page, "Clock").fill("2:75")
    expect(fault_at(page, "quarter_seconds_remaining")).to_contain_text("minutes and seconds")
    expect(page.locator("#receivers li, #bests button, .tag")).to_have_count(0)
    page.get_by_role("button", name="Undo my changes").tap()
    assert_shows(page, scored(api, play), THROW)
    expect(page.locator(".fault")).to_have_count(0)


def test_the_services_refusal_is_shown_at_its_field(visit, play):
    visit.expect_refusals = True
    page = opened(visit)
    load(page, situated(play, qtr=5, quarter_seconds_remaining=90, posteam_timeouts_remaining=3))
    expect(fault_at(page, "posteam_timeouts_remaining")).to_contain_text("at most 2 timeouts")
    switch(page, "Our timeouts", "2").tap()
    expect(page.locator("#receivers li b")).to_have_count(5)


def test_a_refused_name_stays_text_and_can_be_cleared(page, visit, api, play):
    visit.expect_refusals = True
    load(page, situated(play, kicker=HOSTILE[1]))
    expect(page.get_by_role("alert")).to_contain_text("Kicker")
    expect(page.get_by_role("group", name="Also in force")).to_contain_text(HOSTILE[1])
    page.get_by_role("button", name="Clear it").tap()
    assert_shows(page, scored(api, play), THROW)


def test_a_play_that_no_game_can_reach_is_ranked_by_catchability_until_it_is_put_right(page, api, play):
    ahead = situated(play, qtr=5, quarter_seconds_remaining=500, score_differential=3)
    load(page, ahead)
    assert_shows(page, scored(api, ahead), THROW, "Catchability")
    expect(page.locator("#play-notice")).to_contain_text("cannot be valued in this situation")
    expect(fault_at(page, "score_differential")).to_contain_text("you can only be tied")
    turn(page, "Score plus")
    assert_shows(page, scored(api, situated(ahead, score_differential=0)), THROW)


def test_no_throw_is_marked_the_best_once_the_game_is_decided(page, play):
    load(page, situated(play, qtr=4, quarter_seconds_remaining=60, score_differential=42))
    expect(page.locator("#receivers li b")).to_have_text(["0.0"] * 5)
    expect(page.locator("#receivers mark")).to_have_count(0)
    expect(page.locator("#standing")).to_contain_text("none is the best")
