"""The passing view's files, and its list of their plays."""

import json

import polars as pl
import pytest
from playwright.sync_api import expect

from app.limits import MAX_TRACKING_BYTES, MAX_UPLOAD_BYTES
from hashmark.bundled import example
from tests.tracking import made_up
from tests.web.helpers import PHONE, bulky_week, hold, settled
from tests.web.passing import opened

PAGES = "**/tracking/plays?*"
REVERSED = (
    "(11:04) (Shotgun) T.Passer pass short left to T.Slot to VIS 46 for 16 yards (T.Nickel)."
    " The Replay Official reviewed the pass completion ruling, and the play was REVERSED."
    " T.Passer pass incomplete short left to T.Slot."
)


@pytest.fixture
def page(visit):
    return opened(visit)


def add_json(page, name, content):
    page.set_input_files(
        "#tracking-files", {"name": name, "mimeType": "", "buffer": json.dumps(content).encode()}
    )


def plays(word, count):
    return [example("live_frame")["play"] | {"description": f"{word} {number}."} for number in range(count)]


def listed(page):
    settled(page)
    return [text.split(": ")[1] for text in page.locator("#plays option").all_text_contents()]


def test_a_reversed_catch_shows_as_incomplete_with_its_whole_description(page, tmp_path):
    page.set_viewport_size(PHONE)
    tables = made_up.edition(2021)
    tables["plays"] = tables["plays"].with_columns(playDescription=pl.lit(REVERSED))
    page.set_input_files("#tracking-files", list(made_up.write(tables, tmp_path).iterdir()))
    expect(page.locator("#result")).to_have_text("Incomplete")
    account = page.locator("#account")
    expect(account).to_contain_text(REVERSED.removeprefix("(11:04) "))
    expect(account).to_be_in_viewport(ratio=1)
    assert account.evaluate(
        "node => node.scrollHeight <= node.clientHeight && node.scrollWidth <= node.clientWidth"
    )


def test_files_chosen_one_after_another_add_up(page, visit, tmp_path):
    visit.expect_refusals = True
    folder = made_up.write(made_up.with_second_play(made_up.edition(2021)), tmp_path)
    tracking, *companions = sorted(folder.iterdir(), key=lambda path: -path.stat().st_size)
    page.set_input_files("#tracking-files", tracking)
    expect(page.get_by_role("alert")).to_contain_text("plays.csv")
    expect(page.locator("#stage")).to_be_hidden()
    page.set_input_files("#tracking-files", companions)
    expect(page.locator("#plays option")).to_have_count(2)
    page.locator("#plays").select_option(index=1)
    expect(page.locator("#receivers ol")).to_contain_text(made_up.ROSTER[1][1])
    page.get_by_role("button", name="Clear all").tap()
    expect(page.locator("#account")).to_contain_text("made-up play")


def test_a_file_that_is_no_play_says_so_and_can_be_removed(page, visit):
    visit.expect_refusals = True
    add_json(page, "good.json", plays("Good", 1))
    page.set_input_files("#tracking-files", {"name": "bad.json", "mimeType": "", "buffer": b"{not json"})
    expect(page.get_by_role("alert")).to_contain_text("bad.json")
    page.get_by_role("button", name="Remove it").tap()
    assert listed(page) == ["Good 0."]


def test_more_plays_come_once_each_however_often_the_button_is_tapped(page):
    add_json(page, "plays.json", plays("Play", 53))
    expect(page.locator("#plays option")).to_have_count(25)
    held = hold(page, PAGES)
    more = page.get_by_role("button", name="More plays")
    with page.expect_request(PAGES):
        more.tap()
    more.tap()
    held[0].continue_()
    assert len(listed(page)) == 50
    more.tap()
    assert listed(page) == [f"Play {number}." for number in range(53)]
    expect(more).to_be_hidden()
    expect(page.locator("#receivers li").first).to_be_visible()


def test_a_late_page_of_the_old_files_does_not_mix_with_the_new(page):
    add_json(page, "plays.json", plays("Old", 27))
    held = hold(page, "**/tracking/plays?offset=25*")
    with page.expect_request("**/tracking/plays?offset=25*"):
        page.get_by_role("button", name="More plays").tap()
    add_json(page, "plays.json", plays("New", 2))
    expect(page.locator("#account")).to_contain_text("New 0.")
    held[0].continue_()
    assert listed(page) == ["New 0.", "New 1."]


def test_plays_too_long_for_one_page_come_in_shorter_ones(page, visit):
    visit.expect_refusals = True
    refusal = {"error": {"field": "limit", "message": "these plays hold too many positions"}}
    page.route("**/tracking/plays?*limit=25*", lambda route: route.fulfill(status=413, json=refusal))
    add_json(page, "plays.json", plays("Play", 15))
    page.get_by_role("button", name="More plays").tap()
    assert listed(page) == [f"Play {number}." for number in range(15)]


def test_a_search_finds_plays_beyond_the_first_page_or_says_that_it_found_none(page):
    add_json(page, "plays.json", plays("Dig", 30) + plays("Fade", 2))
    page.get_by_label("Search the plays").press_sequentially("fade")
    assert listed(page) == ["Fade 0.", "Fade 1."]
    page.get_by_label("Search the plays").fill("wheel")
    expect(page.get_by_role("alert")).to_contain_text("No play matches “wheel”")
    expect(page.locator("#stage")).to_be_hidden()


@pytest.mark.parametrize("screen", [PHONE, {"width": 1024, "height": 768}])
def test_a_notice_is_on_the_screen(page, screen):
    page.set_viewport_size(screen)
    add_json(page, "plays.json", [*plays("Play", 1), {"frames": []}])
    expect(page.get_by_text("1 could not be read")).to_be_in_viewport(ratio=1)


def test_a_week_past_the_upload_limit_is_packed_and_read(page, tmp_path):
    page.set_input_files("#tracking-files", bulky_week(MAX_UPLOAD_BYTES, tmp_path))
    expect(page.locator("#account")).to_contain_text("T.Passer pass short left")


def test_a_file_past_every_limit_is_refused_at_once_with_what_to_do(page, tmp_path):
    with (tmp_path / "season.csv").open("wb") as file:
        file.truncate(2 * MAX_TRACKING_BYTES)
    page.set_input_files("#tracking-files", file.name)
    expect(page.get_by_role("alert")).to_contain_text(
        "512 MB, where the limit is 256 MB. Load one week at a time"
    )
