"""A play as JSON: the form that requests and our own files share."""

from collections.abc import Mapping
from dataclasses import replace
from math import isnan, nan
from typing import Annotated, Any

import numpy as np
from pydantic import ConfigDict, Field

from hashmark.errors import InputError
from hashmark.passing.orientation import check_orientation
from hashmark.passing.play import (
    FIELD_LENGTH,
    FIELD_WIDTH,
    MAX_FRAMES,
    MAX_PLAYERS,
    MAX_TIME,
    OFF_FIELD,
    Direction,
    Play,
    Role,
    check_size,
)
from hashmark.throws.situation import SituationBody
from hashmark.validation import Input, validate

Label = Annotated[str, Field(min_length=1, max_length=100)]
Time = Annotated[float, Field(ge=-MAX_TIME, le=MAX_TIME, description="Seconds since the snap")]

_TRACKED = ("x", "y", "s", "dir", "distance_run")


class Strict(Input):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Spot(Strict):
    x: float = Field(ge=-OFF_FIELD, le=FIELD_LENGTH + OFF_FIELD, description="Yards; 0 to 120 is in bounds")
    y: float = Field(ge=-OFF_FIELD, le=FIELD_WIDTH + OFF_FIELD, description="Yards; 0 to 53.3 is in bounds")


class PlayerBody(Spot):
    id: Label
    name: Label | None = None
    role: Role
    s: float | None = Field(None, ge=0, le=30, description="Yards a second; else from neighboring frames")
    dir: float | None = Field(None, ge=-720, le=720, description="Heading, in degrees clockwise from +y")
    distance_run: float | None = Field(None, ge=0, le=1000, description="Yards since the snap; else summed")


class FrameBody(Strict):
    time: Time
    ball: Spot | None = None
    players: list[PlayerBody] = Field(max_length=MAX_PLAYERS)


class PlayBody(Strict):
    situation: SituationBody
    play_direction: Direction
    frames: list[FrameBody] = Field(min_length=1, max_length=MAX_FRAMES)
    target: Label | None = Field(None, description="The id of the receiver who was thrown to")
    throw_time: Time | None = None
    arrival_time: Time | None = None
    complete: bool | None = Field(None, description="Whether it was caught; no forecast reads this")
    yards_after_catch: float | None = Field(None, ge=-110, le=110, description="For training only")
    game_id: Label | None = None
    play_id: Label | None = None
    week: int | None = Field(None, ge=0, le=99)
    description: str | None = Field(None, max_length=2000)

    def to_play(self) -> Play:
        roster = self._roster()
        check_size(len(self.frames), len(roster))
        columns = {player: column for column, player in enumerate(roster)}
        tracked = np.full((len(self.frames), len(roster), len(_TRACKED)), nan)
        for row, frame in zip(tracked, self.frames, strict=True):
            if frame.players:
                row[[columns[p.id] for p in frame.players]] = [
                    (p.x, p.y, p.s, p.dir, p.distance_run) for p in frame.players
                ]
        x, y, s, heading, distance_run = tracked.transpose(2, 0, 1)
        play = Play(
            self.situation.snap(),
            self.play_direction,
            np.array([frame.time for frame in self.frames]),
            tuple(roster),
            tuple(player.name for player in roster.values()),
            tuple(player.role for player in roster.values()),
            x,
            y,
            s,
            heading,
            distance_run,
            np.array([(f.ball.x, f.ball.y) if f.ball else (nan, nan) for f in self.frames]),
            game=self.situation.game(),
            **{name: getattr(self, name) for name in _OPTIONAL_PLAY_FIELDS},
        )
        check_orientation(play)
        return play

    def _roster(self) -> dict[str, PlayerBody]:
        """Each player by id, in order of appearance, from the first frame that names him."""
        roster: dict[str, PlayerBody] = {}
        for number, frame in enumerate(self.frames):
            seen = set()
            for player in frame.players:
                known = roster.setdefault(player.id, player)
                if player.id in seen or player.role != known.role:
                    fault = "is in this frame twice" if player.id in seen else f"was a {known.role} before"
                    raise InputError(f"frames[{number}].players", f"player {player.id!r} {fault}")
                if known.name is None:
                    roster[player.id] = player
                seen.add(player.id)
        return roster


_OPTIONAL_PLAY_FIELDS = [name for name, field in PlayBody.model_fields.items() if not field.is_required()]


def play_from_json(value: Any) -> Play:
    """Check parsed JSON and make a play of it. Raises `InputError`, naming the first field at fault."""
    return validate(PlayBody, value, "play").to_play()


def in_situation(play: Play, fields: Mapping[str, Any]) -> Play:
    """The play with these fields in place of its own. Its players stay where they are."""
    try:
        situation = validate(SituationBody, {**play.whole_situation, **fields})
    except InputError as error:
        raise InputError(f"situation.{error.field}", error.message) from None
    changed = replace(play, situation=situation.snap(), game=situation.game())
    check_orientation(changed)
    return changed


def play_to_json(play: Play) -> dict[str, Any]:
    """The inverse of `play_from_json`. Whatever is not known is left out."""
    roster = [
        {"id": player, **({"name": name} if name else {}), "role": role}
        for player, name, role in zip(play.ids, play.names, play.roles, strict=True)
    ]
    tracked = np.stack([getattr(play, name) for name in _TRACKED], axis=-1).tolist()
    frames = [
        {
            "time": time,
            **({} if isnan(x + y) else {"ball": {"x": x, "y": y}}),
            "players": [
                player
                | {name: value for name, value in zip(_TRACKED, values, strict=True) if not isnan(value)}
                for player, values in zip(roster, row, strict=True)
                if not isnan(values[0] + values[1])
            ],
        }
        for time, (x, y), row in zip(play.times.tolist(), play.ball.tolist(), tracked, strict=True)
    ]
    optional = {name: value for name in _OPTIONAL_PLAY_FIELDS if (value := getattr(play, name)) is not None}
    return {
        "situation": play.whole_situation,
        "play_direction": play.direction,
        "frames": frames,
        **optional,
    }
