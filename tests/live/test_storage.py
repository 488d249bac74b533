"""Both stores, under real servers that are killed and a real database that crashes."""

import json
import os
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event

import httpx
import psycopg
import pytest

from app.games import database
from benchmarks.client import Connection, get, post, put
from benchmarks.postgres import find_pg_ctl, postgres
from benchmarks.server import eventually, nginx, serve
from tests.conftest import absent
from tests.live.games import BOARD, FOURTH_AND_GOAL, GAME, MATCHUP, PLAY, local_client
from tests.live.plays import SNAP, made_up
from tests.service.samples import DECISION, KEY, SITUATION, problem

WRITER = {"X-Write-Key": "made-up-write-key"}
PATIENCE_SECONDS = 60
_NUMBERS = count()


@pytest.fixture(scope="module")
def cluster():
    if not find_pg_ctl():
        absent("needs PostgreSQL")
    with postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """That of an empty database."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/games.db"
    cluster, name = request.getfixturevalue("cluster"), f"games_{next(_NUMBERS)}"
    with psycopg.connect(cluster.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return cluster.url.removesuffix("postgres") + name


def execute(url, script):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript(script)
    else:
        with psycopg.connect(url) as connection:
            connection.execute(script)


@contextmanager
def events(server, path=f"{GAME}/stream", **options):
    """Each event's name and data, but for heartbeats unless they are asked for."""

    def read(lines, heartbeats=False):
        name = "message"
        for line in lines:
            if line.startswith("event: "):
                name = line.removeprefix("event: ")
            elif line.startswith("data: "):
                if heartbeats or name != "heartbeat":
                    return name, json.loads(line.removeprefix("data: "))
                name = "message"
        return None

    with httpx.stream("GET", server.url + path, timeout=PATIENCE_SECONDS, **options) as response:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        lines = response.iter_lines()
        yield lambda **options: read(lines, **options)


def test_a_game_stored_by_version_1_opens_and_is_migrated_once(models, url, monkeypatch):
    execute(url, Path(__file__).with_name("version_1.sql").read_text())
    later = ["ALTER TABLE hashmark_changes ADD COLUMN note TEXT"]
    for migrations in (database.MIGRATIONS, *[[*database.MIGRATIONS, later]] * 2):
        monkeypatch.setattr(database, "MIGRATIONS", migrations)
        with local_client(models, database_url=url) as client:
            now = client.get("/games/old").json()
        assert (now["revision"], now["stale"], now["graphics"]["chart"]) == (6, True, False)
        assert (now["text"]["down_text"], now["text"]["clock_text"]) == ("4th & Goal", "Q4 2:09")
    execute(url, "SELECT note FROM hashmark_changes")


def test_a_game_stored_by_version_1_takes_a_play_and_keeps_all_that_it_had(models, url):
    execute(url, Path(__file__).with_name("version_1.sql").read_text())
    third_down = {"qtr": 4, "quarter_seconds_remaining": 135, "down": 3, "score_differential": -8}
    with local_client(models, database_url=url) as client:
        before = client.get("/games/old").json()
        assert (before["replay"], before["graphics"]["replay"]) == (None, False)
        posted = client.post("/games/old/play", json={"play": made_up(8, ydstogo=8, **third_down)}).json()
        after = client.get("/games/old").json()
    assert (posted["play"]["offense"]["code"], posted["play"]["revision"]) == ("GB", 7)
    for name in ("scoreboard", "graphics", "home_win_probability", "can_undo", "stale"):
        assert after[name] == before[name]


