import csv
import io
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import pytest

from app.games import channel, store
from app.settings import Settings
from hashmark.errors import InputError
from hashmark.live import changes
from hashmark.live.game import Game
from hashmark.live.results import GameList, GameNow
from hashmark.live.schemas import PENDING, Matchup, Scoreboard
from hashmark.results.review import Review
from tests.feeds import made_up
from tests.live.games import BOARD, FOURTH_AND_GOAL, GAME, MATCHUP, kickoff, local_client, snap
from tests.service.samples import DECISION, KEY, SITUATION, problem

WRITE_KEY = "made-up-write-key"
WRITES = [
    ("PUT", GAME),
    ("DELETE", GAME),
    ("POST", BOARD),
    ("POST", f"{GAME}/undo"),
    ("PUT", f"{GAME}/graphics"),
    ("POST", f"{GAME}/play"),
    ("DELETE", f"{GAME}/play"),
]


def test_a_post_answers_as_a_poll_does_and_both_fit_the_schema(service):
    for scoreboard in (
        kickoff("GB"),
        snap("TB", 1, 10, "50"),
        FOURTH_AND_GOAL,
        {"next": "try", "home_score": 29},
    ):
        posted, polled = service.post(BOARD, json=scoreboard), service.get(GAME)
        assert posted.json() | {"age_seconds": 0} == polled.json() | {"age_seconds": 0}
        assert set(polled.json()) == set(GameNow.model_validate_json(polled.content).model_dump())
    assert polled.headers["Cache-Control"] == "no-store"
    (listed,) = GameList.model_validate_json(service.get("/games").content).games
    assert (listed.id, listed.home_team, listed.scoreboard.next, listed.stale) == (
        "tb-gb",
        "GB",
        "try",
        False,
    )
    assert len(Review.model_validate_json(service.get(f"{GAME}/review").content).game.plays) == 4
    assert len(service.get(f"{GAME}/review", params={"format": "rows"}).json()) == 4


def test_flat_rows_have_the_same_keys_in_every_format_and_state(service):
    keys = list(service.get(GAME, params={"format": "rows"}).json()[0])
    for scoreboard in (snap("TB", 1, 10, "50", description="=1+1 <b>"), FOURTH_AND_GOAL, {"next": "final"}):
        service.post(BOARD, json=scoreboard)
        (row,) = csv.DictReader(io.StringIO(service.get(GAME, params={"format": "csv"}).text))
        (element,) = ElementTree.fromstring(service.get(f"{GAME}/flat", params={"format": "xml"}).content)
        assert list(row) == [cell.tag for cell in element] == keys
        assert element.findtext("description") == scoreboard.get("description", "")


def test_a_silent_feed_takes_the_call_off_the_air_and_a_repeat_brings_it_back(service, monkeypatch):
    revision = service.post(BOARD, json=FOURTH_AND_GOAL).json()["revision"]
    with monkeypatch.context() as patch:
        patch.setattr(channel, "age_seconds", lambda heard_at: 121.0)
        now = service.put(f"{GAME}/graphics", json={}).json()
        (row,) = service.get(GAME, params={"format": "rows"}).json()
    assert (now["stale"], now["call"], row["recommendation_text"], row["fourth_down_on_air"]) == (
        True,
        None,
        "",
        False,
    )
    now = service.post(BOARD, json=FOURTH_AND_GOAL).json()
    assert (now["stale"], now["revision"], now["text"]["fourth_down_on_air"]) == (False, revision, True)


def test_clearing_a_graphic_is_not_undone_with_a_scoreboard(service):
    service.post(BOARD, json=FOURTH_AND_GOAL)
    cleared = service.put(f"{GAME}/graphics", json={"fourth_down": False}).json()
    assert (cleared["text"]["fourth_down_on_air"], cleared["graphics"]["plan"]) == (False, True)
    assert problem(service.post(f"{GAME}/undo", params={"revision": 2}), 409)["field"] == "revision"
    undone = service.post(f"{GAME}/undo", params={"revision": 3}).json()
    assert (undone["scoreboard"], undone["graphics"]["fourth_down"]) == (None, False)
    assert problem(service.put(f"{GAME}/graphics", json={"logo": True}), 422)["field"].startswith("logo")


