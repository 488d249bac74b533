"""The questions that can be put about a situation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

from hashmark.decision import schemas
from hashmark.decision.engine import Asking, DecisionEngine
from hashmark.decision.results import FOURTH_DOWN_OPTIONS, TRY_OPTIONS, Choice, Draws, Plan
from hashmark.decision.sideline import clock, kickoff, penalty, series
from hashmark.decision.situation import Situation

Found = Choice | Plan | Draws


@dataclass(frozen=True)
class Question:
    schema: type[schemas.Moment]
    options: tuple[str, ...]  # none unless it is a choice
    subject: str  # the plays that it is about
    solve: Callable[[DecisionEngine, Asking, bool], Found]  # with uncertainty or without
    breadth: int = 1  # about how many fourth downs' worth of work and memory one situation is

    @cached_property
    def fields(self) -> list[str]:
        """Those of a situation that this question takes, in the situation's order."""
        return [name for name in Situation._fields if name in self.schema.model_fields]

    @cached_property
    def values_of(self) -> Callable[[Situation], tuple[Any, ...]]:
        return attrgetter(*self.fields)

    def echo(self, situation: Situation) -> dict[str, Any]:
        """Its own fields alone, so that they can be sent back as a request."""
        return dict(zip(self.fields, self.values_of(situation), strict=True))

    @cached_property
    def types(self) -> dict[str, type]:
        return schemas.field_types(self.schema)


FOURTH_DOWN = Question(schemas.FourthDown, FOURTH_DOWN_OPTIONS, "a fourth down", DecisionEngine.fourth_down)
TWO_POINT = Question(schemas.Try, TRY_OPTIONS, "a try", DecisionEngine.two_point)
WIN_PROBABILITY = Question(schemas.NextPlay, (), "a snap, a try or a kickoff", DecisionEngine.win_probability)
SERIES_PLAN = Question(
    schemas.Down, (), "a play from scrimmage", DecisionEngine.series_plan, series.FEWEST_DISTANCES
)
PENALTY = Question(schemas.Penalty, penalty.OPTIONS, "a play with a foul_on", DecisionEngine.penalty)
CLOCK = Question(schemas.ClockDown, clock.OPTIONS, "a play from scrimmage", DecisionEngine.clock, 6)
KICKOFF = Question(schemas.Kickoff, kickoff.OPTIONS, "a kickoff", DecisionEngine.kickoff)
QUESTIONS = {
    "fourth-down": FOURTH_DOWN,
    "two-point": TWO_POINT,
    "win-probability": WIN_PROBABILITY,
    "series-plan": SERIES_PLAN,
    "penalty": PENALTY,
    "clock": CLOCK,
    "kickoff": KICKOFF,
}
