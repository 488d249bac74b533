"""`/game-review`: one game from a file of play-by-play, for the console."""

from typing import Any

import polars as pl
from fastapi import APIRouter
from pydantic import Field

from app import words
from app.api.decision import shapes
from app.api.decision.air import OPTION_TEXT
from app.api.decision.answers import FOURTH_DOWN, WIN_PROBABILITY, Answer, Asked, Desk
from app.api.decision.files import TYPES, play_situations, typed_plays
from app.api.decision.routes import UPLOADS, desk, uploaded_file
from app.api.query import Options, Query
from app.api.routing import Call, route
from app.api.summary import DECIMALS
from app.decision import pbp
from app.decision.review import CHOICES, cost, elapsed_seconds, for_home
from app.errors import InputError, TooLargeError
from app.limits import MAX_GAME_ROWS
from app.tables import ROW
from app.validation import validate

# Columns that are only shown, so a bad cell in one is a blank and not an error.
SHOWN: dict[str, type] = {"play_id": float, "desc": str, "home_score": float, "away_score": float}

router = APIRouter(tags=["Decisions"])


class ReviewQuery(Query):
    game_id: str | None = Field(None, description="Default: the first game in the file.")


def _play(play: dict[str, Any], answer: Answer) -> dict[str, Any]:
    situation = answer["situation"]
    qtr, seconds = situation["qtr"], situation["quarter_seconds_remaining"]
    at_home = play["posteam"] == play["home_team"]
    return {
        "row": play[ROW],
        "play_id": play["play_id"],
        "qtr": qtr,
        "quarter_seconds_remaining": seconds,
        "elapsed_seconds": elapsed_seconds(qtr, seconds, situation["season"], situation["season_type"]),
        "clock_text": words.clock_text(qtr, seconds),
        "posteam": play["posteam"],
        "description": play["desc"],
        "home_win_probability": round(for_home(answer["win_probability"]["estimate"], at_home), DECIMALS),
    }


def _fourth_down(play_type: str, answer: Answer) -> dict[str, Any]:
    situation, choice = answer["situation"], CHOICES.get(play_type)
    values = {
        name: option["win_probability"] and option["win_probability"]["estimate"]
        for name, option in answer["options"].items()
    }
    given_up = cost(values, choice)
    return {
        "choice": choice,
        "recommendation": answer["recommendation"],
        "confidence": answer["confidence"],
        "go_boost": answer["go_boost"]["estimate"],
        "cost": given_up and round(given_up, DECIMALS),
        "win_probabilities": values,
        "down_text": words.down_text(4, situation["ydstogo"], situation["yardline_100"]),
        "spot_text": words.spot_text(situation["yardline_100"]),
        "score_text": words.score_text(situation["score_differential"]),
        "choice_text": OPTION_TEXT[choice] if choice else play_type.replace("_", " ").upper(),
        "recommendation_text": OPTION_TEXT[answer["recommendation"]],
        "fields": {name: value for name, value in situation.items() if value is not None},
    }


def _review(snaps: Desk, decisions: Desk, entries: list[Any], plays: pl.DataFrame) -> dict[str, Any]:
    rows = list(zip(plays.iter_rows(named=True), entries, strict=True))
    asked = [(play, entry) for play, entry in rows if isinstance(entry, Asked)]
    answers = snaps.answers([entry for _, entry in asked])
    shown = [_play(play, answer) for (play, _), answer in zip(asked, answers, strict=True)]
    # A row with a down but no play type is a marker, such as the end of a quarter.
    fourth = [i for i, (play, entry) in enumerate(asked) if entry.situation.down == 4 and play["play_type"]]
    decided = decisions.answers([asked[i][1] for i in fourth])
    fourth_downs = [
        shown[i] | _fourth_down(asked[i][0]["play_type"], answer)
        for i, answer in zip(fourth, decided, strict=True)
    ]

    def total_cost(at_home: bool) -> float:
        theirs = (d for d in fourth_downs if (d["posteam"] == plays["home_team"][0]) == at_home)
        return round(sum(d["cost"] or 0.0 for d in theirs), DECIMALS)

    return {
        "plays": sorted(shown, key=lambda play: play["elapsed_seconds"]),
        "fourth_downs": sorted(fourth_downs, key=lambda play: play["elapsed_seconds"]),
        "home_cost": total_cost(True),
        "away_cost": total_cost(False),
        "skipped": [{"row": play[ROW], "reason": str(e)} for play, e in rows if isinstance(e, InputError)],
    }


@route(router, "POST", "/game-review", query=ReviewQuery, response=shapes.Review, uploads=UPLOADS, run="job")
def game_review(call: Call[ReviewQuery]) -> object:
    """A game's win probability play by play, and what each fourth-down choice cost.

    The body is nflverse play-by-play, as CSV or parquet. The answer also lists the file's other games.
    """
    table = pl.concat(uploaded_file(call).batches(TYPES | SHOWN, required=[*pbp.REQUIRED, "play_type"]))
    plays = typed_plays(table, TYPES | SHOWN)
    games = (
        plays.select(*shapes.Game.model_fields)
        .drop_nulls("game_id")
        .unique("game_id", keep="first", maintain_order=True)
    )
    if games.is_empty():
        raise InputError("body", "has no plays")
    game_id = call.query.game_id or games["game_id"][0]
    in_game = plays["game_id"].eq_missing(game_id)
    if not in_game.any():
        raise InputError("game_id", f"is not in the file, whose first game is {games['game_id'][0][:80]}")
    if in_game.sum() > MAX_GAME_ROWS:
        raise TooLargeError("game_id", f"has more than {MAX_GAME_ROWS:,} rows, which no one game has")

    snaps = desk(WIN_PROBABILITY, call, validate(Options, {"uncertainty": False}))
    # The whole file is worked out, since a team that did not kick in this game keeps its last kicker.
    entries = list(play_situations(table, WIN_PROBABILITY).filter(in_game).entries(snaps))
    review = _review(snaps, desk(FOURTH_DOWN, call, validate(Options, {})), entries, plays.filter(in_game))
    warnings = (warning for entry in entries if isinstance(entry, Asked) for warning in entry.warnings)
    return {
        "games": games.to_dicts(),
        "game": games.row(by_predicate=pl.col("game_id") == game_id, named=True) | review,
        "warnings": list(dict.fromkeys(warnings)),
        "model_version": call.models.version,
    }