def test_a_new_matchup_keeps_the_scoreboards_but_not_with_other_teams(service):
    before = service.post(BOARD, json=snap("GB", 1, 10, "50")).json()
    assert service.put(GAME, json=MATCHUP).json()["revision"] == before["revision"]
    after = service.put(GAME, json=MATCHUP | {"home_favored_by": 10}).json()
    assert after["scoreboard"] == before["scoreboard"]
    assert after["home_win_probability"]["estimate"] > before["home_win_probability"]["estimate"]
    assert problem(service.put(GAME, json=MATCHUP | {"home_team": "KC"}), 422)["field"] == "home_team"
    assert problem(service.put(GAME, json=MATCHUP | {"away_team": "gnb"}), 422)["field"] == "away_team"


def test_a_deleted_game_is_gone_and_its_id_starts_afresh(service):
    service.post(BOARD, json=FOURTH_AND_GOAL)
    assert service.delete(GAME).json() == {"deleted": "tb-gb"}
    for response in (service.get(GAME), service.delete(GAME), service.post(BOARD, json={})):
        assert problem(response, 404)["field"] == "id"
    assert service.put(GAME, json=MATCHUP).json()["scoreboard"] is None
    assert service.get(f"{GAME}/review").json()["game"]["plays"] == []


def test_a_feed_corrects_inserts_and_replaces_its_pending_scoreboard():
    def fed(game, *keys, down=1):
        feed = [Scoreboard(**snap("GB", down, 10, "50", key=key)) for key in keys]
        change = changes.feeding(game, feed)
        return Game.of([change], game) if change else game

    game = fed(Game(Matchup(**MATCHUP)), "1", "3", PENDING)
    assert fed(game, "1", "3", PENDING) is game
    game = fed(game, "1", "2", "3", "4", PENDING, down=2)
    assert [(step.board.key, step.board.down) for step in game.steps] == [
        (key, 2) for key in [*"1234", PENDING]
    ]
    assert [sent["key"] for sent in fed(game, "4", "5").sent] == [*"12345"]


