"""A game as it stands: each team's chance, and the plan or the call at hand."""

from typing import Any

import numpy as np

from hashmark.answers.desk import Answer, Desk
from hashmark.answers.options import Options
from hashmark.answers.summaries import DECIMALS, summaries
from hashmark.decision.questions import FOURTH_DOWN, KICKOFF, SERIES_PLAN, TWO_POINT, WIN_PROBABILITY
from hashmark.live.game import Game
from hashmark.live.schemas import Scoreboard
from hashmark.live.shown import Shown, filled_in
from hashmark.live.situations import Status, ask, fault, guesses, question_at, status
from hashmark.live.teams import team
from hashmark.models import Models
from hashmark.present.live import live_row

HALFTIME_SECONDS = 1800  # the Super Bowl's, which is the longest

_QUESTION_NAMES = {FOURTH_DOWN: "fourth_down", TWO_POINT: "two_point", KICKOFF: "kickoff"}


def stale_after_seconds(game: Game) -> float | None:
    """Nothing is expected of a feed before a game, after it, or for most of halftime."""
    now, usual = status(game.matchup, game.board), game.matchup.stale_after_seconds
    if now in ("pregame", "final"):
        return None
    return max(usual, HALFTIME_SECONDS) if now == "halftime" else usual


def is_stale(age_seconds: float, stale_after: float | None) -> bool:
    return stale_after is not None and age_seconds > stale_after


def _scoreboard(board: Shown | None) -> dict[str, Any] | None:
    return {name: getattr(board, name) for name in Scoreboard.model_fields} if board else None


def headline(game: Game) -> Answer:
    """What a list of games says of one."""
    return {
        "home_team": game.matchup.home_team,
        "away_team": game.matchup.away_team,
        "revision": game.revision,
        "status": status(game.matchup, game.board),
        "stale_after_seconds": stale_after_seconds(game),
        "scoreboard": _scoreboard(game.board),
    }


def _coming(game: Game, board: Shown | None, now: Status) -> list[Shown]:
    """The scoreboards, equally likely, at which play goes on. There are none once the game is decided."""
    matchup = game.matchup
    either = [matchup.home_team, matchup.away_team]

    def kickoffs(qtr: int, kickers: list[str]) -> list[Shown]:
        sent = ({"qtr": qtr, "next": "kickoff", "possession": kicker} for kicker in kickers)
        return [filled_in(matchup, board or Shown(), fields, None) for fields in sent]

    receiver = game.opening_receiver
    if board is None:
        return kickoffs(1, [matchup.opponent(receiver)] if receiver else either)
    if now == "halftime":
        return kickoffs(3, [receiver or matchup.away_team])
    if now == "time_up" and not board.same_play:  # If only the clock has moved, the ball may be in the air.
        return kickoffs(5, either) if board.qtr == 4 and board.home_score == board.away_score else []
    return [] if now == "final" else [board]


def _chances(desk: Desk, game: Game, board: Shown | None, now: Status) -> tuple[list[Answer], list[str]]:
    """The home team's Summary and the visitors', and any warnings."""
    engine, coming = desk.models.decision, _coming(game, board, now)
    asked = [ask(desk, game, each) for each in coming]
    if board and not asked:
        home = np.full(engine.refits + 1, (1 + np.sign(board.home_score - board.away_score)) / 2)
    else:
        draws = engine.win_probability([each.situation for each in asked])
        at_home = np.array([[each.holder(game.matchup) == game.matchup.home_team] for each in coming])
        home = np.where(at_home, draws, 1 - draws).mean(axis=0)
    (ours,) = summaries(home[:1], home[None, 1:], desk.options)
    mirror = {"estimate": "estimate", "median": "median", "lower": "upper", "upper": "lower"}
    theirs = ours | {
        name: round(1 - ours[of], DECIMALS) for name, of in mirror.items() if ours[of] is not None
    }
    return [ours, theirs], [warning for each in asked for warning in each.warnings]


def _advice(models: Models, game: Game, board: Shown) -> Answer:
    desk = Desk(question_at(board), models, Options())
    (answer,) = desk.answers([ask(desk, game, board)])
    if desk.question is SERIES_PLAN:
        return {"plan": answer}
    return {"call": {"question": _QUESTION_NAMES[desk.question], "team": board.possession, **answer}}


def _replay(game: Game) -> Answer | None:
    if game.play is None:
        return None
    taken_at = game.take.start if game.take else None
    return {"revision": game.play.revision, "situation": game.play.situation._asdict(), "taken_at": taken_at}


def standing(models: Models, game: Game) -> Answer:
    """All of a game's answer that does not turn on the time.

    If a feed or a correction has left a last scoreboard that cannot happen, the last good one is shown, and
    its call is not.
    """
    matchup, board = game.matchup, None
    warnings: list[str] = []
    for step in reversed(game.steps):
        if not (error := fault(models, game, step.board)):
            board = step.board
            break
        warnings = warnings or [f"the latest scoreboard is passed over, for {error}"]
    now = status(matchup, board)
    advice = (
        _advice(models, game, board)
        if board and now in ("playing", "end_of_quarter") and not warnings
        else {}
    )
    (home, away), doubts = _chances(Desk(WIN_PROBABILITY, models, Options()), game, board, now)
    warnings += doubts + (guesses(game, board) if board and now != "final" else [])
    return {
        "revision": game.revision,
        "status": now,
        "stale_after_seconds": stale_after_seconds(game),
        "matchup": matchup.model_dump(mode="json", exclude_none=True),
        "teams": {"home": team(matchup.home_team)._asdict(), "away": team(matchup.away_team)._asdict()},
        "scoreboard": _scoreboard(board),
        "home_win_probability": home,
        "away_win_probability": away,
        "plan": advice.get("plan"),
        "call": advice.get("call"),
        "graphics": dict(game.graphics),
        "replay": _replay(game),
        "can_undo": bool(game.earlier),
        "warnings": list(dict.fromkeys(warnings)),
        "model_version": models.version,
    }


def on_air(game_id: str, stands: Answer, stale: bool, replaying: bool = False) -> Answer:
    """A game's answer, but for its age."""
    answer = {"id": game_id, "stale": stale, **stands} | ({"plan": None, "call": None} if stale else {})
    answer["graphics"] = stands["graphics"] | {"replay": replaying}
    return answer | {"text": live_row(answer)}
