"""A game's posted play as it is replayed: its paths up to the throw, and each receiver's numbers there."""

from dataclasses import replace
from typing import Any

import numpy as np

from hashmark.answers.desk import Answer
from hashmark.answers.options import Options
from hashmark.answers.passing import ehcp_json, ehcp_rows
from hashmark.errors import InputError
from hashmark.live.snap import Setting
from hashmark.live.teams import team
from hashmark.models import Models
from hashmark.passing.motion import motion_of, on_field
from hashmark.passing.play import SAME_TIME, Play
from hashmark.present.replay import BLANK_ROW, replay_rows
from hashmark.throws.situation import SituationBody

REPLAYED_SECONDS = 8  # before the throw, at most. 98% of throws come within 6 s of the snap.
DECIMALS = 2  # of a path's seconds and yards

_SPECIALISTS = ("kicker", "punter", "defteam_kicker")
_NO_TEAM = (
    "No one team's scoreboard fits this snap, so nothing that belongs to a team is taken from the game:"
    " send possession."
)
_NO_SCOREBOARD = "No scoreboard fits this snap, so the timeouts are not taken from the game."


def _frozen(play: Play) -> Play:
    """With a `throw_time` that its frames show."""
    first, last = float(play.times[0]), float(play.times[-1])
    if play.throw_time is None:
        return replace(play, throw_time=last)
    if not max(first, 0) - SAME_TIME <= play.throw_time <= last + SAME_TIME:
        raise InputError(
            "throw_time", f"should be after the snap and within the frames, {first:g} to {last:g}"
        )
    return play


def _left_out(models: Models, play: Play, setting: Setting) -> dict[str, Any]:
    """The game's fields that the play lacks. A kicker whom it names does not take another's rating."""
    named = tuple(role for role in _SPECIALISTS if role in play.game)
    told = {name: v for name, v in setting.fields if name not in play.game and not name.startswith(named)}
    return models.decision.referee.as_request(dict.fromkeys(SituationBody.model_fields) | told)


def _paths(play: Play, end: float) -> Answer:
    motion = motion_of(play)
    shown = (motion.times > max(0, end - REPLAYED_SECONDS) - SAME_TIME) & (motion.times < end - SAME_TIME)
    motion = motion.at(np.append(motion.times[shown], end))

    def path(points: np.ndarray) -> list[list[float]]:
        spots = on_field(play, points)
        steps = np.column_stack([motion.times, spots.real, spots.imag])[~np.isnan(spots)]
        return steps.round(DECIMALS).tolist()

    players = zip(play.ids, play.roles, map(path, motion.position.T), strict=True)
    return {
        "players": [{"id": id, "role": role, "path": steps} for id, role, steps in players if steps],
        "ball": path(motion.ball),
    }


def replayed(models: Models, sent: Play, setting: Setting) -> Answer:
    """All of the answer that does not turn on the time. Raises `InputError` if the play cannot be scored."""
    warnings = [] if setting.score else [_NO_SCOREBOARD if setting.offense else _NO_TEAM]
    play, told = _frozen(sent), _left_out(models, sent, setting)
    try:
        throws = models.throws.at_throw(replace(play, game={**told, **play.game}))
    except InputError as error:
        throws, told = models.throws.at_throw(play), {}
        warnings = [f"The game's fields do not fit this play, so none is taken from it: {error}"]
    throw = ehcp_json(play, throws, Options(), models.version)
    posted = {
        "revision": setting.revision,
        "offense": setting.offense and team(setting.offense)._asdict(),
        "defense": setting.defense and team(setting.defense)._asdict(),
        "score": dict(setting.score) or None,
        **{name: getattr(sent, name) for name in ("description", "target", "throw_time", "complete")},
        "play_direction": play.direction,
        **_paths(play, play.throw_time or 0),
        "throw": throw,
        "from_game": list(told),
    }
    answer = {"play": posted, "warnings": warnings + throw["warnings"], "model_version": models.version}
    receivers = ehcp_rows(play, throws, Options(), models.version, mark_target=True)
    return answer | {"text": replay_rows(answer, receivers)}


def no_play(models: Models, warning: str = "No play is posted to this game.") -> Answer:
    """It has one blank row, so that a poller keeps its keys and lets go of the last play's text."""
    row = BLANK_ROW | {"warnings": warning, "model_version": models.version}
    return {"play": None, "warnings": [warning], "model_version": models.version, "text": [row]}


def play_on_air(game_id: str, answer: Answer, taken: bool) -> Answer:
    now = {"id": game_id, "on_air": taken and answer["play"] is not None}
    rows = [{"game_id": game_id, "replay_on_air": now["on_air"]} | row for row in answer["text"]]
    return now | answer | {"text": rows}
