import pytest
from playwright.sync_api import expect

from benchmarks.server import serve
from hashmark.bundled import example
from hashmark.present.words import interval_text, percent_text, signed_text
from tests.web.helpers import HOSTILE, PHONE, clipped, middle, settled, swipe, switch
from tests.web.passing import (
    FIGURES,
    SCORES,
    assert_shows,
    load,
    opened,
    ranked,
    requests_of,
    scored,
    turn_around,
)


@pytest.fixture
def play():
    return example("whole_play")["play"]


@pytest.fixture
def page(visit):
    return opened(visit)


def test_the_example_is_ranked_by_value_with_the_services_figures(page, api, play):
    answer = scored(api, play)
    assert_shows(page, answer, play["throw_time"])
    frames = ranked(answer, play["throw_time"])
    for row, frame in zip(page.locator("#receivers li").all(), frames, strict=True):
        ends = [signed_text(frame[f"win_probability_added_{end}"]) for end in ("lower", "upper")]
        expect(row.locator(".interval")).to_have_text(" to ".join(ends))
        expect(row.locator(".facts span")).to_have_text(
            [
                f"Catch {percent_text(frame['ehcp']['estimate'])}",
                f"Int {percent_text(frame['interception_probability'])}",
                f"If caught {round(frame['expected_yards_if_caught'])} yd",
                f"1st down {percent_text(frame['first_down_probability'])}",
            ]
        )
    standing = page.locator("#standing")
    expect(standing).to_contain_text(
        f"{percent_text(answer['snap_win_probability']['estimate'])} at the snap"
    )
    expect(standing).to_contain_text(f"most valuable in {percent_text(frames[0]['probability_best_value'])}")


def test_each_of_the_plays_best_throws_opens_its_moment(page, api, play):
    answer = scored(api, play)
    names = {receiver["id"]: receiver["name"] for receiver in answer["receivers"]}
    bests = {"best_value": "Most valuable", "best": "Most catchable", "best_first_down": "Likeliest 1st down"}
    for key, label in bests.items():
        button = page.get_by_role("button", name=label)
        expect(button).to_contain_text(names[answer[key]["id"]])
        button.tap()
        assert_shows(page, answer, answer[key]["time"])


def test_the_list_the_curves_and_the_best_throw_follow_the_ranking(page, api, play):
    answer = scored(api, play)
    for ranking, best, level in (("Catchability", "best", "50%"), ("Value", "best_value", "+")):
        switch(page, "Rank by", ranking).tap()
        assert_shows(page, answer, play["throw_time"], ranking)
        names = [frame["name"] for frame in ranked(answer, play["throw_time"], ranking)]
        expect(page.locator("#curves .name")).to_have_text(names)
        expect(page.locator("#curves .axes")).to_contain_text(level)
        expect(page.locator('#bests [aria-current="true"]')).to_have_attribute("data-best", best)


def test_the_ranking_by_catchability_has_its_intervals_and_outlasts_the_play(page, api, play):
    switch(page, "Rank by", "Catchability").tap()
    load(page, play)
    catches = [frame["ehcp"] for frame in ranked(scored(api, play), play["throw_time"], "Catchability")]
    expect(page.locator(".interval")).to_have_text([interval_text(c["lower"], c["upper"]) for c in catches])


@pytest.mark.parametrize("ranking", ["Value", "Catchability"])
def test_the_snap_has_no_figure_and_no_best_throw(page, ranking):
    switch(page, "Rank by", ranking).tap()
    page.get_by_label("Frame").fill("0")
    expect(page.locator("#receivers .facts")).to_have_text(["Unlike any throw that the model has seen"] * 5)
    expect(page.locator("#receivers :is(b, mark, .gauge), #curves circle")).to_have_count(0)
    expect(page.locator(".tag text:not(.name):visible")).to_have_count(0)
    expect(page.locator("#standing")).to_contain_text("none is ranked")


def test_the_best_receiver_comes_last_once_he_is_out_of_bounds(page, api, play):
    best = ranked(scored(api, play), play["throw_time"])[0]
    for frame in play["frames"]:
        next(player for player in frame["players"] if player["id"] == best["id"])["y"] = -3
    load(page, play)
    assert_shows(page, scored(api, play), play["throw_time"])
    expect(page.locator("#receivers li").last).to_contain_text(best["name"])
    expect(page.locator("#receivers li").last).to_contain_text("Unlike any throw")
    expect(page.locator("#curves .name")).to_have_count(4)


