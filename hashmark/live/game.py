"""A game is what was sent about it. Each change makes a new `Game`, and the rest is worked out from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypedDict

from hashmark.live.course import Step, course, start
from hashmark.live.schemas import GRAPHICS, Matchup
from hashmark.live.shown import Sent, Shown
from hashmark.passing.play import PlaySituation

UNDO_DEPTH = 100
STANDING = [name for name in GRAPHICS if name != "replay"]  # These stay taken until they are cleared.


class Edit(TypedDict):
    """`sent[start:stop] = scoreboards`"""

    start: int
    stop: int
    scoreboards: list[Sent]


class Change(TypedDict, total=False):
    """One of these, in JSON's types, but `take` may go with `graphics` or `play`.

    Changes are stored, so a new shape needs a migration.
    """

    matchup: dict[str, Any]
    edits: list[Edit]
    graphics: dict[str, bool]
    undo: bool
    play: dict[str, Any] | None  # its `situation` and `possession`. Its tracking is kept apart.
    take: list[float] | None


class Posted(NamedTuple):
    """The game's one tracked play."""

    revision: int
    situation: PlaySituation
    possession: str | None


class Take(NamedTuple):
    """The replay's spell on air, in seconds since 1970. Its end is fixed, so nothing can bring it back."""

    start: float
    end: float


class _Earlier(NamedTuple):
    matchup: Matchup
    sent: tuple[Sent, ...]


@dataclass(frozen=True)
class Game:
    matchup: Matchup
    sent: tuple[Sent, ...] = ()
    graphics: Mapping[str, bool] = field(default_factory=lambda: dict.fromkeys(STANDING, True))
    revision: int = 1
    earlier: tuple[_Earlier, ...] = ()  # what an undo goes back to
    steps: tuple[Step, ...] = ()
    play: Posted | None = None
    take: Take | None = None

    @classmethod
    def of(cls, changes: Sequence[Change], game: "Game | None" = None) -> "Game":
        """`game` after `changes`. Without one, the first change is the matchup."""
        if game is None:
            game, changes = cls(Matchup.model_validate(changes[0]["matchup"])), changes[1:]
        for change in changes:
            game = game._after(change)
        return replace(game, steps=course(game.matchup, game.sent, game.steps))

    def _after(self, change: Change) -> "Game":
        """With only those of its steps that the change leaves true."""
        game = replace(self, revision=self.revision + 1)
        if "take" in change:
            game = replace(game, take=Take(*change["take"]) if change["take"] else None)
        if "play" in change:
            play = change["play"]
            posted = (
                Posted(game.revision, PlaySituation(**play["situation"]), play["possession"])
                if play
                else None
            )
            return replace(game, play=posted)
        if "graphics" in change:
            return replace(game, graphics={**self.graphics, **change["graphics"]})
        if "undo" in change:
            return replace(game, **self.earlier[-1]._asdict(), earlier=self.earlier[:-1], steps=())
        earlier = (*self.earlier[1 - UNDO_DEPTH :], _Earlier(self.matchup, self.sent))
        if "matchup" in change:
            return replace(game, matchup=Matchup.model_validate(change["matchup"]), earlier=earlier, steps=())
        sent, untouched = list(self.sent), len(self.steps)
        for edit in change["edits"]:
            sent[edit["start"] : edit["stop"]] = edit["scoreboards"]
            untouched = min(untouched, edit["start"])
        return replace(game, sent=tuple(sent), earlier=earlier, steps=self.steps[:untouched])

    def replaying(self, now: float) -> bool:
        """Whether the replay is taken, at this many seconds since 1970."""
        return self.take is not None and now < self.take.end

    @property
    def board(self) -> Shown | None:
        """The latest."""
        return self.steps[-1].board if self.steps else None

    @property
    def opening_receiver(self) -> str | None:
        """The team that received the first kickoff, and so kicks off after halftime, if that is known."""
        return (self.steps[-1] if self.steps else start(self.matchup)).opening_receiver
