"""Fills in a scoreboard from the one before it, and counts overtime's possessions."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from hashmark.decision.seasons import LATEST_SEASON, overtime_seconds, overtime_timeouts
from hashmark.decision.state import QUARTER_SECONDS
from hashmark.files.overtime import KICK_SECONDS, LATER
from hashmark.live.schemas import MIDFIELD, Choice, Matchup, Next, clock_seconds
from hashmark.present.words import minutes_text

Sent = Mapping[str, Any]  # the fields of a `Scoreboard` that were given

HALF_TIMEOUTS = 3
USUAL_DRIVE_SECONDS = 180

_NO_PLAY = re.compile(r"\bno play\b", re.IGNORECASE)
_PUNTED = re.compile(r"\bpunts\b", re.IGNORECASE)
_INTERCEPTED = re.compile(r"\bintercepted\b(?!.*\breversed\b)", re.IGNORECASE)


class Shown(NamedTuple):
    """A whole scoreboard, which may yet be one that cannot happen. The defaults are those before a game."""

    qtr: int = 1
    clock: str = "15:00"
    home_score: int = 0
    away_score: int = 0
    home_timeouts: int = HALF_TIMEOUTS
    away_timeouts: int = HALF_TIMEOUTS
    next: Next = "kickoff"
    possession: str | None = None
    down: int | None = None
    distance: int | str | None = None
    ball_on: str | None = None
    after_safety: bool | None = None
    try_yardline_100: int | None = None
    untimed_down: bool | None = None
    ot_possession: int | None = None
    description: str | None = None
    choice: Choice | None = None
    key: str | None = None
    # The rest are not sent.
    same_play: bool = False  # Since the scoreboard before, only the clock or the timeouts have changed.
    ot_guessed: bool = False  # The game was joined too late to count overtime's possessions.

    @property
    def seconds(self) -> float:
        return clock_seconds(self.clock)

    @property
    def play(self) -> tuple[object, ...]:
        """What a play changes."""
        series = (self.down, self.distance, self.ball_on)
        return half(self.qtr), self.home_score, self.away_score, self.next, self.possession, *series

    def holder(self, matchup: Matchup) -> str | None:
        """The team that has the ball or is about to receive it: nflverse's `posteam`."""
        if self.next == "kickoff" and self.possession:
            return matchup.opponent(self.possession)
        return self.possession

    def score(self, matchup: Matchup, team: str) -> int:
        return self.home_score if team == matchup.home_team else self.away_score

    def lead(self, matchup: Matchup, team: str) -> int:
        return self.score(matchup, team) - self.score(matchup, matchup.opponent(team))

    def yardline_100(self) -> int | None:
        if self.ball_on is None:
            return None
        territory, _, yards = self.ball_on.rpartition(" ")
        return 100 - int(yards) if territory == self.possession else int(yards)

    def ydstogo(self) -> int:
        if isinstance(self.distance, int):
            return self.distance
        return (self.yardline_100() or 0) if self.distance == "Goal" else 1


# The fields that only one kind of play has.
_ONLY_FOR = {
    "down": "snap", "distance": "snap", "ball_on": "snap",
    "try_yardline_100": "try", "after_safety": "kickoff",
}  # fmt: skip
_NEVER_KEPT = dict.fromkeys(["description", "choice", "key", "ot_possession"]) | {"ot_guessed": False}


def half(qtr: int) -> int:
    """Timeouts last for two periods, in overtime too."""
    return (qtr + 1) // 2


def period_seconds(matchup: Matchup, qtr: int) -> int:
    return (
        QUARTER_SECONDS if qtr <= 4 else overtime_seconds(matchup.season or LATEST_SEASON, matchup.playoffs)
    )


def _period_start(matchup: Matchup, before: Shown, qtr: int) -> dict[str, Any]:
    """What a new quarter resets."""
    start: dict[str, Any] = {"clock": minutes_text(period_seconds(matchup, qtr))} if qtr > before.qtr else {}
    if half(qtr) > half(before.qtr):
        timeouts = HALF_TIMEOUTS if qtr <= 4 else overtime_timeouts(matchup.playoffs)
        start |= {"home_timeouts": timeouts, "away_timeouts": timeouts}
    return start


