"""Opens SQLite or PostgreSQL, and brings its schema up to date. The same SQL serves both."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

import peewee
import platformdirs

from app.games.errors import UnavailableError

PATIENCE_SECONDS = 3  # for a connection, a statement, or another writer's lock

# Each step takes the schema from one version to the next. Add a step, and never edit one that is released.
MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE hashmark_games (
            id TEXT PRIMARY KEY,
            uid TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL,
            heard_at DOUBLE PRECISION NOT NULL
        )""",
        """CREATE TABLE hashmark_changes (
            uid TEXT NOT NULL,
            revision INTEGER NOT NULL,
            change TEXT NOT NULL,
            PRIMARY KEY (uid, revision)
        )""",
    ],
    # Only a game's latest play is kept, as the body that was sent, compressed by zlib.
    ["CREATE TABLE hashmark_plays (uid TEXT PRIMARY KEY, play BYTEA NOT NULL)"],
]
# Its one row has the schema's version and a count of writes. Writers lock it, and readers watch it.
_STORE = [
    """CREATE TABLE IF NOT EXISTS hashmark_store (
        id INTEGER PRIMARY KEY,
        version INTEGER NOT NULL,
        writes BIGINT NOT NULL
    )""",
    "INSERT INTO hashmark_store VALUES (1, 0, 0) ON CONFLICT DO NOTHING",
]
_SQLITE: dict[str, Any] = {
    "timeout": PATIENCE_SECONDS,
    "pragmas": {"journal_mode": "wal", "synchronous": "full"},
}
_POSTGRES = {
    "connect_timeout": PATIENCE_SECONDS,
    "keepalives_idle": 1,  # With the next two, a network that fails in silence is noticed.
    "keepalives_interval": 1,
    "tcp_user_timeout": 1000 * PATIENCE_SECONDS,
    # A replica that freezes in the middle of a write must not keep the lock.
    "options": f"-c statement_timeout={PATIENCE_SECONDS}s"
    f" -c idle_in_transaction_session_timeout={PATIENCE_SECONDS}s",
}
_ERRORS = (peewee.PeeweeException, sqlite3.Error, OSError)


def _database(url: str | None) -> peewee.Database:
    if url is None:
        folder = platformdirs.user_data_path("hashmark", appauthor=False, ensure_exists=True)
        return peewee.SqliteDatabase(str(folder / "games.db"), **_SQLITE)
    if url.startswith("sqlite"):
        return peewee.SqliteDatabase(url.removeprefix("sqlite:///"), **_SQLITE)
    from playhouse import db_url  # It loads the code for every kind of database.

    given = parse_qs(urlsplit(url).query)
    options = {name: value for name, value in _POSTGRES.items() if name not in given}
    return db_url.connect(url, unquote_password=True, unquote_user=True, **options)


class Database:
    """One connection, for one thread, which is made again whenever it is lost."""

    def __init__(self, url: str | None) -> None:
        self._url = url
        self._open: peewee.Database | None = None

    def run(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        assert self._open is not None
        cursor = self._open.execute_sql(sql.replace("?", self._open.param), values)
        return cursor.fetchall() if cursor.description else []

    def close(self) -> None:
        lost, self._open = self._open, None
        if lost is not None:
            with suppress(*_ERRORS):
                lost.close()

    @contextmanager
    def reading(self) -> Iterator[int]:
        """Gives the count of writes. A failure of the database becomes an `UnavailableError`."""
        try:
            yield self._writes()
        except _ERRORS as error:
            self.close()
            raise UnavailableError(" ".join(str(error).split())) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction beside which no other runs. It is never tried again, since it may have committed."""
        with self.reading(), self._locked():
            yield

    @contextmanager
    def _locked(self) -> Iterator[None]:
        assert self._open is not None
        with self._open.atomic():
            self.run("UPDATE hashmark_store SET writes = writes + 1")
            yield

    def _writes(self) -> int:
        """A connection may have died while idle, or another worker may be making the same new database."""
        with suppress(*_ERRORS):
            return self._count()
        self.close()
        return self._count()

    def _count(self) -> int:
        if self._open is None:
            self._connect()
        return self.run("SELECT writes FROM hashmark_store")[0][0]

    def _connect(self) -> None:
        self._open = _database(self._url)
        for sql in _STORE:
            self.run(sql)
        with self._locked():
            ((version,),) = self.run("SELECT version FROM hashmark_store")
            if version > len(MIGRATIONS):
                raise peewee.DataError(
                    f"its schema is version {version}, and this release knows up to {len(MIGRATIONS)}"
                )
            for step in MIGRATIONS[version:]:
                for sql in step:
                    self.run(sql)
            self.run("UPDATE hashmark_store SET version = ?", len(MIGRATIONS))
