"""A worker's copy of one game, with its answer worked out and written once for any number of viewers."""

import asyncio
import time
from typing import Any

from app.games.plays import Scored
from app.games.store import Stored
from hashmark.live.now import is_stale, on_air, stale_after_seconds, standing
from hashmark.live.snap import Setting, setting
from hashmark.models import Models
from hashmark.present.formats import encode, json_bytes


def age_seconds(heard_at: float) -> float:
    return max(time.time() - heard_at, 0.0)


class Channel:
    def __init__(self, game_id: str, stored: Stored, models: Models) -> None:
        self.id = game_id
        self.stored = stored
        self.stale = False
        self.replaying = False
        self.gone = False
        self.asked_at = time.monotonic()
        self.viewers: set[asyncio.Event] = set()  # Each is set when there is something new to send.
        self.reviewing = asyncio.Lock()
        self.review: tuple[object, bytes] | None = None  # of which version of the game, and the answer
        self.scoring = asyncio.Lock()
        self.scored: Scored | None = None
        self._wanted: tuple[str, Setting | None] | None = None
        self._models = models
        self._stale_after = stale_after_seconds(stored.game)
        self._standing: dict[str, Any] | None = None
        self._answer: tuple[dict[str, Any], bytes] | None = None
        self._flat: dict[str, tuple[int, bytes]] = {}
        self.check_age()

    def wake(self) -> None:
        self._answer = None
        self._flat.clear()
        for viewer in self.viewers:
            viewer.set()

    def update(self, stored: Stored) -> None:
        changed, self.stored = stored.head[:2] != self.stored.head[:2], stored
        if changed:
            self._standing, self._stale_after = None, stale_after_seconds(stored.game)
            self._wanted = None
            self.wake()
        self.check_age()

    def check_age(self, cut_off: bool = False) -> None:
        """A worker that is `cut_off` from the database cannot know that its call is the latest."""
        age = float("inf") if cut_off else age_seconds(self.stored.head.heard_at)
        now = is_stale(age, self._stale_after), not cut_off and self.stored.game.replaying(time.time())
        if now != (self.stale, self.replaying):
            self.stale, self.replaying = now
            self.wake()

    @property
    def wanted(self) -> tuple[str, Setting | None]:
        """What the play must have been scored for."""
        self._wanted = self._wanted or (self.stored.head.uid, setting(self.stored.game))
        return self._wanted

    def _current(self) -> tuple[dict[str, Any], bytes]:
        if self._answer is None:
            self._standing = self._standing or standing(self._models, self.stored.game)
            answer = on_air(self.id, self._standing, self.stale, self.replaying)
            self._answer = answer["text"], json_bytes(answer)[1:]
        return self._answer

    def json(self) -> bytes:
        return b'{"age_seconds":%.1f,%b' % (age_seconds(self.stored.head.heard_at), self._current()[1])

    def flat(self, format: str) -> bytes:
        """The flat row, with the game's age in whole seconds."""
        age = int(age_seconds(self.stored.head.heard_at))
        if format not in self._flat or self._flat[format][0] != age:
            self._flat[format] = age, b"".join(encode([[{"age_seconds": age} | self._current()[0]]], format))
        return self._flat[format][1]