def test_a_play_and_its_take_reach_another_worker_and_outlast_a_restart(models, url):
    with local_client(models, database_url=url) as one, local_client(models, database_url=url) as other:
        one.put(GAME, json=MATCHUP | {"replay_seconds": 300})
        one.post(BOARD, json=SNAP)
        for play in (made_up(30), made_up()):
            other.get(PLAY)
            posted = one.post(PLAY, params={"take": True}, json={"play": play}).json()
            assert eventually(lambda posted=posted: other.get(PLAY).json() == posted)
    with local_client(models, database_url=url) as restarted:
        assert restarted.get(PLAY).json() == posted
        assert posted["on_air"]
        restarted.delete(GAME)
        restarted.put(GAME, json=MATCHUP)
        assert restarted.get(PLAY).json()["play"] is None
    execute(url, "CREATE TABLE none_left (uid TEXT CHECK (uid IS NULL))")
    execute(url, "INSERT INTO none_left SELECT uid FROM hashmark_plays")


def test_a_newer_schema_is_left_alone(models, url):
    execute(
        url, Path(__file__).with_name("version_1.sql").read_text() + "UPDATE hashmark_store SET version = 99;"
    )
    with local_client(models, database_url=url) as client:
        assert problem(client.get("/games/old"), 503)
        assert problem(client.delete("/games/old"), 503)


def test_workers_that_start_together_share_one_new_database(models, url):
    with ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        clients = [stack.enter_context(local_client(models, database_url=url)) for _ in range(4)]
        answers = list(pool.map(lambda client: client.put(GAME, json=MATCHUP), clients))
        assert [(each.status_code, each.json().get("revision")) for each in answers] == [(200, 1)] * 4
        clients[0].delete(GAME)
        clients[0].put(GAME, json=MATCHUP | {"home_team": "KC"})
        assert eventually(lambda: clients[1].get(GAME).json().get("matchup", {}).get("home_team") == "KC")


class Writer:
    """Posts to each replica in turn. With keys, it sends a scoreboard again until it is acknowledged."""

    def __init__(self, name, replicas, keyed):
        self.name, self.replicas, self.keyed = name, replicas, keyed
        self.acknowledged = []

    def run(self, done):
        number = 0
        with httpx.Client(timeout=PATIENCE_SECONDS) as client:
            for turn in count():
                if done.wait(0.01):
                    return
                text, status = f"{self.name} {number}", None
                body = {"description": text, "key": text if self.keyed else None}
                with suppress(httpx.TransportError):
                    status = client.post(self.replicas[turn % 2].url + BOARD, json=body).status_code
                assert status in (200, 503, None)
                self.acknowledged += [text] * (status == 200)
                number += status == 200 or not self.keyed


def test_no_acknowledged_scoreboard_is_lost_or_doubled_when_a_replica_or_the_database_dies(url, request):
    env, done = {"HASHMARK_DATABASE_URL": url}, Event()
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        replicas = [stack.enter_context(serve(env=env)) for _ in range(2)]
        survivor = replicas[0]
        httpx.put(survivor.url + GAME, json=MATCHUP).raise_for_status()
        httpx.post(survivor.url + BOARD, json=FOURTH_AND_GOAL).raise_for_status()
        writers = [Writer("keyed", replicas, True), Writer("plain", replicas, False)]

        def write_on():
            goals = [len(writer.acknowledged) + 15 for writer in writers]
            assert eventually(
                lambda: (
                    any(each.done() for each in running)
                    or all(
                        len(writer.acknowledged) > goal for writer, goal in zip(writers, goals, strict=True)
                    )
                )
            )

        running = [pool.submit(writer.run, done) for writer in writers]
        try:
            write_on()
            os.killpg(replicas[1].process.pid, signal.SIGKILL)
            write_on()
            if url.startswith("postgresql"):
                cluster = request.getfixturevalue("cluster")
                with events(survivor) as event:
                    cluster.crash()
                    assert eventually(lambda: event()[1]["stale"])
                    assert problem(httpx.get(survivor.url + GAME), 503)
                    assert httpx.get(survivor.url + DECISION, params=SITUATION).status_code == 200
                    cluster.start()
                    assert eventually(lambda: event()[1]["call"])
                write_on()
            os.killpg(survivor.process.pid, signal.SIGKILL)
            replicas[1] = stack.enter_context(serve(env=env))
            write_on()
        finally:
            done.set()
        for each in running:
            each.result()
        plays = httpx.get(f"{replicas[1].url}{GAME}/review", timeout=PATIENCE_SECONDS).json()["game"]["plays"]
    stored = [play["description"] for play in plays[:-1]]
    assert len(stored) == len(set(stored))
    for writer in writers:
        assert [text for text in stored if text in writer.acknowledged] == writer.acknowledged