def _second_half_kickoff(before: Shown, qtr: int, kicker: str | None) -> dict[str, Any]:
    return {"next": "kickoff", "possession": kicker} if kicker and before.qtr <= 2 and qtr == 3 else {}


def _in_the_matchups_codes(matchup: Matchup, board: Shown) -> Shown:
    possession, ball_on = board.possession and matchup.spelled(board.possession), board.ball_on
    if ball_on and ball_on != MIDFIELD:
        territory, yards = ball_on.split()
        ball_on = f"{matchup.spelled(territory)} {yards}"
    return board._replace(possession=possession, ball_on=ball_on)


def _changes_of_possession(matchup: Matchup, before: Shown, board: Shown) -> int:
    """A team that muffs a punt or loses a kickoff has had its chance with the ball."""
    if board.holder(matchup) != before.holder(matchup):
        return int(not before.next == board.next == "kickoff")  # which only corrects who kicks
    text = board.description or ""
    if board.same_play or (before.next, board.down) != ("snap", 1) or _NO_PLAY.search(text):
        return 0
    if board.choice == "punt" or _PUNTED.search(text):
        return 1
    return 2 if _INTERCEPTED.search(text) else 0  # and fumbled back


def _with_ot_possession(matchup: Matchup, before: Shown, board: Shown) -> Shown:
    holder = board.holder(matchup)
    if board.qtr <= 4 or board.next == "final" or holder is None:
        return board._replace(ot_possession=None)
    lead = board.lead(matchup, holder)
    if lead < 0 or (board.next == "try" and lead == 0):
        return board._replace(ot_possession=2)  # Only a team that is replying can have trailed.
    if board.ot_possession:
        return board
    elapsed = (board.qtr - 5) * QUARTER_SECONDS + period_seconds(matchup, board.qtr) - board.seconds
    if before.ot_possession and elapsed > 0:
        count = min(before.ot_possession + _changes_of_possession(matchup, before, board), LATER)
        return board._replace(ot_possession=count, ot_guessed=before.ot_guessed and count < LATER)
    if elapsed <= KICK_SECONDS or board.next == "try":
        return board._replace(ot_possession=1)
    if board.next == "kickoff":  # Both teams have scored.
        return board._replace(ot_possession=LATER)
    return board._replace(ot_possession=min(1 + int(elapsed // USUAL_DRIVE_SECONDS), LATER), ot_guessed=True)


def filled_in(matchup: Matchup, before: Shown, sent: Sent, opening_receiver: str | None) -> Shown:
    qtr = sent.get("qtr", before.qtr)
    values: dict[str, Any] = before._asdict() | _NEVER_KEPT | _period_start(matchup, before, qtr)
    if sent.get("next", "kickoff") == "kickoff":
        values |= _second_half_kickoff(before, qtr, opening_receiver)
    values |= sent
    values |= {name: None for name, play in _ONLY_FOR.items() if play != values["next"]}
    board = _in_the_matchups_codes(matchup, Shown(**values))
    told = (board.description, board.choice)
    retold = told == (before.description, before.choice) and not board.key  # by a feed that sends every field
    same_play = board.play == before.play and (retold or not any(told))
    untimed = sent.get("untimed_down", same_play and before.untimed_down) or None
    return _with_ot_possession(matchup, before, board._replace(same_play=same_play, untimed_down=untimed))


def opening_receiver(matchup: Matchup, board: Shown) -> str | None:
    """The team that received the game's first kickoff, if this scoreboard opens a half and so shows it."""
    holder, elapsed = board.holder(matchup), QUARTER_SECONDS - board.seconds
    if holder is None or not matchup.side(holder) or board.qtr not in (1, 3):
        return None
    if board.qtr == 1 and (board.home_score or board.away_score):
        return None
    kicking = board.next == "kickoff" and elapsed == 0
    received = board.down == 1 and elapsed <= KICK_SECONDS and (board.yardline_100() or 0) > 50
    if not (kicking or received):
        return None
    return holder if board.qtr == 1 else matchup.opponent(holder)
