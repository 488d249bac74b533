"""What a game tells of a tracked play's snap. A play names no team, so its scoreboard has to be found."""

from typing import Any, NamedTuple

from hashmark.decision.state import QUARTER_SECONDS
from hashmark.live.game import Game
from hashmark.live.schemas import Matchup
from hashmark.live.shown import Shown, half
from hashmark.live.situations import shared_fields, sides_fields, timeouts
from hashmark.passing.play import PlaySituation

EARLY_SECONDS = 60  # A scoreboard may have the last whistle's clock: the play clock's 40, and a late entry.
LATE_SECONDS = 15  # ESPN's clock on a scoring play is that of its end.
ROUNDING_SECONDS = 1
ROUNDING_YARDS = 1  # Two people may read a spot between yard lines either way.


class Setting(NamedTuple):
    """All of a game that its play's answer turns on."""

    revision: int  # of the game, when the play was posted
    offense: str | None = None
    defense: str | None = None
    score: tuple[tuple[str, int], ...] = ()  # the visitors' and then the home team's, at the snap
    fields: tuple[tuple[str, Any], ...] = ()  # of the situation


def _seconds_early(board: Shown, snap: PlaySituation) -> float:
    return (snap.qtr - board.qtr) * QUARTER_SECONDS + board.seconds - snap.quarter_seconds_remaining


def _yards_off(board: Shown, snap: PlaySituation) -> int:
    return max(abs((board.yardline_100() or 0) - snap.yardline_100), abs(board.ydstogo() - snap.ydstogo))


def _fits(matchup: Matchup, board: Shown, snap: PlaySituation) -> bool:
    return (
        board.down == snap.down
        and half(board.qtr) == half(snap.qtr)
        and board.possession in (matchup.home_team, matchup.away_team)
        and board.lead(matchup, str(board.possession)) == snap.score_differential
        and board.ball_on is not None
        and _yards_off(board, snap) <= ROUNDING_YARDS
        and -LATE_SECONDS <= _seconds_early(board, snap) <= EARLY_SECONDS
    )


def scoreboard_of(game: Game, snap: PlaySituation, offense: str | None) -> Shown | None:
    """The one that stood at the snap. There is none if either team's would fit."""
    boards = [step.board for step in game.steps if _fits(game.matchup, step.board, snap)]
    boards = [board for board in boards if offense in (None, board.possession)]
    if len({board.possession for board in boards}) != 1:
        return None
    boards = [board for board in boards if not _yards_off(board, snap)] or boards
    # A timeout that is entered after the play, and before the next down is, has a later clock.
    before = [board for board in boards if _seconds_early(board, snap) > -ROUNDING_SECONDS]
    return before[-1] if before else boards[0]


def _moments_fields(matchup: Matchup, board: Shown, snap: PlaySituation) -> dict[str, Any]:
    return timeouts(matchup, board, str(board.possession)) | {
        "ot_possession": None if board.ot_guessed else board.ot_possession,
        "inches": (board.distance == "Inches" and snap.ydstogo == 1) or None,
    }


def setting(game: Game) -> Setting | None:
    """None if the game has no play. What the game itself has only guessed is left out."""
    if game.play is None:
        return None
    matchup, (revision, snap, named) = game.matchup, game.play
    offense = matchup.spelled(named) if named and matchup.side(named) else None
    fields = shared_fields(matchup)
    score: tuple[tuple[str, int], ...] = ()
    if board := scoreboard_of(game, snap, offense):
        offense = board.possession
        fields |= _moments_fields(matchup, board, snap)
        score = ((matchup.away_team, board.away_score), (matchup.home_team, board.home_score))
    if offense:
        fields |= sides_fields(matchup, offense)
        if game.opening_receiver and snap.qtr <= 2:
            fields["receive_2h_ko"] = offense != game.opening_receiver
    told = tuple((name, value) for name, value in fields.items() if value is not None)
    return Setting(revision, offense, offense and matchup.opponent(offense), score, told)
