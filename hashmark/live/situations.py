"""Turns a scoreboard into the engine's situation, and the engine's refusals into the scoreboard's terms.

As in play-by-play, the offense on a kickoff is the team that receives, so a file gives the same numbers.
"""

from typing import Any, Literal

from hashmark.answers.desk import Asked, Desk
from hashmark.answers.options import Options
from hashmark.decision.questions import (
    FOURTH_DOWN,
    KICKOFF,
    SERIES_PLAN,
    TWO_POINT,
    WIN_PROBABILITY,
    Question,
)
from hashmark.decision.scoreboard import TOUCHDOWN
from hashmark.errors import InputError
from hashmark.live.game import Game
from hashmark.live.schemas import MIDFIELD, Matchup
from hashmark.live.shown import Shown
from hashmark.models import Models

Status = Literal["pregame", "playing", "end_of_quarter", "halftime", "time_up", "final"]

_SHARED = [name for name in Matchup.model_fields if name in WIN_PROBABILITY.fields]
_OWN = ("kicker", "punter", "kicker_rating", "punter_rating", "kicker_range")


def status(matchup: Matchup, board: Shown | None) -> Status:
    if board is None or board.next == "final":
        return "final" if board else "pregame"
    if board.seconds or board.next == "try" or board.untimed_down:
        return "playing"
    if board.qtr == 2:
        return "halftime"
    return "time_up" if board.qtr == 4 or (board.qtr > 4 and not matchup.playoffs) else "end_of_quarter"


def question_at(board: Shown) -> Question:
    """The choice that a scoreboard is before, or else the plan for one."""
    return {"try": TWO_POINT, "kickoff": KICKOFF}.get(
        board.next, FOURTH_DOWN if board.down == 4 else SERIES_PLAN
    )


def _check_teams(matchup: Matchup, board: Shown) -> None:
    teams = f"{matchup.home_team} or {matchup.away_team}"
    if board.possession is None:
        raise InputError("possession", f"is required: {teams}")
    if not matchup.side(board.possession):
        raise InputError("possession", f"should be {teams}")
    if board.ball_on not in (None, MIDFIELD) and not matchup.side(str(board.ball_on).split()[0]):
        raise InputError("ball_on", f"should be a yard line of {teams}")
    if board.next == "try" and board.score(matchup, board.possession) < TOUCHDOWN:
        raise InputError(f"{matchup.side(board.possession)}_score", "should include the touchdown, on a try")


def _check_scores(matchup: Matchup, board: Shown) -> None:
    for name in ("home_score", "away_score"):
        if getattr(board, name) == 1:
            raise InputError(name, "cannot be 1")
    if board.next == "final" and matchup.playoffs and board.home_score == board.away_score:
        raise InputError("next", "cannot be final: a playoff game does not end in a tie")


def _series(board: Shown) -> dict[str, Any]:
    if board.next != "snap":
        return {}
    for name in ("down", "distance", "ball_on"):
        if getattr(board, name) is None:
            raise InputError(name, "is required before a snap")
    yardline, ydstogo = board.yardline_100() or 0, board.ydstogo()
    if ydstogo > yardline:
        raise InputError("distance", f"goes past the goal line from {board.ball_on}: send Goal")
    inches = board.distance == "Inches" or None
    return {"down": board.down, "ydstogo": ydstogo, "yardline_100": yardline, "inches": inches}


def _sides(matchup: Matchup, offense: str) -> tuple[str, str]:
    return ("home", "away") if offense == matchup.home_team else ("away", "home")


def shared_fields(matchup: Matchup) -> dict[str, Any]:
    """Those of a situation that hold whoever has the ball."""
    return {name: getattr(matchup, name) for name in _SHARED}


def sides_fields(matchup: Matchup, offense: str) -> dict[str, Any]:
    """Those that hold all game while this team has it."""
    (us, them), spread = _sides(matchup, offense), matchup.home_favored_by
    return {
        **{name: getattr(matchup, f"{us}_{name}") for name in _OWN},
        "posteam_favored_by": spread and (spread if us == "home" else -spread),
        "defteam_kicker": getattr(matchup, f"{them}_kicker"),
        "defteam_kicker_rating": getattr(matchup, f"{them}_kicker_rating"),
        "posteam_short_yardage": getattr(matchup, f"{us}_offense_short_yardage"),
        "defteam_short_yardage": getattr(matchup, f"{them}_defense_short_yardage"),
    }


def timeouts(matchup: Matchup, board: Shown, offense: str) -> dict[str, Any]:
    us, them = _sides(matchup, offense)
    return {
        "posteam_timeouts_remaining": getattr(board, f"{us}_timeouts"),
        "defteam_timeouts_remaining": getattr(board, f"{them}_timeouts"),
    }


def _fields(game: Game, board: Shown, offense: str) -> dict[str, Any]:
    matchup = game.matchup
    return {
        **shared_fields(matchup),
        **sides_fields(matchup, offense),
        **timeouts(matchup, board, offense),
        **_series(board),
        "qtr": board.qtr,
        "quarter_seconds_remaining": board.seconds,
        "score_differential": board.lead(matchup, offense),
        "receive_2h_ko": offense != (game.opening_receiver or matchup.away_team) if board.qtr <= 2 else None,
        "ot_possession": board.ot_possession,
        "try_yardline_100": board.try_yardline_100,
        "after_safety": board.after_safety,
        "next": "kickoff_return" if board.next == "kickoff" else board.next,
        "decider": "defteam",
    }


def _in_the_scoreboards_terms(error: InputError, matchup: Matchup, offense: str) -> InputError:
    us, them = matchup.side(offense), matchup.side(matchup.opponent(offense))
    if error.field == "score_differential":
        return InputError(
            f"{us}_score", f"{offense}'s lead {error.message}. If the game is over, next is final"
        )
    if error.field == "ot_possession":
        return InputError("next", f"{error.message}, so next is final")
    names = {
        "quarter_seconds_remaining": "clock",
        "posteam_timeouts_remaining": f"{us}_timeouts",
        "defteam_timeouts_remaining": f"{them}_timeouts",
    }
    return InputError(names.get(error.field, error.field), error.message)


def ask(desk: Desk, game: Game, board: Shown) -> Asked:
    """Raises `InputError` for a scoreboard that cannot happen. An unknown kicker is only a warning."""
    _check_scores(game.matchup, board)
    _check_teams(game.matchup, board)
    offense, taken = str(board.holder(game.matchup)), desk.question.schema.model_fields
    fields = {name: value for name, value in _fields(game, board, offense).items() if name in taken}
    if isinstance(entry := desk.entry(fields, lenient_names=True), InputError):
        raise _in_the_scoreboards_terms(entry, game.matchup, offense)
    assert isinstance(entry, Asked)
    return entry


def fault(models: Models, game: Game, board: Shown) -> InputError | None:
    """Why a scoreboard cannot happen, if it cannot."""
    try:
        now = status(game.matchup, board)
        if now in ("final", "halftime") or (now == "time_up" and not board.same_play):
            _check_scores(game.matchup, board)
        else:
            ask(Desk(WIN_PROBABILITY, models, Options()), game, board)
    except InputError as error:
        return InputError(error.field, error.message)
    return None


def guesses(game: Game, board: Shown) -> list[str]:
    """Warnings of what the scoreboards have not shown."""
    if board.qtr <= 2 and not game.opening_receiver:
        return [
            f"{game.matchup.home_team} is assumed to receive after halftime:"
            " set the matchup's opening_kickoff_received_by"
        ]
    if board.ot_guessed:
        return [f"this is assumed to be possession {board.ot_possession} of overtime: send ot_possession"]
    return []