@pytest.fixture(scope="module")
def keyed():
    env = {"HASHMARK_WRITE_KEY": WRITER["X-Write-Key"], "HASHMARK_API_KEY": KEY, "HASHMARK_MAX_STREAMS": "2"}
    with serve(env=env) as server:
        yield server


def test_a_stream_through_nginx_has_each_change_going_stale_heartbeats_and_the_end(needs, keyed):
    needs("nginx")
    with nginx([keyed]) as proxy, httpx.Client(base_url=proxy.url, headers=WRITER) as client:
        client.put(GAME, json=MATCHUP | {"stale_after_seconds": 2}).raise_for_status()
        with events(proxy, params={"api_key": KEY}, headers={"Last-Event-ID": "1"}) as event:
            assert event()[1]["status"] == "pregame"
            client.post(BOARD, json=FOURTH_AND_GOAL)
            assert event()[1]["call"]["recommendation"] == "go"
            assert {"stale": True, "call": None, "revision": 2}.items() <= event()[1].items()
            assert event(heartbeats=True)[0] == "heartbeat"
            client.delete(GAME)
            assert (event()[0], event()) == ("gone", None)
        for mistyped in (f"{GAME}&api_key={KEY}", f"/games/{KEY}", f"/overlay/games/x&api_key={KEY}/plan"):
            client.get(mistyped)
        client.get("/models")
        proxy.wait_for_log("/models")
        logs = proxy.log.read_text() + keyed.log.read_text()
    assert not [secret for secret in (KEY, WRITER["X-Write-Key"]) if secret in logs]


def test_streams_stop_at_their_limit_and_a_closed_one_frees_its_place(keyed):
    def status():
        with httpx.stream("GET", f"{keyed.url}/games/full/stream", headers=WRITER) as response:
            return response.status_code

    httpx.put(f"{keyed.url}/games/full", json=MATCHUP, headers=WRITER)
    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(events(keyed, "/games/full/stream", headers=WRITER))()
        assert status() == 503
    assert eventually(lambda: status() == 200)


def test_a_stalled_viewer_holds_up_nobody_and_no_stream_holds_up_a_shutdown():
    env = {"HASHMARK_SHUTDOWN_SECONDS": "600", "HASHMARK_STALL_SECONDS": "600"}
    with serve(env=env) as server, Connection(server.port) as stalled, Connection(server.port) as writer:
        httpx.put(server.url + GAME, json=MATCHUP)
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.sendall(get(f"{GAME}/stream"))
        with events(server) as event:
            event()
            for number in range(500):  # 8 MB, which is twice what the system will buffer
                text = f"{number} {'x' * 1900}"
                writer.seconds(post(BOARD, FOURTH_AND_GOAL | {"down": 3, "description": text, "key": "a"}))
                assert event()[1]["scoreboard"]["description"] == text
            server.process.terminate()
            assert event() is None
        server.process.wait(PATIENCE_SECONDS)
        assert "Traceback" not in server.log.read_text()


def test_with_no_key_nothing_writes_through_nginx_on_the_same_machine(needs):
    needs("nginx")
    with serve() as server, nginx([server]) as proxy:
        assert problem(httpx.put(proxy.url + GAME, json=MATCHUP), 403)["field"] == "write_key"
        with Connection(server.port) as connection:  # as nginx sends it with no settings
            assert connection.ask(put(GAME, MATCHUP).replace(b"HTTP/1.1", b"HTTP/1.0")).status == 403
        assert httpx.put(server.url + GAME, json=MATCHUP).status_code == 200
