"""The answers about live games."""

from typing import Annotated, Literal

import polars as pl
from pydantic import BaseModel, Field

from hashmark.live.schemas import Matchup, Scoreboard
from hashmark.live.situations import Status
from hashmark.passing.play import Direction, Role
from hashmark.results.decisions import FourthDownDecision, TryDecision
from hashmark.results.passing import EhcpAnswer
from hashmark.results.sideline import KickoffDecision, SeriesPlan
from hashmark.results.summary import Summary


class Team(BaseModel):
    code: str
    name: str
    nickname: str
    colors: list[str] = Field(description="Primary, then secondary, as in #203731.")


class Teams(BaseModel):
    home: Team
    away: Team


class FourthDownAtHand(FourthDownDecision):
    question: Literal["fourth_down"]
    team: str


class TryAtHand(TryDecision):
    question: Literal["two_point"]
    team: str


class KickoffAtHand(KickoffDecision):
    """Its `situation` is the receiving team's, as in play-by-play. The rest is the kicking team's."""

    question: Literal["kickoff"]
    team: str


class _Heard(BaseModel):
    id: str
    revision: int = Field(description="Rises by one with each change.")
    status: Status
    age_seconds: float = Field(description="Since the last scoreboard, a repeat included.")
    stale: bool = Field(description="True once the age passes `stale_after_seconds`.")
    stale_after_seconds: float | None = Field(description="Null before the game and after it.")
    scoreboard: Scoreboard | None = Field(description="Filled in. Null before the first.")


class HeldPlay(BaseModel):
    """Which play the replay has. `/games/{id}/play` gives the play itself."""

    revision: int = Field(description="The game's, when the play was posted.")
    situation: dict[str, int | float] = Field(
        description="Its quarter, clock, down, distance, spot and lead."
    )
    taken_at: float | None = Field(description="Its last take, in seconds since 1970. Null once cleared.")


class GameNow(_Heard):
    matchup: Matchup
    teams: Teams
    home_win_probability: Summary
    away_win_probability: Summary
    plan: SeriesPlan | None = Field(description="On first, second and third down. Null when stale.")
    call: Annotated[FourthDownAtHand | TryAtHand | KickoffAtHand, Field(discriminator="question")] | None = (
        Field(description="The fourth down, try or kickoff at hand. Null when stale.")
    )
    graphics: dict[str, bool] = Field(description="Which are taken.")
    replay: HeldPlay | None = Field(description="Null while no play is posted.")
    can_undo: bool
    text: dict[str, str | int | float | bool] = Field(
        description="The flat row, with text that is ready for air."
    )
    warnings: list[str]
    model_version: str

    def to_frame(self) -> pl.DataFrame:
        """The flat row of `format=rows`."""
        return pl.DataFrame([{"age_seconds": int(self.age_seconds)} | self.text])

    def __str__(self) -> str:
        text = self.text
        teams = ", ".join(
            f"{text[f'{side}_team']} {text[f'{side}_score']} ({text[f'{side}_win_probability_text']})"
            for side in ("away", "home")
        )
        ball = f"{text['possession']} {text['down_text']}" + (
            f" at {text['ball_on_text']}" if text["ball_on_text"] else ""
        )
        parts = [teams, text["clock_text"], ball.strip(), text["recommendation_text"] or text["plan_text"]]
        return " | ".join(str(part) for part in parts if part)


Path = Annotated[list[list[float]], Field(description="Each step's time, x and y, up to the throw.")]


class Track(BaseModel):
    id: str
    role: Role
    path: Path


class ReplayedPlay(BaseModel):
    revision: int = Field(description="The game's, when the play was posted.")
    offense: Team | None = Field(description="Null if the game cannot tell who had the ball.")
    defense: Team | None
    score: dict[str, int] | None = Field(description="By team, at the snap. Null if no scoreboard fits it.")
    description: str | None
    target: str | None
    throw_time: float | None = Field(description="If it is null, the play freezes at its last frame.")
    complete: bool | None
    play_direction: Direction
    players: list[Track]
    ball: Path
    throw: EhcpAnswer = Field(description="The answer of `/ehcp`, for that one moment.")
    from_game: list[str] = Field(description="The situation's fields that were taken from the game.")


class PlayNow(BaseModel):
    id: str
    on_air: bool
    play: ReplayedPlay | None = Field(description="Null while no play is posted.")
    text: list[dict[str, str | int | float | bool | None]] = Field(
        description="The flat rows: one for each receiver, the best throw first, or else one that is blank."
    )
    warnings: list[str]
    model_version: str

    def to_frame(self) -> pl.DataFrame:
        """The flat rows of `format=rows`."""
        return pl.DataFrame(self.text)


class ListedGame(_Heard):
    home_team: str
    away_team: str


class GameList(BaseModel):
    games: list[ListedGame] = Field(description="The last heard from first.")


class Deleted(BaseModel):
    deleted: str = Field(description="The game's id.")
