"""Scores games' plays on a thread of its own, so that no scoreboard waits its turn behind one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from app.games.channel import Channel
from app.games.errors import RETRY_AFTER_SECONDS, existing
from app.games.plays import Scored, answer_of, answer_of_stored, packed, read_play
from app.limits import MAX_WAITING_PLAYS
from app.refusals import Refusal
from hashmark.live import changes
from hashmark.live.game import Change, Game
from hashmark.live.play import no_play
from hashmark.live.snap import setting
from hashmark.models import Models

if TYPE_CHECKING:
    from app.games.hub import Hub

T = TypeVar("T")


class Scorer:
    def __init__(self, hub: "Hub", models: Models) -> None:
        self._hub, self._models = hub, models
        self._thread = ThreadPoolExecutor(1, "hashmark-plays")
        self._waiting = 0

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _aside(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))

    async def post(self, game_id: str, body: bytes, take: bool) -> Channel:
        """A play is scored before it is stored, so one that is refused leaves the last standing."""
        if self._waiting >= MAX_WAITING_PLAYS:
            message = f"{MAX_WAITING_PLAYS} plays are waiting: try again in {RETRY_AFTER_SECONDS} seconds"
            raise Refusal(503, None, message, {"Retry-After": str(RETRY_AFTER_SECONDS)})
        self._waiting += 1
        try:
            return await self._post(game_id, body, take)
        finally:
            self._waiting -= 1

    async def _post(self, game_id: str, body: bytes, take: bool) -> Channel:
        head, game = (await self._hub.channel(game_id, latest=True)).stored
        (play, possession), stored = await self._aside(lambda: (read_play(body), packed(body)))

        def decide(game: Game | None) -> Change:
            return changes.showing(existing(game), play.situation, possession, take)

        expected = setting(Game.of([decide(game)], game))
        assert expected is not None
        answer = await self._aside(lambda: answer_of(self._models, play, expected))
        channel = await self._hub.write(game_id, decide, play=stored)
        if channel.wanted == (head.uid, expected):  # Otherwise the game has changed meanwhile.
            channel.scored = Scored(game_id, head.uid, expected, answer)
        return channel

    async def answer(self, channel: Channel, format: str) -> bytes:
        """Worked out once for each play, and again only if the game comes to tell more of its snap."""
        async with channel.scoring:
            if channel.scored is None or channel.scored.of != channel.wanted:
                channel.scored = await self._scored(channel.id)
            return channel.scored.written(format, channel.replaying)

    async def _scored(self, game_id: str) -> Scored:
        (head, game), stored = await self._hub.stored_play(game_id)
        if (now := setting(game)) and stored:
            answer = await self._aside(lambda: answer_of_stored(self._models, stored, now))
        else:
            answer = no_play(self._models)
        return Scored(game_id, head.uid, now, answer)
