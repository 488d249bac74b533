"""Plays in our own JSON: one play, a request body, an array of either, or one of them on each line."""

import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from hashmark.errors import InputError, TooLargeError
from hashmark.files.tracking.context import CAUGHT
from hashmark.files.tracking.description import final_ending
from hashmark.files.tracking.files import File
from hashmark.limits import MAX_JSON_BYTES
from hashmark.passing.play import Heading, Play
from hashmark.throws.contract import play_from_json
from hashmark.throws.situation import SituationBody
from hashmark.validation import UTF8_BOM, validate


class JsonEntry:
    """One play of a JSON file. A line is parsed only when wanted."""

    def __init__(self, where: str, content: Any) -> None:
        self.where, self._content = where, content

    @cached_property
    def _body(self) -> Any:
        value = _parse(self._content, "line") if isinstance(self._content, bytes) else self._content
        return value.get("play", value) if isinstance(value, dict) else value

    def heading(self) -> Heading:
        """As much of it as is sound. What is wrong with the rest is told when the play is made."""
        body, situation = {}, None
        with suppress(InputError):
            body = self._body if isinstance(self._body, dict) else {}
            situation = validate(SituationBody, body.get("situation")).snap()
        texts = (body.get(field) for field in ("description", "game_id", "play_id"))
        return Heading(situation, *(None if text is None else str(text) for text in texts))

    def play(self) -> Play:
        play = play_from_json(self._body)
        ending = final_ending(play.description or "", None)
        if play.complete is not None and CAUGHT.get(ending) != play.complete:
            ending = final_ending(play.description or "", "complete" if play.complete else "incomplete")
        return replace(play, ending=ending, complete=None if play.complete is None else CAUGHT.get(ending))


def json_entries(file: File) -> Iterator[JsonEntry]:
    source = file.source
    if file.limits and isinstance(source, bytes) and len(source) > MAX_JSON_BYTES:
        raise TooLargeError(file.name, f"is JSON of more than {MAX_JSON_BYTES:,} bytes; split it")
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as stream:
        if file.name.lower().endswith(".jsonl"):
            lines = enumerate(stream, 1)
            yield from (JsonEntry(f"{file.name}, line {n}", line) for n, line in lines if line.strip())
            return
        content = _parse(stream.read(), file.name)
    if isinstance(content, list):
        yield from (JsonEntry(f"{file.name}, play {number}", play) for number, play in enumerate(content, 1))
    else:
        yield JsonEntry(file.name, content)


def _parse(content: bytes, name: str) -> Any:
    try:
        return orjson.loads(content.removeprefix(UTF8_BOM))
    except orjson.JSONDecodeError as error:
        raise InputError(name, f"is not valid JSON: {error}") from None
