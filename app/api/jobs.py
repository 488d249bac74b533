"""The bounded queue that runs long jobs, one at a time, off the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from app.api.errors import Refusal

T = TypeVar("T")

RETRY_AFTER_SECONDS = 2


class Jobs:
    def __init__(self, size: int) -> None:
        self._free = size
        self._executor = ThreadPoolExecutor(1, "job")

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue. Taken before the body is read, it bounds the memory of uploads too."""
        if not self._free:
            message = f"the queue of long jobs is full: try again in {RETRY_AFTER_SECONDS} seconds"
            raise Refusal(503, None, message, {"Retry-After": str(RETRY_AFTER_SECONDS)})
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._executor, job)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)
