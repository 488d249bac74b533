"""A worker's door to the stored games. It keeps a fresh copy of those in use, so a poll waits for nothing.

One thread does all of the talking to the database, so its results reach the event loop in order.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from app.games.channel import Channel, age_seconds
from app.games.errors import UnavailableError, no_such_game
from app.games.scorer import Scorer
from app.games.store import Decide, Store, Stored
from app.settings import Settings
from app.stopping import on_stop_signal
from hashmark.live.now import is_stale
from hashmark.live.review import review
from hashmark.models import Models
from hashmark.present.formats import json_bytes

T = TypeVar("T")

WATCH_SECONDS = 0.008  # between looks for other workers' writes
TRUSTED_SECONDS = 0.25  # If the last look is older, a reader waits for one of its own.
CUT_OFF_SECONDS = 2  # Without the database for this long, streams are told that their games are stale.
RETRY_SECONDS = 0.25
DEADLINE_SECONDS = 5  # for the database's thread, waiting included
IDLE_SECONDS = 60  # A game that nobody has asked for in this long is dropped from memory.


class Hub:
    def __init__(self, settings: Settings, models: Models) -> None:
        self.closing = False
        self.plays = Scorer(self, models)
        self._url = settings.database_url.get_secret_value() if settings.database_url else None
        self._models = models
        self._channels: dict[str, Channel] = {}
        self._store: Store | None = None
        self._thread = ThreadPoolExecutor(1, "hashmark-database")
        self._workshop = ThreadPoolExecutor(1, "hashmark-games")
        self._watcher: asyncio.Task[None] | None = None
        self._looked_at = -float("inf")
        self._trouble: str | None = None

    @property
    def streams(self) -> int:
        return sum(len(channel.viewers) for channel in self._channels.values())

    def _opened(self) -> Store:
        if self._store is None:
            from app.games.database import Database  # A service that has no games never loads its driver.

            self._store = Store(Database(self._url))
        return self._store

    async def _stored(self, work: Callable[[Store], T]) -> T:
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                result = await asyncio.wrap_future(self._thread.submit(lambda: work(self._opened())))
        except TimeoutError:
            raise self._logged(UnavailableError(f"it did not answer in {DEADLINE_SECONDS} seconds")) from None
        except UnavailableError as error:
            raise self._logged(error) from None
        self._trouble = None
        return result

    def _logged(self, error: UnavailableError) -> UnavailableError:
        if error.cause != self._trouble:
            self._trouble = error.cause
            logging.getLogger("uvicorn.error").error("The games' database is unavailable: %s", error.cause)
        return error

    def _known(self, game_id: str) -> Stored | None:
        return channel.stored if (channel := self._channels.get(game_id)) else None

    def _publish(self, game_id: str, stored: Stored) -> Channel:
        if channel := self._channels.get(game_id):
            channel.update(stored)
        else:
            channel = self._channels[game_id] = Channel(game_id, stored, self._models)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        return channel

    def _forget(self, game_id: str) -> None:
        if channel := self._channels.pop(game_id, None):
            channel.gone = True
            channel.wake()

    async def _look(self) -> None:
        start, known = time.monotonic(), {game_id: each.stored for game_id, each in self._channels.items()}
        for game_id, stored in (await self._stored(lambda store: store.read(known))).items():
            channel = self._channels.get(game_id)
            if stored is None or (
                channel and not channel.viewers and start - channel.asked_at > IDLE_SECONDS
            ):
                self._forget(game_id)
            elif channel:
                channel.update(stored)
        self._looked_at = start

    async def _watch(self) -> None:
        while self._channels:
            look = asyncio.create_task(self._look())
            try:
                while not (await asyncio.wait([look], timeout=RETRY_SECONDS))[0]:
                    self._doubt()
                look.result()
                await asyncio.sleep(WATCH_SECONDS)
            except Exception as error:  # Whatever went wrong, streams must not be left with an old call.
                self._logged(error if isinstance(error, UnavailableError) else UnavailableError(repr(error)))
                self._doubt()
                await asyncio.sleep(RETRY_SECONDS)
            finally:
                look.cancel()

    def _doubt(self) -> None:
        for channel in self._channels.values():
            channel.check_age(cut_off=time.monotonic() - self._looked_at > CUT_OFF_SECONDS)

    async def channel(self, game_id: str, latest: bool = False) -> Channel:
        """Another worker's write may take `WATCH_SECONDS` to show, unless the `latest` is asked for."""
        channel, now = self._channels.get(game_id), time.monotonic()
        if channel is None or latest or now - self._looked_at > TRUSTED_SECONDS:
            known = {game_id: self._known(game_id)}
            if (stored := (await self._stored(lambda store: store.read(known)))[game_id]) is None:
                self._forget(game_id)
                raise no_such_game()
            channel = self._publish(game_id, stored)
        channel.asked_at = now
        return channel

    async def write(
        self, game_id: str, decide: Decide, heard: bool = False, play: bytes | None = None
    ) -> Channel:
        """It returns once the change is committed."""
        known = self._known(game_id)
        stored = await self._stored(lambda store: store.write(game_id, known, decide, heard, play))
        channel = self._publish(game_id, stored)
        channel.asked_at = time.monotonic()
        return channel

    async def stored_play(self, game_id: str) -> tuple[Stored, bytes | None]:
        known = self._known(game_id)
        stored, play = await self._stored(lambda store: store.play(game_id, known))
        if stored is None:
            raise no_such_game()
        self._publish(game_id, stored)
        return stored, play

    async def delete(self, game_id: str) -> None:
        found = await self._stored(lambda store: store.delete(game_id))
        self._forget(game_id)
        if not found:
            raise no_such_game()

    async def listing(self) -> list[dict[str, Any]]:
        known = {game_id: channel.stored for game_id, channel in self._channels.items()}
        games = []
        for game_id, head, headline in await self._stored(lambda store: store.listing(known)):
            age = age_seconds(head.heard_at)
            stale = is_stale(age, headline["stale_after_seconds"])
            games.append({"id": game_id, **headline, "age_seconds": round(age, 1), "stale": stale})
        return games

    async def aside(self, work: Callable[[], T]) -> T:
        """For work that is too long for the event loop, and must not hold up the database's thread."""
        return await asyncio.wrap_future(self._workshop.submit(work))

    async def review(self, game_id: str) -> bytes:
        """Worked out once for each change, however many graphics ask."""
        channel = await self.channel(game_id, latest=True)
        async with channel.reviewing:
            game, version = channel.stored.game, channel.stored.head[:2]
            if channel.review is None or channel.review[0] != version:
                channel.review = (
                    version,
                    await self.aside(lambda: json_bytes(review(self._models, game_id, game))),
                )
            return channel.review[1]

    def end_streams(self) -> None:
        self.closing = True
        for channel in self._channels.values():
            channel.wake()

    def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()
        if self._store:
            self._thread.submit(self._store.close)
        self._thread.shutdown(wait=False)
        self.plays.close()
        self._workshop.shutdown(wait=False, cancel_futures=True)


@asynccontextmanager
async def open_hub(settings: Settings, models: Models) -> AsyncIterator[Hub]:
    hub = Hub(settings, models)
    try:
        with on_stop_signal(hub.end_streams):
            yield hub
    finally:
        hub.close()
