"""Answers in the contract's nested form, for one situation or a list of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hashmark.answers.nested import nested
from hashmark.answers.options import Options
from hashmark.decision.engine import Asking
from hashmark.decision.questions import CLOCK, KICKOFF, PENALTY, SERIES_PLAN, Found, Question
from hashmark.decision.schemas import Moment
from hashmark.decision.situation import ROLES, Situation
from hashmark.errors import InputError
from hashmark.limits import check_returned_draws
from hashmark.models import Models
from hashmark.present import reasons
from hashmark.validation import validate

Answer = dict[str, Any]

CHUNK_ROWS = 1024  # the draws of this many situations take some tens of megabytes


class Asked(NamedTuple):
    """A legal situation."""

    situation: Situation
    warnings: list[str]


class Skipped(NamedTuple):
    """A row of play-by-play that the question is not about."""

    reason: str


Entry = Asked | Skipped | InputError

# What puts an answer into words, once its situation is beside it.
_EXPLAINERS = {
    PENALTY: reasons.penalty,
    CLOCK: reasons.clock,
    KICKOFF: reasons.kickoff,
    SERIES_PLAN: reasons.series_plan,
}


@dataclass(frozen=True)
class Desk:
    """Answers one question, for every route, format and command alike."""

    question: Question
    models: Models
    options: Options

    def check_draws(self, situations: int) -> None:
        """Refuse, before the work is done, to return too many draws."""
        if self.options.include_draws and self.options.uncertainty:
            summaries_each = (
                len(self.question.options) + 2 if self.question.options else self.question.breadth
            )
            check_returned_draws(situations * summaries_each * self.models.decision.refits)

    def ask(self, moment: Moment, lenient_names: bool = False) -> Asked:
        """Raises `InputError` for a situation that the rules do not allow."""
        return Asked(*self.models.decision.referee.situation(vars(moment), lenient_names=lenient_names))

    def entry(self, fields: object, lenient_names: bool = False) -> Asked | InputError:
        """A row of a batch, or what is wrong with it."""
        try:
            if not isinstance(fields, dict):
                raise InputError("row", "should be an object with the situation's fields")
            return self.ask(validate(self.question.schema, fields, "row"), lenient_names)
        except InputError as error:
            return InputError(error.field, error.message)  # without its traceback, which is large

    def answer(self, moment: Moment) -> Answer:
        return self.answers([self.ask(moment)])[0]

    def answers(self, entries: Sequence[Entry]) -> list[Answer]:
        """An answer for each entry, in order."""
        solved = self._solved([entry.situation for entry in entries if isinstance(entry, Asked)])
        return [
            self._in_context(next(solved), entry)
            if isinstance(entry, Asked)
            else {"skipped": entry.reason}
            if isinstance(entry, Skipped)
            else {"error": {"field": entry.field, "message": entry.message}}
            for entry in entries
        ]

    def solve(self, situations: Asking) -> Found:
        return self.question.solve(self.models.decision, situations, self.options.uncertainty)

    def _solved(self, situations: Sequence[Situation]) -> Iterator[Answer]:
        step = CHUNK_ROWS // self.question.breadth
        for start in range(0, len(situations), step):
            yield from nested(self.solve(situations[start : start + step]), self.options)

    def _in_context(self, answer: Answer, asked: Asked) -> Answer:
        answer |= {
            "situation": self.question.echo(asked.situation),
            "ratings": dict(zip(ROLES, asked.situation[-len(ROLES) :], strict=True)),
            "warnings": asked.warnings + answer.pop("warnings", []),
            "model_version": self.models.version,
        }
        if "distances" in answer:
            request = self.models.decision.referee.as_request(answer["situation"])
            for distance in answer["distances"]:
                spot = {name: distance[name] for name in ("ydstogo", "yardline_100")}
                distance["fields"] = request | {"down": 4} | spot
                if spot["ydstogo"] != 1:
                    distance["fields"].pop("inches", None)
        if explain := _EXPLAINERS.get(self.question):
            explain(answer)
        return answer
