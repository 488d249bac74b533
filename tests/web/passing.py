"""The passing view's gestures, and what it shows."""

import json

from playwright.sync_api import expect

from hashmark.present.words import percent_text, signed_text
from tests.web.helpers import settled

SCORES = "**/ehcp?*"
FIGURES = ("#receivers ol", "#standing", "#curves svg", "#bests", "#play .tag")
RANKINGS = {
    "Value": (lambda frame: frame["win_probability_added"], signed_text),
    "Catchability": (lambda frame: frame["ehcp"]["estimate"], percent_text),
}


def opened(visit):
    page = visit(view="passing")
    expect(page.locator("#receivers li")).to_have_count(5)
    return page


def load(page, play):
    content = json.dumps(play).encode()
    page.set_input_files("#tracking-files", {"name": "play.json", "mimeType": "", "buffer": content})
    settled(page)


def situated(play, **changes):
    return play | {"situation": play["situation"] | changes}


def turn_around(play):
    play["play_direction"] = "left"
    for frame in play["frames"]:
        for spot in [*frame["players"], frame["ball"]]:
            spot |= {"x": 120 - spot["x"], "y": 53.3 - spot["y"]}
            spot |= {"dir": (spot["dir"] + 180) % 360} if "dir" in spot else {}


def scored(api, play):
    return api.post("/ehcp", json={"play": play}).raise_for_status().json()


def requests_of(page):
    """A list that gets each request to score a play from now on."""
    sent = []
    page.on("request", lambda request: request.url.endswith("/ehcp?") and sent.append(request))
    return sent


def ranked(answer, time, ranking="Value"):
    """The frames in support at `time`, with their receivers' ids and names, from the best down."""
    frames = [
        frame | {"id": receiver["id"], "name": receiver["name"]}
        for receiver in answer["receivers"]
        for frame in receiver["frames"]
        if frame["time"] == time and frame["in_support"]
    ]
    return sorted(frames, key=RANKINGS[ranking][0], reverse=True)


def assert_shows(page, answer, time, ranking="Value"):
    figure, text = RANKINGS[ranking]
    frames = ranked(answer, time, ranking)
    texts = [text(figure(frame)) for frame in frames]
    settled(page)
    expect(page.locator("#receivers li b")).to_have_text(texts)
    expect(page.locator("#receivers li:has(b) strong")).to_have_text([frame["name"] for frame in frames])
    expect(page.locator("#receivers li:has(mark) strong")).to_have_text([frames[0]["name"]])
    tags = page.locator(".tag text:not(.name):visible").all_text_contents()
    assert sorted(tags) == sorted(percent_text(frame["ehcp"]["estimate"]) for frame in frames)
