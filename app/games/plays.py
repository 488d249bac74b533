"""A posted play as it is stored and scored, and a worker's copy of its answer."""

import time
import zlib

from app.limits import MAX_POSTED_PLAY_OBJECTS
from hashmark.answers.desk import Answer
from hashmark.answers.passing import inside_play
from hashmark.errors import InputError, TooLargeError
from hashmark.live.play import no_play, play_on_air, replayed
from hashmark.live.schemas import PostedPlay
from hashmark.live.snap import Setting
from hashmark.models import Models
from hashmark.passing.play import Play
from hashmark.present.formats import encode, json_bytes
from hashmark.throws.contract import FrameBody, PlayBody
from hashmark.validation import validate_json

COMPRESSION = 1  # zlib's fastest, which leaves a fifth for the database to write


class _Frame(FrameBody):
    def model_post_init(self, context: object) -> None:
        time.sleep(0)  # Pydantic would hold the GIL for a whole play, and with it every scoreboard.


class _Play(PlayBody):
    frames: list[_Frame] = PlayBody.model_fields["frames"]  # type: ignore[assignment]


class _Posted(PostedPlay):
    play: _Play


def read_play(body: bytes) -> tuple[Play, str | None]:
    """The play, and the team that is said to have the ball."""
    if body.count(b"{") + body.count(b"[") > MAX_POSTED_PLAY_OBJECTS:
        advice = "send only the frames from the snap to the throw, or fewer a second"
        raise TooLargeError(
            "play.frames", f"has over {MAX_POSTED_PLAY_OBJECTS:,} objects and arrays: {advice}"
        )
    posted = validate_json(_Posted, body)
    with inside_play():
        return posted.play.to_play(), posted.possession


def answer_of(models: Models, play: Play, setting: Setting) -> Answer:
    with inside_play():
        return replayed(models, play, setting)


def packed(body: bytes) -> bytes:
    return zlib.compress(body, COMPRESSION)


def answer_of_stored(models: Models, stored: bytes, setting: Setting) -> Answer:
    try:
        return answer_of(models, read_play(zlib.decompress(stored))[0], setting)
    except InputError as error:  # Another release or other models took it.
        return no_play(models, f"The posted play cannot be scored: {error}")


class Scored:
    """The answer for one setting of a game's play, written once for any number of pollers."""

    def __init__(self, game_id: str, uid: str, setting: Setting | None, answer: Answer) -> None:
        self.of = uid, setting
        self._id, self._answer = game_id, answer
        self._written: dict[tuple[str, bool], bytes] = {}

    def written(self, format: str, taken: bool) -> bytes:
        if (format, taken) not in self._written:
            answer = play_on_air(self._id, self._answer, taken)
            content = json_bytes(answer) if format == "json" else b"".join(encode([answer["text"]], format))
            self._written[format, taken] = content
        return self._written[format, taken]
