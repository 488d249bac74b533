"""Following a game in your own program, with no service and nothing stored."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from hashmark.library.passing import GivenPlay, as_play
from hashmark.library.settings import Folder, models_in
from hashmark.live import changes
from hashmark.live.game import Change, Game
from hashmark.live.now import is_stale, on_air, standing
from hashmark.live.play import no_play, play_on_air, replayed
from hashmark.live.results import GameNow, PlayNow
from hashmark.live.review import review
from hashmark.live.schemas import Matchup, Offense, Scoreboard
from hashmark.live.snap import setting
from hashmark.models import Models
from hashmark.passing.play import Play
from hashmark.results.review import Review
from hashmark.validation import validate


class LiveGame:
    """Made by `live_game`. A method that changes the game returns it as it then stands."""

    def __init__(self, matchup: Matchup, models: Models) -> None:
        self._models = models
        self._game = Game(matchup)
        self._id = f"{matchup.away_team}_{matchup.home_team}"
        self._heard_at = time.monotonic()
        self._play: Play | None = None

    def _after(self, change: Change | None) -> GameNow:
        self._game, self._heard_at = Game.of([change] if change else [], self._game), time.monotonic()
        return self.now()

    def post(self, scoreboards: Sequence[Mapping[str, Any]] | None = None, /, **fields: Any) -> GameNow:
        """One scoreboard as keywords, or a list of them in order. A field left out keeps its value."""
        if scoreboards is None:
            return self._after(changes.posting(self._models, self._game, validate(Scoreboard, fields)))
        if fields:
            raise TypeError("give a list of scoreboards or one scoreboard's fields, not both")
        posted = validate(list[Scoreboard], scoreboards, "scoreboards")
        return self._after(changes.posting(self._models, self._game, posted))

    def undo(self) -> GameNow:
        """Take back the last post."""
        return self._after(changes.undoing(self._game))

    def now(self) -> GameNow:
        stands, age = standing(self._models, self._game), time.monotonic() - self._heard_at
        answer = on_air(self._id, stands, is_stale(age, stands["stale_after_seconds"]))
        return GameNow.model_validate(answer | {"age_seconds": round(age, 1)})

    def _replayed(self, game: Game, play: Play | None) -> PlayNow:
        now = setting(game)
        answer = replayed(self._models, play, now) if play and now else no_play(self._models)
        self._game, self._play = game, play
        return PlayNow.model_validate(play_on_air(self._id, answer, taken=False))

    def post_play(self, play: GivenPlay, *, possession: str | None = None) -> PlayNow:
        """Hold this tracked play in place of the last. The game fills in what its situation leaves out."""
        if possession is None and isinstance(play, dict):
            possession = play.get("possession")
        tracked, offense = as_play(play), validate(Offense, {"possession": possession}).possession
        change = changes.showing(self._game, tracked.situation, offense)
        return self._replayed(Game.of([change], self._game), tracked)

    def play(self) -> PlayNow:
        """The play that is held: its paths, and each receiver's numbers at the throw."""
        return self._replayed(self._game, self._play)

    def remove_play(self) -> PlayNow:
        change = changes.removing_the_play(self._game)
        return self._replayed(Game.of([change] if change else [], self._game), None)

    def review(self) -> Review:
        """The game so far: its win probability play by play, its biggest plays, and what each choice cost."""
        return Review.model_validate(review(self._models, self._id, self._game))


def live_game(home_team: str, away_team: str, *, models: Folder = None, **matchup: Any) -> LiveGame:
    """A game to post scoreboards to. The keywords are the matchup's, such as `home_favored_by`."""
    fields = {"home_team": home_team, "away_team": away_team, **matchup}
    return LiveGame(validate(Matchup, fields), models_in(models))