def test_games_scoreboards_and_changes_stop_at_their_limits(service, monkeypatch):
    monkeypatch.setattr(store, "MAX_GAMES", 1)
    monkeypatch.setattr(store, "MAX_CHANGES", 3)
    monkeypatch.setattr(changes, "MAX_SCOREBOARDS", 1)
    assert "1 stored games" in problem(service.put("/games/another", json=MATCHUP), 413)["message"]
    service.post(BOARD, json=FOURTH_AND_GOAL | {"key": "a"})
    assert "1 scoreboards" in problem(service.post(BOARD, json={"clock": "2:00"}), 413)["message"]
    assert service.post(BOARD, json={"clock": "2:00", "key": "a"}).status_code == 200
    assert "3 changes" in problem(service.post(f"{GAME}/undo"), 413)["message"]
    assert problem(service.post(BOARD, json=[{}] * 501), 422)["field"] == "body"
    assert problem(service.get(f"/games/{'x' * 65}"), 422)["field"] == "id"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "rebound.example:8000", "Origin": "http://rebound.example:8000"},
        {"Host": "127.0.0.1.rebound.example"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=192.0.2.1"},
    ],
)
def test_with_no_key_no_other_site_and_no_proxy_may_write(service, headers):
    for method, path in WRITES:
        assert problem(service.request(method, path, json={}, headers=headers), 403)["field"] == "write_key"
    assert service.get(GAME, headers=headers).json()["revision"] == 1


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_with_no_key_the_services_own_page_may_write(service, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert service.post(BOARD, json=FOURTH_AND_GOAL, headers=headers).status_code == 200


def test_with_no_key_another_machine_may_not_write_even_from_an_allowed_origin(models, url):
    origin = "https://graphics.example"
    with local_client(models, "192.0.2.1", database_url=url) as client:
        assert problem(client.put(GAME, json=MATCHUP), 403)["field"] == "write_key"
    with local_client(models, database_url=url, cors_origins=origin) as client:
        assert (
            problem(client.put(GAME, json=MATCHUP, headers={"Origin": origin}), 403)["field"] == "write_key"
        )


def test_the_key_in_an_overlays_address_reads_and_cannot_write(models, url):
    writer = {"X-Write-Key": WRITE_KEY}
    with local_client(models, database_url=url, api_key=KEY, write_key=WRITE_KEY) as client:
        assert client.put(GAME, json=MATCHUP, headers=writer).status_code == 200
        assert client.get(GAME, headers=writer).status_code == 200
        assert client.get(GAME, params={"api_key": KEY}).status_code == 200
        assert problem(client.get(GAME), 401)["field"] == "api_key"
        tries = [
            {},
            {"params": {"api_key": KEY}},
            {"params": {"api_key": WRITE_KEY}},
            {"headers": {"X-Write-Key": KEY}},
        ]
        for method, path in WRITES:
            for sent in tries:
                assert problem(client.request(method, path, json={}, **sent), 401)["field"] == "write_key"
    with pytest.raises(InputError, match="HASHMARK_WRITE_KEY"):
        Settings(api_key=KEY, write_key=KEY)


def test_a_game_adds_no_series_to_the_metrics(service):
    text = service.get("/metrics").text
    assert 'method="PUT",route="/games/{id}"' in text
    assert "tb-gb" not in text


def test_with_nowhere_to_write_the_other_routes_still_serve(models, tmp_path, caplog):
    folder = tmp_path / "not-yet"
    with local_client(models, database_url=f"sqlite:///{folder}/games.db") as client:
        for response in (client.put(GAME, json=MATCHUP), client.get(GAME), client.get("/games")):
            assert "HASHMARK_DATABASE_URL" in problem(response, 503)["message"]
        assert client.get(DECISION, params=SITUATION).status_code == 200
        folder.mkdir()
        assert client.put(GAME, json=MATCHUP).status_code == 200


def test_by_default_games_are_kept_in_the_users_data_folder(models, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *names, **options: tmp_path)
    with local_client(models, database_url=None) as client:
        client.put(GAME, json=MATCHUP)
    with local_client(models, database_url=f"sqlite:///{tmp_path}/games.db") as client:
        assert client.get(GAME).status_code == 200


@pytest.mark.parametrize(
    "url", ["mysql://u:secret@host/db", "postgresql://u:secret/x@host/db", "sqlite:///:memory:"]
)
def test_a_database_address_that_cannot_work_stops_start_up_without_showing_its_password(url):
    with pytest.raises(InputError, match="HASHMARK_DATABASE_URL") as refusal:
        Settings(database_url=url)
    assert "secret" not in str(refusal.value)


def test_espns_feed_is_stored_once_however_often_it_is_posted(service, data):
    feed = next((data / "espn").glob("live_playbyplay_*")).read_bytes()
    sent = {"content": feed, "headers": {"Content-Type": "application/json"}}
    assert problem(service.post(f"{GAME}/espn", **sent), 422)["field"] == "header"
    service.put(GAME, json={"home_team": "LAR", "away_team": "SEA", "season": 2024})
    first, again = (service.post(f"{GAME}/espn", **sent).json() for _ in range(2))
    assert (first["revision"], again["revision"], again["text"]["down_text"]) == (3, 3, "4th & 3")


def test_a_feed_with_no_scoreboard_in_it_does_not_keep_a_call_fresh(service, url):
    def heard_at():
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
            return database.execute("SELECT heard_at FROM hashmark_games").fetchall()

    def post(**header):
        feed = made_up.fourth_down().summary(**header)
        return service.post(f"{GAME}/espn", content=feed, headers={"Content-Type": "application/json"}).json()

    service.put(GAME, json=made_up.MATCHUP)
    assert post()["call"]["question"] == "fourth_down"
    before = heard_at()
    post(clock="11:00")  # The plays lag the header's clock, so they tell nothing of the game now.
    assert heard_at() == before
    post()
    assert heard_at() > before
