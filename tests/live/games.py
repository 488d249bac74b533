"""Made-up games, and a service to post them to."""

from contextlib import contextmanager

from fastapi.testclient import TestClient

from app.main import create_app
from app.settings import Settings

GAME = "/games/tb-gb"
BOARD = f"{GAME}/scoreboard"
PLAY = f"{GAME}/play"
MATCHUP = {"home_team": "GB", "away_team": "TB", "season": 2025, "opening_kickoff_received_by": "TB"}
FOURTH_AND_GOAL = {
    "qtr": 4, "clock": "2:09", "home_score": 23, "away_score": 31, "home_timeouts": 3, "away_timeouts": 2,
    "next": "snap", "possession": "GB", "down": 4, "distance": "Goal", "ball_on": "TB 8",
}  # fmt: skip


def snap(team, down, distance, ball_on, **fields):
    return {"possession": team, "down": down, "distance": distance, "ball_on": ball_on, **fields}


def kickoff(team, **fields):
    return {"next": "kickoff", "possession": team, **fields}


@contextmanager
def local_client(models, address="127.0.0.1", **settings):
    """A service of its own, called from this machine unless another `address` is given."""
    app = create_app(Settings(request_log=False, **settings), models)
    with TestClient(app, base_url="http://127.0.0.1:8000", client=(address, 50_000)) as client:
        yield client
