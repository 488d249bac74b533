"""Uploaded tracking files, as plays that the passing routes take."""

import io
from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field
from python_multipart import FormParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header

from app.limits import MAX_TRACKING_BYTES, MAX_TRACKING_FILES, MAX_TRACKING_ROWS, MAX_UPLOAD_BYTES
from app.query import Query
from app.routing import Call, route
from hashmark.errors import InputError, TooLargeError
from hashmark.files.tables import Limits
from hashmark.files.tracking import File, PlayReader
from hashmark.present.tracked import ending_text, is_found, label
from hashmark.throws.contract import PlayBody, play_to_json

MULTIPART = "multipart/form-data"
MAX_PLAYS_RETURNED = 100
MAX_POSITIONS_RETURNED = 100_000  # players times frames: 100 plays of 22 players for 4.5 s

router = APIRouter(tags=["Passing"])


class Page(Query):
    offset: int = Field(0, ge=0, le=1_000_000, description="How many of the files' plays to pass over.")
    limit: int = Field(25, ge=1, le=MAX_PLAYS_RETURNED, description="How many to read after those.")
    search: str = Field(
        "",
        max_length=200,
        description="Only plays with every one of these words in their label or ids, in any letter case.",
    )


class LabeledPlay(BaseModel):
    label: str
    result: str | None = Field(description='How it ended, after any review: "Incomplete", for one.')
    play: PlayBody


class SkippedPlay(BaseModel):
    play: str
    reason: str


class TrackedPlays(BaseModel):
    plays: list[LabeledPlay]
    total: int = Field(description="The plays in the files that `search` finds, readable or not.")
    next_offset: int | None = Field(description="The `offset` of the next page, or null after the last.")
    skipped: list[SkippedPlay]
    warnings: list[str]
    model_version: str


@route(router, "POST", "/tracking/plays", query=Page, response=TrackedPlays, uploads=[MULTIPART], run="job")
def tracking_plays(call: Call[Page]) -> dict[str, Any]:
    """Turn Big Data Bowl files into plays.

    Send a tracking file with its edition's plays, games and players files:
    `curl -F files=@week1.csv -F files=@plays.csv -F files=@games.csv -F files=@players.csv`.
    Each `play` in the answer can be sent to `/ehcp`.
    """
    wanted = partial(is_found, call.query.search) if call.query.search else None
    reader = PlayReader(_uploads(call.content_type, call.body), wanted=wanted)
    start, stop = call.query.offset, call.query.offset + call.query.limit
    plays = list(reader.plays(start, stop))
    if sum(play.x.size for play in plays) > MAX_POSITIONS_RETURNED:
        raise TooLargeError("limit", f"these plays hold over {MAX_POSITIONS_RETURNED:,} positions; lower it")
    more = f"These are plays {start + 1} to {stop} of {reader.total}; offset={stop} gives the next."
    return {
        "plays": [
            {"label": label(play.heading), "result": ending_text(play), "play": play_to_json(play)}
            for play in plays
        ],
        "total": reader.total,
        "next_offset": stop if stop < reader.total else None,
        "skipped": [skipped._asdict() for skipped in reader.skipped],
        "warnings": [more] if stop < reader.total else [],
        "model_version": call.models.version,
    }


def _uploads(content_type: str, body: bytes) -> list[File]:
    media, options = parse_options_header(content_type)
    if media.decode("latin-1").lower() != MULTIPART:
        raise InputError("Content-Type", f"must be {MULTIPART}: with curl, use -F files=@week1.csv")
    files: list[File] = []
    limits = Limits(MAX_TRACKING_BYTES, MAX_TRACKING_ROWS)

    def keep(part: Any) -> None:
        if len(files) == MAX_TRACKING_FILES:
            raise TooLargeError("files", f"may be {MAX_TRACKING_FILES} at most")
        name = part.file_name.decode(errors="replace")[:200] or "file"
        files.append(File(name, part.file_object.getvalue(), limits=limits))

    def refuse(field: Any) -> None:
        raise InputError(
            "files", "must all be files: with curl, put @ before the name, as in files=@week1.csv"
        )

    # Files stay in memory, since the service may have no disk to write to.
    config: Any = {"MAX_MEMORY_FILE_SIZE": MAX_UPLOAD_BYTES}
    try:
        parser = FormParser(MULTIPART, refuse, keep, boundary=options.get(b"boundary"), config=config)
        stream = io.BytesIO(body)
        while piece := stream.read(io.DEFAULT_BUFFER_SIZE * 128):
            parser.write(piece)
        parser.finalize()
    except FormParserError as error:
        raise InputError("body", f"is not a valid form: {error}") from None
    return files