def test_the_play_scrubs_and_runs_to_its_end(page, api, play):
    page.get_by_label("Frame").fill("15")
    assert_shows(page, scored(api, play), play["frames"][15]["time"])
    page.get_by_role("button", name="Play", exact=True).tap()
    expect(page.locator("#play-time")).to_have_text(f"{play['frames'][-1]['time']:.1f} s")
    expect(page.locator("#moment")).to_have_text("At the throw")
    expect(page.locator("#run")).to_have_text("Play")


@pytest.mark.parametrize("direction", ["right", "left"])
def test_a_defender_dragged_onto_a_receiver_is_scored_there(page, play, direction):
    if direction == "left":
        turn_around(play)
    load(page, play)
    switch(page, "Rank by", "Catchability").tap()
    figures = page.locator("#receivers li b")
    before = figures.all_inner_texts()
    most_open = page.locator("#receivers li").first.get_attribute("data-id")
    defender = page.locator("#play .defender").last
    sent = requests_of(page)

    swipe(page, middle(defender), middle(page.locator(f'#play [data-id="{most_open}"]')))
    expect(page.locator(f'#receivers [data-id="{most_open}"] em')).to_have_text(f"was {before[0]}")
    settled(page)
    moved = sent[-1].post_data_json["play"]
    players = next(frame["players"] for frame in moved["frames"] if frame["time"] == play["throw_time"])
    spots = {player["id"]: (player["x"], player["y"]) for player in players}
    assert spots[defender.get_attribute("data-id")] == pytest.approx(spots[most_open], abs=0.3)
    assert_shows(page, sent[-1].response().json(), play["throw_time"], "Catchability")

    page.get_by_role("button", name="Reset").tap()
    expect(figures).to_have_text(before)


def test_hostile_names_stay_text_and_fit_a_phone(page, play):
    page.set_viewport_size(PHONE)
    ids = [player["id"] for player in play["frames"][0]["players"] if player["role"] == "receiver"]
    names = dict(zip(ids, [*HOSTILE, "W" * 100], strict=True))
    for frame in play["frames"]:
        for player in frame["players"]:
            player["name"] = names.get(player["id"], player["name"])
    load(page, play | {"description": HOSTILE[1]})
    assert set(page.locator("#receivers strong").all_text_contents()) == set(names.values())
    assert clipped(page) == []
    expect(page.locator(".tag .name")).to_contain_text([name[:15] for name in names.values()])
    expect(page.locator("#plays")).to_contain_text(HOSTILE[1])


def test_old_figures_fade_and_go_while_new_ones_are_pending(page):
    settled(page)
    hanging = []
    page.route(SCORES, lambda route: hanging.append(route))
    x, y = middle(page.locator("#play .defender").last)
    swipe(page, (x, y), (x + 60, y))
    for figures in FIGURES:
        expect(page.locator(figures).first).to_have_css("opacity", "0.35")
        expect(page.locator(figures).first).to_be_hidden()
    page.unroute(SCORES)
    page.get_by_role("button", name="Reset").tap()  # It overtakes the request that hangs.
    expect(page.locator("#receivers ol")).to_be_visible()
    expect(page.locator("#receivers ol")).to_have_css("opacity", "1")


def test_a_failure_takes_every_figure_away_and_can_be_tried_again(page, visit, play):
    visit.expect_refusals = True
    page.route(SCORES, lambda route: route.abort(), times=1)
    load(page, play)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.locator("#receivers li, #bests button, .tag, #curves polyline")).to_have_count(0)
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator("#receivers li")).to_have_count(5)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_old_model_folder_is_ranked_by_catchability_and_says_why(visit, format_1):
    with serve(env={"HASHMARK_MODELS": str(format_1)}) as old:
        visit.url = old.url
        sent = requests_of(visit.page)
        page = opened(visit)
        answer = sent[-1].response().json()
    assert_shows(page, answer, sent[-1].post_data_json["play"]["throw_time"], "Catchability")
    expect(page.locator("#play-notice")).to_contain_text("an older one")
    expect(switch(page, "Rank by", "Value")).to_be_disabled()
    expect(page.locator("#receivers .facts span")).to_contain_text(["1st down"] * 5)
    expect(page.locator("#receivers .facts span")).to_have_count(5)
    expect(page.locator("#bests small")).to_have_text(["Most catchable", "Likeliest 1st down"])
