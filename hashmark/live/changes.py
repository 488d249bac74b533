"""What a request changes in a game. Each function gives None for nothing, or refuses by field."""

import time
from collections.abc import Mapping, Sequence

from hashmark.errors import InputError, TooLargeError
from hashmark.limits import MAX_SCOREBOARDS
from hashmark.live.course import course
from hashmark.live.game import Change, Edit, Game
from hashmark.live.schemas import PENDING, REPLAY_SECONDS, Graphic, Matchup, Scoreboard
from hashmark.live.shown import Sent
from hashmark.live.situations import fault
from hashmark.models import Models
from hashmark.passing.play import PlaySituation


def _given(scoreboard: Scoreboard) -> Sent:
    fields = scoreboard.model_dump(exclude_none=True)
    return {"next": "snap"} | fields if scoreboard.down else fields


class _Draft:
    """A game's scoreboards while they are being edited."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._steps = game.steps
        self.sent = list(game.sent)
        self.keys = [fields.get("key") for fields in game.sent]
        self._edits: list[Edit] = []

    def splice(self, start: int, stop: int, scoreboards: list[Sent]) -> None:
        if self.sent[start:stop] != scoreboards:
            self.sent[start:stop] = scoreboards
            self.keys[start:stop] = [fields.get("key") for fields in scoreboards]
            self._edits.append({"start": start, "stop": stop, "scoreboards": scoreboards})
            self._steps = self._steps[:start]
        if len(self.sent) > MAX_SCOREBOARDS:
            raise TooLargeError(
                "body", f"would take the game past its limit of {MAX_SCOREBOARDS:,} scoreboards"
            )

    def repeats_the_last(self, fields: Sent) -> bool:
        if not self.sent:
            return False
        *_, last, new = steps = course(self._game.matchup, [*self.sent, fields], self._steps)
        self._steps = steps[:-1]
        unsaid = {name: getattr(last.board, name) for name in ("description", "choice") if name not in fields}
        return new.board._replace(**unsaid, key=last.board.key, same_play=last.board.same_play) == last.board

    def change(self) -> Change | None:
        return None if tuple(self.sent) == self._game.sent else {"edits": self._edits}


def posting(models: Models, game: Game, posted: Scoreboard | Sequence[Scoreboard]) -> Change | None:
    """All of the scoreboards or, if one cannot happen, none. A correction keeps what it leaves out."""
    draft, places = _Draft(game), []
    for scoreboard in [posted] if isinstance(posted, Scoreboard) else posted:
        fields, place = _given(scoreboard), len(draft.sent)
        if scoreboard.key and scoreboard.key in draft.keys:
            place = draft.keys.index(scoreboard.key)
            draft.splice(place, place + 1, [{**draft.sent[place], **fields}])
        elif scoreboard.key or not draft.repeats_the_last(fields):
            draft.splice(place, place, [fields])
        places.append(min(place, len(draft.sent) - 1))
    if change := draft.change():
        after = Game.of([change], game)
        for index, place in enumerate(places):
            if error := fault(models, after, after.steps[place].board):
                row = "" if isinstance(posted, Scoreboard) else f"[{index}]."
                raise InputError(row + error.field, error.message)
    return change


def feeding(game: Game, feed: Sequence[Scoreboard]) -> Change | None:
    """A feed's own account of the game, in which each scoreboard is whole and has a key.

    One that cannot happen is kept, and passed over when the game is read, since the feed will send it again
    with every later play.
    """
    if not feed:
        return None
    draft = _Draft(game)
    if PENDING in draft.keys:
        place = draft.keys.index(PENDING)
        draft.splice(place, place + 1, [])
    following = len(draft.sent)  # A new one goes before the feed's next, and the last goes at the end.
    for scoreboard in reversed(feed):
        known = scoreboard.key in draft.keys
        following = draft.keys.index(scoreboard.key) if known else following
        draft.splice(following, following + known, [_given(scoreboard)])
    return draft.change()


def matching(models: Models, game: Game | None, matchup: Matchup) -> Change | None:
    """A whole new matchup, which the scoreboard on air must fit."""
    change: Change = {"matchup": matchup.model_dump(mode="json", exclude_none=True)}
    if game is None:
        return change
    if change["matchup"] == game.matchup.model_dump(mode="json", exclude_none=True):
        return None
    if game.board is None:
        return change
    for name in ("home_team", "away_team"):
        if not game.matchup.side(getattr(matchup, name)):
            raise InputError(name, "is not in this game, which has begun: delete it first, or use another id")
    after = Game.of([change], game)
    if not fault(models, game, game.board) and (error := fault(models, after, after.steps[-1].board)):
        name = "season" if matchup.playoffs == game.matchup.playoffs else "season_type"
        raise InputError(name, f"does not fit the scoreboard, whose {error}")
    return change


def _take(game: Game) -> list[float]:
    now = time.time()
    return [now, now + (game.matchup.replay_seconds or REPLAY_SECONDS)]


def taking(game: Game, graphics: Mapping[Graphic, bool]) -> Change | None:
    """Each take of the replay is a new one, which plays it again."""
    changed: dict[str, bool] = {
        name: taken for name, taken in graphics.items() if taken != game.graphics.get(name, taken)
    }
    if graphics.get("replay") or ("replay" in graphics and game.take):
        return {"graphics": changed, "take": _take(game) if graphics["replay"] else None}
    return {"graphics": changed} if changed else None


def showing(game: Game, situation: PlaySituation, possession: str | None, take: bool = False) -> Change:
    """A new play. If the replay is on air it is taken afresh, so that the play is seen to its end."""
    if possession and not game.matchup.side(possession):
        raise InputError("possession", f"should be {game.matchup.home_team} or {game.matchup.away_team}")
    return {
        "play": {"situation": situation._asdict(), "possession": possession},
        "take": _take(game) if take or game.replaying(time.time()) else None,
    }


def removing_the_play(game: Game) -> Change | None:
    return {"play": None, "take": None} if game.play else None


def undoing(game: Game) -> Change:
    if not game.earlier:
        raise InputError("undo", "has nothing left to take back")
    return {"undo": True}
