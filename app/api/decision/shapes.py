"""The answers' shapes, as OpenAPI documents them."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from app.api.decision.schemas import FourthDown, Snap, Try
from app.api.summary import Summary

Confidence = Literal["confident", "lean", "toss_up"]
FourthDownCall = Literal["go", "field_goal", "punt"]
FlatRow = dict[str, str | float | bool | None]
FileRow = dict[str, Any]  # a parquet file's own cells may be of any type


class Ratings(BaseModel):
    kicker: float = Field(description="Makes over expected, a kick; 0 is an average kicker.")
    punter: float = Field(description="Net yards over expected, a punt.")


class Context(BaseModel):
    ratings: Ratings
    warnings: list[str]
    model_version: str


class WinProbability(Context):
    win_probability: Summary
    situation: Snap


class Option(BaseModel):
    available: bool
    win_probability: Summary | None
    success_probability: float | None
    win_probability_success: float | None
    win_probability_failure: float | None


class Decision(Context):
    confidence: Confidence | None
    agreement: float | None = Field(description="The share of the refits that make the same call.")
    go_boost: Summary = Field(description="100 x (going for it - the best kick).")
    break_even_conversion_probability: float | None = Field(description="Null if no rate changes the call.")


class FourthDownOptions(BaseModel):
    go: Option
    field_goal: Option
    punt: Option


class FourthDownDecision(Decision):
    recommendation: FourthDownCall
    options: FourthDownOptions
    situation: FourthDown


class TryOptions(BaseModel):
    two_point: Option
    extra_point: Option


class TryDecision(Decision):
    recommendation: Literal["two_point", "extra_point"]
    options: TryOptions
    situation: Try


class SkippedRow(BaseModel):
    skipped: str = Field(description="Why this row of play-by-play has no answer.")


class Specialist(BaseModel):
    id: str
    name: str
    role: Literal["kicker", "punter"]
    team: str
    rating: float = Field(description="A kicker's makes over expected a kick; a punter's net yards likewise.")
    kicks: int
    last_game: str


class Specialists(BaseModel):
    specialists: list[Specialist]
    model_version: str


class Game(BaseModel):
    game_id: str
    game_date: str | None
    home_team: str | None
    away_team: str | None
    home_score: float | None
    away_score: float | None


class ReviewedPlay(BaseModel):
    row: int = Field(description="Its row in the file.")
    play_id: float | None
    qtr: int
    quarter_seconds_remaining: float
    elapsed_seconds: float
    clock_text: str
    posteam: str
    description: str | None
    home_win_probability: float


class ReviewedFourthDown(ReviewedPlay):
    choice: FourthDownCall | None = Field(description="What the coach did; null for a penalty or a kneel.")
    recommendation: FourthDownCall
    confidence: Confidence
    go_boost: float
    cost: float | None = Field(description="Percentage points of win probability that the choice gave up.")
    win_probabilities: dict[FourthDownCall, float | None]
    down_text: str
    spot_text: str
    score_text: str
    choice_text: str
    recommendation_text: str
    fields: dict[str, Any] = Field(description="The request that gets this decision in full.")


class UnreadPlay(BaseModel):
    row: int
    reason: str


class ReviewedGame(Game):
    plays: list[ReviewedPlay]
    fourth_downs: list[ReviewedFourthDown]
    home_cost: float
    away_cost: float
    skipped: list[UnreadPlay]


class Review(BaseModel):
    games: list[Game]
    game: ReviewedGame
    warnings: list[str]
    model_version: str
