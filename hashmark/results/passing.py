"""The answers to the passing questions."""

from typing import Any

import polars as pl
from pydantic import BaseModel, Field

from hashmark.passing.ehcp import Anchor
from hashmark.passing.imputation import Imputation
from hashmark.present.notebook import html_table
from hashmark.present.words import interval_text, percent_text
from hashmark.results.drawn import Drawn
from hashmark.results.summary import Summary
from hashmark.throws.situation import SituationBody

_SPREAD = ("sd", "median", "lower", "upper")


class _Answer(BaseModel):
    posterior_draws: int
    imputation_draws: int
    situation: SituationBody | None
    warnings: list[str]
    model_version: str

    def _html(self, chances: dict[str, Summary]) -> str:
        rows = [
            {"name": name, "chance": percent_text(s.estimate), "interval": interval_text(s.lower, s.upper)}
            for name, s in chances.items()
        ]
        return html_table(self.warnings, {"": "name", "Chance": "chance", "Interval": "interval"}, rows)


class Split(BaseModel):
    """The three parts sum to the outcome: 1 for a catch, else 0."""

    route: float = Field(description="EHCP at the throw")
    throw_and_contest: float = Field(description="Completion probability minus EHCP")
    catch: float | None = Field(
        description="Outcome minus completion probability, if the play has `complete`"
    )


class CompletionAnswer(_Answer):
    completion_probability: Summary
    ehcp: Summary = Field(description="The same pass, knowing nothing after the throw")
    split: Split
    covariates: dict[str, float] = Field(description="Those that were given, or measured on the play")
    imputed: list[str] = Field(description="Those that were averaged over")
    in_support: bool

    def _repr_html_(self) -> str:
        return self._html(
            {"Completion probability": self.completion_probability, "EHCP at the throw": self.ehcp}
        )


class Yards(BaseModel):
    """Percentiles of the yards gained."""

    p10: int
    p25: int
    p50: int
    p75: int
    p90: int


class ReceiverFrame(BaseModel):
    time: float
    x: float
    y: float
    ehcp: Summary
    probability_best: float = Field(description="That he is the most catchable receiver in this frame")
    first_down_probability: float = Field(description="Of a catch that gains a first down or scores")
    in_support: bool = Field(description="False where training has nothing like it")
    interception_probability: float | None = Field(description="From here on, null if the models cannot say")
    expected_yards_if_caught: float | None = Field(description="From the line of scrimmage")
    touchdown_probability: float | None
    yards_if_caught: Yards | None
    win_probability: Summary | None = Field(description="The offense's, after a throw to him now")
    win_probability_added: float | None = Field(description="Percentage points, against the snap")
    win_probability_added_lower: float | None
    win_probability_added_upper: float | None
    probability_best_value: float | None = Field(description="That his is the best throw in this frame")


def _flat(frame: ReceiverFrame) -> dict[str, Any]:
    row = frame.model_dump()
    for name, parts in (
        ("ehcp", _SPREAD),
        ("win_probability", _SPREAD),
        ("yards_if_caught", Yards.model_fields),
    ):
        whole = row[name] or {}
        row |= {name: whole.get("estimate")} | {f"{name}_{part}": whole.get(part) for part in parts}
    del row["yards_if_caught"]
    return row


class Player(BaseModel):
    id: str
    name: str | None


class Receiver(Player):
    frames: list[ReceiverFrame]


class Throw(BaseModel):
    id: str
    time: float


class EhcpAnswer(_Answer, Drawn):
    receivers: list[Receiver]
    best: Throw | None = Field(description="The most catchable throw; null if none is in support")
    best_first_down: Throw | None
    anchor: Anchor
    imputation: Imputation
    best_value: Throw | None = Field(description="The throw in support with the highest win probability")
    snap_win_probability: Summary | None
    assumed: list[str] = Field(
        description="Fields that were left out, and whose defaults can change the values"
    )

    def to_frame(self) -> pl.DataFrame:
        """A row for each receiver in each frame."""
        rows = [
            {"id": receiver.id, "name": receiver.name} | _flat(frame)
            for receiver in self.receivers
            for frame in receiver.frames
        ]
        return (
            pl.DataFrame(rows, infer_schema_length=None).cast({pl.Null: pl.Float64}).cast({"name": pl.String})
        )


class PathFrame(BaseModel):
    time: float
    x: float
    y: float
    s: float
    dir: float
    ehcp: Summary = Field(description="The receiver's, with the defender here")
    actual_ehcp: Summary = Field(description="The receiver's, as he was really covered")
    in_support: bool


class CoverageAnswer(_Answer):
    receiver: Player
    defender: Player
    max_speed: float
    mean_ehcp: Summary = Field(description="Over the frames in support, against the path")
    actual_mean_ehcp: Summary
    path: list[PathFrame]

    def _repr_html_(self) -> str:
        return self._html(
            {"Mean EHCP, as covered": self.actual_mean_ehcp, "Against the path": self.mean_ehcp}
        )
