"""What is sent about a live game. Types and ranges are checked here, and the game's rules when it is read."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from hashmark.decision import schemas as decision
from hashmark.decision.schemas import NUMBER, DownNumber, Fields, KickerRating, Name, Strength, Timeouts
from hashmark.decision.state import QUARTER_SECONDS
from hashmark.errors import InputError
from hashmark.live.teams import franchise, team
from hashmark.throws.contract import PlayBody
from hashmark.validation import Input

PENDING = "pending"  # the key of a feed's provisional last scoreboard
MIDFIELD = "50"
REPLAY_SECONDS = 20  # half of the play clock

Next = Literal["snap", "try", "kickoff", "final"]
Choice = Literal["go", "field_goal", "punt", "two_point", "extra_point", "deep", "onside", "none"]
Graphic = Literal["win_probability", "plan", "fourth_down", "try", "chart", "swings", "replay"]
GRAPHICS: tuple[Graphic, ...] = get_args(Graphic)

_CODE = "[A-Za-z]{2,4}"
_CLOCK = re.compile(r"(?:(\d{0,2}):(?=[0-5]\d(?!\d)))?(\d{1,3}(?:\.\d{1,3})?)", re.ASCII)
_SPOT = re.compile(rf"({_CODE})? ?(\d{{1,2}})", re.ASCII)


def clock_seconds(clock: str) -> float:
    """Of "2:09", ":04.3", or seconds alone."""
    if not (found := _CLOCK.fullmatch(clock)):
        raise ValueError("should be minutes and seconds, as in 2:09")
    return 60 * int(found[1] or 0) + float(found[2])


def _clock(text: str) -> str:
    if (seconds := clock_seconds(text)) > QUARTER_SECONDS:
        raise ValueError("cannot be more than 15:00")
    minutes, rest = divmod(seconds, 60)
    return f"{minutes:.0f}:{'0' * (rest < 10)}{round(rest, 3):g}"


def _code(text: str) -> str:
    if not re.fullmatch(_CODE, text):
        raise ValueError("should be a team's code, as in GB or SEA")
    return team(text).code


def _spot(text: str) -> str:
    found = _SPOT.fullmatch(text)
    if found and found[2] == MIDFIELD:
        return MIDFIELD
    if not (found and found[1] and 1 <= int(found[2]) < 50):
        raise ValueError("should be a team and a yard line from 1 to 49, as in SEA 35, or else 50")
    return f"{team(found[1]).code} {int(found[2])}"


def _distance(value: Any) -> int | str:
    text = _as_text(value)
    if isinstance(text, str) and text.capitalize() in ("Goal", "Inches"):
        return text.capitalize()
    if isinstance(text, str) and re.fullmatch(r"0?[1-9]|[1-9][0-9]", text):
        return int(text)
    raise ValueError("should be yards from 1 to 99, Goal or Inches")


def _as_text(value: Any) -> Any:
    """A feed may send a clock, a yard line or a key as a number."""
    return str(value).removesuffix(".0") if type(value) in (int, float) else value


_TEXT = BeforeValidator(_as_text)
_LOWER = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Code = Annotated[str, AfterValidator(_code), WithJsonSchema({"type": "string", "pattern": f"^{_CODE}$"})]
Score = Annotated[int, Field(ge=0, le=100), NUMBER]
Distance = Annotated[
    Annotated[int, Field(ge=1, le=99)] | Literal["Goal", "Inches"], BeforeValidator(_distance)
]


class Matchup(Fields):
    """What holds for a whole game. Kickers, punters and the venue are average unless they are named."""

    home_team: Code = Field(examples=["GB"])
    away_team: Code = Field(examples=["TB"])
    home_favored_by: decision.Spread | None = Field(
        default=None, description="+7 means that the home team is a 7-point favorite. Default: 0."
    )
    opening_kickoff_received_by: Code | None = Field(
        default=None, description="Default: worked out from the scoreboards."
    )
    season: decision.Season = None
    season_type: decision.PartOfSeason = None
    total_line: decision.TotalLine = None
    roof: decision.RoofType = None
    temp: decision.Temperature = None
    wind: decision.Wind = None
    altitude_ft: decision.Altitude = None
    kick_date: decision.KickDate = None
    home_kicker: Name | None = Field(default=None, description="An id or a name from /specialists.")
    away_kicker: Name | None = None
    home_punter: Name | None = None
    away_punter: Name | None = None
    home_kicker_rating: KickerRating | None = Field(default=None, description="As `kicker_rating`.")
    away_kicker_rating: KickerRating | None = None
    home_punter_rating: decision.PunterRating | None = Field(default=None, description="As `punter_rating`.")
    away_punter_rating: decision.PunterRating | None = None
    home_kicker_range: decision.KickerRange | None = Field(default=None, description="As `kicker_range`.")
    away_kicker_range: decision.KickerRange | None = None
    home_offense_short_yardage: Strength | None = Field(
        default=None, description="As `posteam_short_yardage`."
    )
    away_offense_short_yardage: Strength | None = None
    home_defense_short_yardage: Strength | None = Field(
        default=None, description="As `defteam_short_yardage`."
    )
    away_defense_short_yardage: Strength | None = None
    stale_after_seconds: Annotated[float, Field(ge=1, le=3600), NUMBER] = Field(
        default=120.0, description="With no scoreboard for this long, the call leaves the air."
    )
    replay_seconds: Annotated[float, Field(ge=1, le=300), NUMBER] | None = Field(
        default=None, description=f"How long a take keeps the replay on air. Default: {REPLAY_SECONDS}."
    )

    def side(self, code: str) -> Literal["home", "away"] | None:
        """That of the team with this code, or with another of its codes."""
        wanted = franchise(code)
        return (
            "home"
            if wanted == franchise(self.home_team)
            else "away"
            if wanted == franchise(self.away_team)
            else None
        )

    def spelled(self, code: str) -> str:
        """A team's code as this matchup has it, or unchanged if the team is not playing."""
        return {"home": self.home_team, "away": self.away_team, None: code}[self.side(code)]

    def opponent(self, code: str) -> str:
        return self.away_team if self.side(code) == "home" else self.home_team

    @property
    def playoffs(self) -> bool:
        return self.season_type == "POST"

    @model_validator(mode="after")
    def _two_teams(self) -> Self:
        if self.side(self.away_team) == "home":
            raise InputError("away_team", "cannot be the home team")
        if self.opening_kickoff_received_by and not self.side(self.opening_kickoff_received_by):
            raise InputError("opening_kickoff_received_by", f"should be {self.home_team} or {self.away_team}")
        return self


