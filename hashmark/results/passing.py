"""The answers to the passing questions."""

import polars as pl
from pydantic import BaseModel, Field

from hashmark.passing.ehcp import Anchor
from hashmark.passing.imputation import Imputation
from hashmark.present.notebook import html_table
from hashmark.present.words import interval_text, percent_text
from hashmark.results.drawn import Drawn
from hashmark.results.summary import Summary
from hashmark.throws.situation import SituationBody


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


class ReceiverFrame(BaseModel):
    time: float
    x: float
    y: float
    ehcp: Summary
    probability_best: float = Field(description="That he is the most catchable receiver in this frame")
    first_down_probability: float = Field(description="Of a catch that gains a first down or scores")
    in_support: bool = Field(description="False where training has nothing like it")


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

    def to_frame(self) -> pl.DataFrame:
        """A row for each receiver in each frame."""
        frames = (
            pl.DataFrame([each.model_dump() for each in self.receivers]).explode("frames").unnest("frames")
        )
        summary = pl.col("ehcp").struct
        return frames.with_columns(
            *(summary[key].cast(float).alias(f"ehcp_{key}") for key in ("sd", "median", "lower", "upper")),
            ehcp=summary["estimate"],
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
