"""A made-up live game, its operator's gestures, and its graphics' pages."""

from itertools import count
from urllib.parse import urlencode

import httpx
from playwright.sync_api import expect

from tests.web.conftest import KEY, WRITE_KEY

FRAME = {"width": 1920, "height": 1080}
GRAPHICS = ["win-probability", "plan", "fourth-down", "try", "chart", "swings"]

LATE = {"qtr": 4, "clock": "5:00", "home_score": 23, "away_score": 31, "home_timeouts": 3, "away_timeouts": 3}
SECOND = LATE | {"next": "snap", "possession": "GB", "down": 2, "distance": 7, "ball_on": "TB 43"}
GO = SECOND | {"clock": "4:20", "down": 4, "distance": 1, "ball_on": "TB 37"}
PUNT = GO | {"possession": "TB", "distance": 15, "ball_on": "TB 20"}
TRY = LATE | {"clock": "4:10", "home_score": 29, "next": "try", "possession": "GB"}

_numbers = count()


class Game:
    """The visitors are TB and the home team GB, unless the matchup says otherwise."""

    def __init__(self, url):
        self.url, self.id = url, f"game-{next(_numbers)}"

    def _ask(self, method, part="", body=None):
        address, headers = f"{self.url}/games/{self.id}{part}", {"X-Write-Key": WRITE_KEY}
        answer = httpx.request(method, address, json=body, headers=headers, timeout=60, trust_env=False)
        assert answer.is_success, answer.text
        return answer.content and answer.json()

    def start(self, *scoreboards, **matchup):
        self._ask("PUT", body={"home_team": "GB", "away_team": "TB", "season": 2025} | matchup)
        for scoreboard in scoreboards:
            self.post(scoreboard)
        return self

    def post(self, scoreboard):
        return self._ask("POST", "/scoreboard", scoreboard)

    def take(self, **graphics):
        self._ask("PUT", "/graphics", graphics)

    def show(self, play, take=True):
        """Gives the play's flat rows."""
        return self._ask("POST", f"/play?take={take}", {"play": play})["text"]

    def delete(self):
        self._ask("DELETE")

    def now(self):
        return self._ask("GET")

    def review(self):
        return self._ask("GET", "/review")["game"]

    def shows(self, **wanted):
        scoreboard = self.now()["scoreboard"]
        assert {name: scoreboard[name] for name in wanted} == wanted

    def address(self, graphic, **query):
        return f"{self.url}/overlay/games/{self.id}/{graphic}?{urlencode({'api_key': KEY} | query)}"


class Operator:
    def __init__(self, page, game, write_key=WRITE_KEY):
        self.page = page
        self.pad, self.status = page.locator("#pad"), page.locator("#sending [role=status]")
        self.alert = page.locator("#sending [role=alert]")
        if write_key:
            page.add_init_script(f"localStorage.setItem('hashmark.write_key', '{write_key}')")
        page.goto(f"{game.url}/?{urlencode({'api_key': KEY})}#live/{game.id}")
        expect(self.pad).to_be_visible()

    def tap(self, *labels):
        """A number is yards gained, a pair a team and its yard line, and anything else a button's words."""
        for label in labels:
            if isinstance(label, int):
                self.pad.locator(f'[aria-label="Yards gained"] [data-value="{label}"]').tap()
            elif isinstance(label, tuple):
                self.pad.locator(f'[aria-label="{label[0]} side"] [data-value="{label[1]}"]').tap()
            else:
                self.page.locator("#booth").get_by_role("button", name=label, exact=True).tap()

    def entered(self):
        expect(self.page.locator("#sending")).to_have_attribute("data-state", "entered")

    def enter(self, *labels):
        self.tap(*labels)
        self.entered()

    def type(self, *keys):
        """A newline is Enter."""
        for text in keys:
            self.page.keyboard.type(text)
            self.entered()
