"""The bodies and answers of the passing routes."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from app.api.query import Options
from app.api.summary import Summary
from app.passing.catalogue import COVARIATES
from app.passing.contract import Label, PlayBody, SituationBody, Strict
from app.passing.coverage import TOP_SPEED
from app.passing.ehcp import Anchor
from app.passing.imputation import Imputation

_EACH: dict[str, Any] = {
    name: {"type": "number", "minimum": low, "maximum": high, "description": meaning}
    for name, (low, high, meaning) in COVARIATES.items()
}
Covariates = Annotated[
    dict[str, float],
    Field(max_length=len(COVARIATES), json_schema_extra={"properties": _EACH, "additionalProperties": False}),
]


class NestedOptions(Options):
    format: Literal["json"] = "json"


class CompletionBody(Strict):
    play: PlayBody | None = Field(None, description="With a `target` and a `throw_time`")
    covariates: Covariates | None = Field(None, description="Any of them; the rest are averaged over")

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if (self.play is None) == (self.covariates is None):
            raise ValueError("needs either `play` or `covariates`, and not both")
        return self


class EhcpBody(Strict):
    play: PlayBody
    anchor: Anchor = Field("throw", description="Whether each frame is when the ball leaves, or arrives")
    imputation: Imputation = Field("similar", description="Draw arrivals from similar passes, or from all")
    fixed: Covariates | None = Field(None, description="Covariates to hold at a value in every frame")


class CoverageBody(Strict):
    play: PlayBody
    receiver: Label | None = Field(None, description="By default, the play's target")
    defender: Label | None = Field(None, description="By default, the one who kept nearest him")
    max_speed: float | None = Field(
        None, gt=0, le=TOP_SPEED, description="Yards a second; by default 9, or his own top speed if higher"
    )


class _Answer(BaseModel):
    posterior_draws: int
    imputation_draws: int
    situation: SituationBody | None
    warnings: list[str]
    model_version: str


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


class EhcpAnswer(_Answer):
    receivers: list[Receiver]
    best: Throw | None = Field(description="The most catchable throw; null if none is in support")
    best_first_down: Throw | None
    anchor: Anchor
    imputation: Imputation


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
