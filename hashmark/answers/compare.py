"""A caller's own options, each a mixture of situations, compared draw by draw."""

from itertools import islice
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from hashmark.answers.desk import Asked, Desk
from hashmark.answers.nested import choices
from hashmark.answers.options import Options
from hashmark.answers.summaries import as_lists
from hashmark.decision.questions import WIN_PROBABILITY
from hashmark.decision.results import Choice
from hashmark.decision.schemas import NextPlay, Probability
from hashmark.errors import InputError
from hashmark.limits import MAX_COMPARED_OPTIONS, MAX_COMPARED_OUTCOMES
from hashmark.models import Models
from hashmark.present import reasons
from hashmark.validation import Input

RESULTS = {"win": 1.0, "tie": 0.5, "loss": 0.0}
SUM_WITHIN = 0.011  # of 1, so that three times 0.33 will do


class Outcome(Input):
    """One way that an option may end: in a situation, or in a result."""

    probability: Probability
    possession: Literal["us", "them"] | None = Field(None, description="Who is the situation's offense.")
    situation: NextPlay | None = Field(None, description="As for /win-probability, from that team's side.")
    result: Literal["win", "loss", "tie"] | None = Field(None, description="Ours, if the game is over.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.situation is None) == (self.result is None):
            raise ValueError("needs a situation or a result, and not both")
        if (self.situation is None) != (self.possession is None):
            raise ValueError("needs a possession, us or them, with a situation and not without one")
        return self


Name = Annotated[str, Field(min_length=1, max_length=60, pattern=r"^[^\x00-\x1f\x7f]+$")]
Outcomes = Annotated[list[Outcome], Field(min_length=1, max_length=MAX_COMPARED_OUTCOMES)]


class Comparison(Input):
    """Named options, each with the outcomes that it may have."""

    options: Annotated[dict[Name, Outcomes], Field(min_length=2, max_length=MAX_COMPARED_OPTIONS)]


def _asked(desk: Desk, where: str, situation: NextPlay) -> Asked:
    try:
        return desk.ask(situation)
    except InputError as error:
        raise InputError(f"{where}.situation.{error.field}", error.message) from None


def _check_one_game(sides: dict[str, tuple[int, Asked]]) -> None:
    """The spread is the easiest field to forget to turn around, and it would outweigh most choices."""
    seen: dict[str, Any] = {}
    for where, (side, asked) in sides.items():
        s = asked.situation
        ours = {
            "posteam_favored_by": side * s.posteam_favored_by,
            "season": s.season,
            "season_type": s.season_type,
        }
        if s.qtr <= 2:
            ours["receive_2h_ko"] = s.receive_2h_ko == (side > 0)
        for name, value in ours.items():
            first, expected = seen.setdefault(name, (where, value))
            if value != expected:
                raise InputError(
                    f"{where}.situation.{name}",
                    f"does not fit {first}: each is of one game, from the side of the team with the ball",
                )


def compare(comparison: Comparison, models: Models, options: Options) -> dict[str, Any]:
    """V(option) = the sum over its outcomes of probability x our win probability, in each draw."""
    desk, names = Desk(WIN_PROBABILITY, models, options), tuple(comparison.options)
    outcomes = {f"options.{name}[{n}]": o for name in names for n, o in enumerate(comparison.options[name])}
    weights = np.zeros((len(names), len(outcomes)))
    for row, name in enumerate(names):
        chances = np.array([outcome.probability for outcome in comparison.options[name]])
        if abs(chances.sum() - 1) > SUM_WITHIN:
            raise InputError(f"options.{name}", f"has probabilities that add up to {chances.sum():g}, not 1")
        start = list(outcomes).index(f"options.{name}[0]")
        weights[row, start : start + len(chances)] = chances / chances.sum()
    sides = {
        where: (1 if o.possession == "us" else -1, _asked(desk, where, o.situation))
        for where, o in outcomes.items()
        if o.situation
    }
    _check_one_game(sides)

    engine, situations = models.decision, [asked.situation for _, asked in sides.values()]
    found = engine.win_probability(situations, options.uncertainty)
    ours = {
        where: 0.5 + side * (value - 0.5)
        for (where, (side, _)), value in zip(sides.items(), found, strict=True)
    }
    values = np.array(
        [
            ours[where] if o.result is None else np.full(found.shape[1], RESULTS[o.result])
            for where, o in outcomes.items()
        ]
    )
    [answer] = choices(Choice.of(names, (weights[:, :, None] * values).sum(axis=1)[None], {}, {}), options)

    each = iter(zip(outcomes.items(), as_lists(values[:, 0]), strict=True))
    for name in names:
        answer["options"][name]["outcomes"] = [
            {"probability": o.probability, "possession": o.possession, "result": o.result}
            | {
                "situation": desk.question.echo(sides[where][1].situation) if o.situation else None,
                "win_probability": value,
            }
            for (where, o), value in islice(each, len(comparison.options[name]))
        ]
    warnings = [warning for _, asked in sides.values() for warning in asked.warnings] + answer["warnings"]
    answer |= {"decider": "us", "warnings": list(dict.fromkeys(warnings)), "model_version": models.version}
    reasons.comparison(answer)
    return answer
