"""Progress bars, on standard error."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich import progress
from rich.console import Console

T = TypeVar("T")
_CONSOLE = Console(stderr=True)


def track(steps: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    return progress.track(steps, description, total, console=_CONSOLE, disable=_CONSOLE.quiet)


@contextmanager
def hidden() -> Iterator[None]:
    """For the parts of a job that has a bar of its own."""
    _CONSOLE.quiet = True
    try:
        yield
    finally:
        _CONSOLE.quiet = False
