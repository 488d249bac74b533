"""The passing questions, as callers put them."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from hashmark.passing.catalog import COVARIATES
from hashmark.passing.coverage import TOP_SPEED
from hashmark.passing.ehcp import Anchor
from hashmark.passing.imputation import Imputation
from hashmark.throws.contract import Label, PlayBody, Strict

_EACH: dict[str, Any] = {
    name: {"type": "number", "minimum": low, "maximum": high, "description": meaning}
    for name, (low, high, meaning) in COVARIATES.items()
}
Covariates = Annotated[
    dict[str, float],
    Field(max_length=len(COVARIATES), json_schema_extra={"properties": _EACH, "additionalProperties": False}),
]


class CompletionBody(Strict):
    play: PlayBody | None = Field(None, description="With a `target` and a `throw_time`")
    covariates: Covariates | None = Field(None, description="Any of them; the rest are averaged over")

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if (self.play is None) == (self.covariates is None):
            raise ValueError("needs either `play` or `covariates`, and not both")
        return self


class _OnePlay(Strict):
    play: PlayBody


class EhcpOptions(Strict):
    anchor: Anchor = Field("throw", description="Whether each frame is when the ball leaves, or arrives")
    imputation: Imputation = Field("similar", description="Draw arrivals from similar passes, or from all")
    fixed: Covariates | None = Field(None, description="Covariates to hold at a value in every frame")


class EhcpBody(EhcpOptions, _OnePlay):
    pass


class CoverageOptions(Strict):
    receiver: Label | None = Field(None, description="By default, the play's target")
    defender: Label | None = Field(None, description="By default, the one who kept nearest him")
    max_speed: float | None = Field(
        None, gt=0, le=TOP_SPEED, description="Yards a second; by default 9, or his own top speed if higher"
    )


class CoverageBody(CoverageOptions, _OnePlay):
    pass