class Scoreboard(Fields):
    """What the scoreboard shows before the next play. A field that is left out keeps its value.

    `description`, `choice` and `key` belong to this scoreboard alone.
    """

    qtr: Annotated[int, Field(ge=1, le=10), NUMBER] | None = Field(
        default=None, description="5 and up is overtime."
    )
    clock: Annotated[str, _TEXT, AfterValidator(_clock)] | None = Field(default=None, examples=["2:09"])
    home_score: Score | None = None
    away_score: Score | None = None
    home_timeouts: Timeouts | None = None
    away_timeouts: Timeouts | None = None
    next: Annotated[Next, _LOWER] | None = Field(
        default=None, description="A scoreboard with a `down` and no `next` is before a snap."
    )
    possession: Code | None = Field(
        default=None, description="On a try or a kickoff, the team that scored or kicks."
    )
    down: DownNumber | None = Field(default=None, description="Like the next two, ignored except on a snap.")
    distance: Distance | None = None
    ball_on: Annotated[str, _TEXT, AfterValidator(_spot)] | None = Field(
        default=None, examples=["TB 8", "50"]
    )
    after_safety: decision.AfterSafety = None
    try_yardline_100: decision.TrySpot = None
    untimed_down: bool | None = Field(
        default=None,
        description="True if a snap or a kickoff is still to come at 0:00. Without it, the half is over.",
    )
    ot_possession: Annotated[int, Field(ge=1, le=3), NUMBER] | None = Field(
        default=None,
        description="That of the team that has the ball or is about to receive it. Default: worked out.",
    )
    description: Annotated[str, Field(max_length=2000)] | None = Field(
        default=None, description="The play that led to this scoreboard."
    )
    choice: Annotated[Choice, _LOWER] | None = Field(
        default=None,
        description="What the coach chose on the play that led to this scoreboard, or `none` for a play"
        " such as a penalty or a kneel. Default: worked out.",
    )
    key: Annotated[str, Field(max_length=80), _TEXT] | None = Field(
        default=None, description="Any name for it. A scoreboard with an earlier key corrects that one."
    )


class Offense(Input):
    possession: Code | None = Field(
        default=None, description="The offense. Default: that of the scoreboard that fits the play's snap."
    )


class PostedPlay(Offense):
    """A tracked pass play, to be replayed."""

    play: PlayBody
