"""Games as stored: each is the list of its changes, so a worker catches up by reading those that it lacks."""

import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import uuid4

import orjson

from hashmark.errors import TooLargeError
from hashmark.limits import MAX_CHANGES, MAX_GAMES
from hashmark.live.game import Change, Game
from hashmark.live.now import headline

if TYPE_CHECKING:
    from app.games.database import Database

Decide = Callable[[Game | None], Change | None]


class Head(NamedTuple):
    uid: str  # tells a game from an earlier one with the same id
    revision: int
    heard_at: float  # when its last scoreboard came, in seconds since 1970


class Stored(NamedTuple):
    head: Head
    game: Game


class Store:
    """Its methods block, and must share one thread. `known` is the caller's last copy of a game."""

    def __init__(self, database: "Database") -> None:
        self._db = database
        self._writes: int | None = None
        self._heads: dict[str, Head] = {}
        self._headlines: dict[tuple[str, int], dict[str, Any]] = {}

    def close(self) -> None:
        self._db.close()

    def _all_heads(self, writes: int) -> dict[str, Head]:
        if writes != self._writes:
            rows = self._db.run("SELECT id, uid, revision, heard_at FROM hashmark_games")
            self._heads, self._writes = {row[0]: Head(*row[1:]) for row in rows}, writes
        return self._heads

    def _caught_up(self, head: Head | None, known: Stored | None) -> Stored | None:
        if head is None:
            return None
        if known and (known.head.uid != head.uid or known.head.revision > head.revision):
            known = None
        if known and known.head.revision == head.revision:
            return known if known.head == head else Stored(head, known.game)
        rows = self._db.run(
            "SELECT change FROM hashmark_changes WHERE uid = ? AND revision > ? AND revision <= ?"
            " ORDER BY revision",
            head.uid,
            known.head.revision if known else 0,
            head.revision,
        )
        if not rows:  # It has just been deleted.
            return None
        return Stored(head, Game.of([orjson.loads(text) for (text,) in rows], known.game if known else None))

    def read(self, known: Mapping[str, Stored | None]) -> dict[str, Stored | None]:
        """These games as they are now. While nothing is written, that takes one small query."""
        with self._db.reading() as writes:
            heads = self._all_heads(writes)
            return {game_id: self._caught_up(heads.get(game_id), copy) for game_id, copy in known.items()}

    def listing(self, known: Mapping[str, Stored | None]) -> list[tuple[str, Head, dict[str, Any]]]:
        """Every game's headline, the last heard from first."""
        with self._db.reading() as writes:
            heads, headlines = self._all_heads(writes), {}
            for game_id, head in heads.items():
                if head[:2] in self._headlines:
                    headlines[head[:2]] = self._headlines[head[:2]]
                elif stored := self._caught_up(head, known.get(game_id)):
                    headlines[head[:2]] = headline(stored.game)
        self._headlines = headlines
        found = [
            (game_id, head, headlines[head[:2]]) for game_id, head in heads.items() if head[:2] in headlines
        ]
        return sorted(found, key=lambda entry: -entry[1].heard_at)

    def _head(self, game_id: str) -> Head | None:
        rows = self._db.run("SELECT uid, revision, heard_at FROM hashmark_games WHERE id = ?", game_id)
        return Head(*rows[0]) if rows else None

    def _new_head(self, game_id: str) -> Head:
        if self._db.run("SELECT count(*) FROM hashmark_games")[0][0] >= MAX_GAMES:
            raise TooLargeError(
                "id", f"would pass the limit of {MAX_GAMES:,} stored games: delete an old one"
            )
        head = Head(uuid4().hex, 0, time.time())
        self._db.run("INSERT INTO hashmark_games VALUES (?, ?, ?, ?)", game_id, *head)
        return head

    def play(self, game_id: str, known: Stored | None) -> tuple[Stored | None, bytes | None]:
        """A game and its play's tracking. One statement reads both, so they are of the same moment."""
        with self._db.reading():
            rows = self._db.run(
                "SELECT uid, revision, heard_at, play FROM hashmark_games"
                " LEFT JOIN hashmark_plays USING (uid) WHERE id = ?",
                game_id,
            )
            return (self._caught_up(Head(*rows[0][:3]), known), rows[0][3]) if rows else (None, None)

    def _keep_play(self, uid: str, play: bytes | None) -> None:
        self._db.run("DELETE FROM hashmark_plays WHERE uid = ?", uid)
        if play:
            self._db.run("INSERT INTO hashmark_plays VALUES (?, ?)", uid, play)

    def write(
        self, game_id: str, known: Stored | None, decide: Decide, heard: bool, play: bytes | None
    ) -> Stored:
        """Store what `decide` makes of the game as it is now. Being `heard` from resets its age.

        A change of the game's play brings that `play`'s tracking.
        """
        with self._db.writing():
            stored = self._caught_up(self._head(game_id), known)
            game = stored.game if stored else None
            change = decide(game)
            head = stored.head if stored else self._new_head(game_id)
            if change:
                if head.revision >= MAX_CHANGES:
                    raise TooLargeError("id", f"has reached the limit of {MAX_CHANGES:,} changes to one game")
                game, text = Game.of([change], game), orjson.dumps(change).decode()
                self._db.run("INSERT INTO hashmark_changes VALUES (?, ?, ?)", head.uid, game.revision, text)
                if "play" in change:
                    self._keep_play(head.uid, play)
            assert game is not None
            head = Head(head.uid, game.revision, time.time() if heard else head.heard_at)
            self._db.run(
                "UPDATE hashmark_games SET revision = ?, heard_at = ? WHERE id = ?", *head[1:], game_id
            )
        return Stored(head, game)

    def delete(self, game_id: str) -> bool:
        """Whether there was such a game."""
        with self._db.writing():
            if head := self._head(game_id):
                self._keep_play(head.uid, None)
                self._db.run("DELETE FROM hashmark_changes WHERE uid = ?", head.uid)
                self._db.run("DELETE FROM hashmark_games WHERE uid = ?", head.uid)
        return head is not None
