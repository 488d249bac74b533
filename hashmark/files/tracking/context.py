"""What the plays, games and players files say about a play: its situation, its sides and its outcome."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import polars as pl

from hashmark.errors import InputError, TooLargeError
from hashmark.files.tables import PROBLEM, ROW
from hashmark.files.tracking import layouts
from hashmark.files.tracking.description import final_ending
from hashmark.files.tracking.files import File
from hashmark.files.tracking.layouts import Key, Layout, typed_batches
from hashmark.files.tracking.season import season_of
from hashmark.limits import MAX_UPLOAD_PLAYS
from hashmark.passing.play import MAX_PLAYERS, Ending, Heading, PlaySituation
from hashmark.throws.situation import SituationBody
from hashmark.validation import validate

Facts = dict[str, Any]

# The league's feeds, and the years, spell some clubs in more than one way.
SAME_CLUB = {"LAR": "LA", "STL": "LA", "SD": "LAC", "OAK": "LV", "JAC": "JAX", "WSH": "WAS"} | {
    "ARZ": "ARI",
    "BLT": "BAL",
    "CLV": "CLE",
    "HST": "HOU",
}
GAME_CLOCK = re.compile(r"([0-9]{0,2}):([0-5][0-9])(:00)?")  # 2019 and 2021 write MM:SS:00
DESCRIBED_CLOCK = re.compile(rf"\({GAME_CLOCK.pattern}\)")
YARD_LINE = re.compile(r"([A-Za-z]*)\s*([0-9]{1,2})")
PASS_RESULTS: dict[str, Ending] = {
    "C": "complete",
    "I": "incomplete",
    "IN": "intercepted",
    "S": "sacked",
    "R": "scrambled",
}
CAUGHT: dict[Ending | None, bool] = {"complete": True, "incomplete": False, "intercepted": False}
MAX_DESCRIPTION = 2_000
MAX_WEEK = 99


def club(abbreviation: str) -> str:
    return SAME_CLUB.get(abbreviation.upper(), abbreviation.upper())


@dataclass(frozen=True)
class PlayContext:
    key: Key
    facts: Facts

    @property
    def description(self) -> str:
        return " ".join(self.facts.get("play_description", "")[:MAX_DESCRIPTION].split())

    @property
    def offense(self) -> str:
        return club(self._need("possession_team"))

    @property
    def home_has_ball(self) -> bool:
        if "home_team_abbr" not in self.facts:
            raise InputError("home_team_abbr", "is not known for this game; add games.csv")
        return self._is_home("possession_team", self.offense)

    @property
    def heading(self) -> Heading:
        situation = None
        with suppress(InputError):  # The play is still listed, and is skipped with this reason.
            situation = self._situation()
        return Heading(situation, self.description, *map(str, self.key))

    def details(self) -> dict[str, Any]:
        """The fields of a `Play` that do not come from the tracking."""
        ending = self._ending()
        if not 0 <= self.facts.get("week", 0) <= MAX_WEEK:
            raise InputError("week", f"must be from 0 to {MAX_WEEK}")
        return {
            "situation": self._situation(),
            "game": season_of(self.key[0], self.facts),
            "complete": CAUGHT.get(ending),
            "ending": ending,
            "yards_after_catch": self.facts.get("yards_after_catch"),
            "game_id": str(self.key[0]),
            "play_id": str(self.key[1]),
            "week": self.facts.get("week"),
            "description": self.description or None,
        }

    def _ending(self) -> Ending | None:
        result = self.facts.get("pass_result", "").upper()
        if result and result not in PASS_RESULTS:
            raise InputError("pass_result", f"{result!r} is not one of {', '.join(PASS_RESULTS)}")
        if self.facts.get("play_nullified_by_penalty"):
            return "no play"
        return final_ending(self.description, PASS_RESULTS.get(result))

    def _situation(self) -> PlaySituation:
        if self._need("down") == 0:
            raise InputError("down", "is 0: a kickoff or a try, not a pass from scrimmage")
        situation = {
            "qtr": self._need("quarter"),
            "quarter_seconds_remaining": self._seconds_left(),
            "down": self._need("down"),
            "ydstogo": self._need("yards_to_go"),
            "yardline_100": self._yardline_100(),
            "score_differential": self._lead(),
        }
        return validate(SituationBody, situation).snap()

    def _seconds_left(self) -> float:
        if "quarter_seconds_remaining" in self.facts:
            return self.facts["quarter_seconds_remaining"]
        # 2021 leaves the clock out on plays with a penalty, but the description starts with it.
        clock = None if "game_clock" in self.facts else DESCRIBED_CLOCK.match(self.description)
        if not (clock := clock or GAME_CLOCK.fullmatch(self._need("game_clock"))):
            raise InputError("game_clock", f"{self.facts['game_clock']!r} is not minutes:seconds")
        return 60 * int(clock[1] or 0) + int(clock[2])

    def _yardline_100(self) -> int:
        if "yardline_100" in self.facts:
            return self.facts["yardline_100"]
        if "yard_line" not in self.facts:
            side, yards = self.facts.get("yardline_side", ""), self._need("yardline_number")
        elif spot := YARD_LINE.fullmatch(self.facts["yard_line"]):
            side, yards = spot[1], int(spot[2])
        else:
            raise InputError("yard_line", f"{self.facts['yard_line']!r} is not a spot such as 'GB 35'")
        if yards == 50:
            return yards
        if not (side and 0 < yards < 50):
            raise InputError("yardline_number", f"{yards} needs a side of the field, and must be 1 to 50")
        return 100 - yards if self.home_has_ball == self._is_home("yardline_side", club(side)) else yards

    def _lead(self) -> int:
        if "score_differential" in self.facts:
            return self.facts["score_differential"]
        home_lead = self._need("pre_snap_home_score") - self._need("pre_snap_visitor_score")
        return home_lead if self.home_has_ball else -home_lead

    def _is_home(self, field: str, team: str) -> bool:
        home, visitor = club(self._need("home_team_abbr")), club(self._need("visitor_team_abbr"))
        if team not in (home, visitor):
            raise InputError(field, f"{team!r} is neither {home} nor {visitor}")
        return team == home

    def _need(self, field: str) -> Any:
        if field not in self.facts:
            raise InputError(field, "is not given for this play")
        return self.facts[field]


class Context:
    """The facts of many files, merged. Where two files give the same fact, the first is kept."""

    def __init__(self) -> None:
        self.plays: dict[Any, Facts] = {}
        self.games: dict[Any, Facts] = {}
        self.players: dict[Any, Facts] = {}

    def add(self, file: File, layout: Layout) -> None:
        facts, columns, keys = {
            Layout.PLAYS: (self.plays, layouts.PLAYS, [*layouts.KEYS]),
            Layout.PLAYER_PLAYS: (self.plays, layouts.PLAYER_PLAYS, [*layouts.KEYS]),
            Layout.GAMES: (self.games, layouts.GAMES, ["game_id"]),
            Layout.PLAYERS: (self.players, layouts.PLAYERS, ["nfl_id"]),
        }[layout]
        batches: Iterable[pl.DataFrame] = typed_batches(file, columns, keys)
        if layout is Layout.PLAYER_PLAYS:
            batches = [_charting(batches)]
        for key, row in _by_key(file, batches, keys).items():
            facts[key] = row | facts.get(key, {})
        if file.limits and len(facts) > MAX_UPLOAD_PLAYS:
            raise too_many_plays(file)

    def play(self, key: Key) -> PlayContext:
        if key not in self.plays:
            raise InputError("situation", "no plays file has a row for this game and play")
        return PlayContext(key, _sound(self._facts(key)))

    def heading(self, key: Key) -> Heading:
        return PlayContext(key, self._facts(key)).heading

    def _facts(self, key: Key) -> Facts:
        return self.games.get(key[:1], {}) | self.plays.get(key, {})

    def player(self, nfl_id: int) -> Facts:
        facts = _sound(self.players.get((nfl_id,), {}))
        full_name = " ".join(facts[part] for part in ("first_name", "last_name") if part in facts)
        return {"name": full_name or None} | facts


def _charting(batches: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """From a row for each player in each play, one for each play's target, with the play's route runners."""
    targeted = pl.col("was_targetted_receiver")
    ran_route = pl.col("was_running_route") | (pl.col("pff_role").str.to_lowercase() == "pass route")
    rows = pl.concat(batch.filter(targeted | ran_route | pl.col(PROBLEM).is_not_null()) for batch in batches)
    player = pl.col("nfl_id")
    plays = rows.sort(pl.col(PROBLEM).is_null(), ROW).group_by(*layouts.KEYS, maintain_order=True)
    return plays.agg(
        pl.col(ROW, PROBLEM).first(),
        target_nfl_id=player.filter(targeted).unique(maintain_order=True).head(2),  # two are a contradiction
        route_runners=player.filter(ran_route).drop_nulls().unique().head(MAX_PLAYERS),
    ).explode("target_nfl_id", empty_as_null=True)


def too_many_plays(file: File) -> TooLargeError:
    return TooLargeError(file.name, f"takes the upload past {MAX_UPLOAD_PLAYS:,} plays or players; split it")


def _by_key(file: File, batches: Iterable[pl.DataFrame], keys: list[str]) -> dict[Any, Facts]:
    """A bad cell or a contradiction is kept as a `PROBLEM`, which stops only the plays that need the row."""
    rows: dict[Any, Facts] = {}
    for batch in batches:
        for row in (
            batch.drop_nulls(keys).unique(batch.drop(ROW).columns, maintain_order=True).iter_rows(named=True)
        ):
            where = f"{file.name}, row {row.pop(ROW)}"
            facts = {field: value for field, value in row.items() if value is not None}
            if PROBLEM in facts:
                facts[PROBLEM] = (where, facts[PROBLEM])
            earlier = rows.setdefault(tuple(row[key] for key in keys), facts)
            if earlier != facts:
                earlier.setdefault(
                    PROBLEM, (where, f"contradicts an earlier row with its {' and '.join(keys)}")
                )
            if file.limits and len(rows) > MAX_UPLOAD_PLAYS:
                raise too_many_plays(file)
    return rows


def _sound(facts: Facts) -> Facts:
    if PROBLEM in facts:
        raise InputError(*facts[PROBLEM])
    return facts
