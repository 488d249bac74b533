"""A replayed pass as a flat row for each receiver at the throw, the best throw first.

Graphics bind to these keys, some by position, so a new key goes last.
"""

from collections.abc import Sequence

from hashmark.present import words
from hashmark.present.air import Answer, Row

NAME_LENGTH = 28  # characters, so that a sentence with two names fits a line
CLOSE_POINTS = 0.5  # of win probability: half of a clear edge on fourth down. Less is no fault to put on air.

BLANK_ROW: Row = {
    "play_revision": None, "receivers": 0, "rank": None, "id": "", "name": "",
    "in_support": False, "target": False, "best_value": False, "best": False, "mark_text": "",
    "ehcp_text": "", "interval_text": "", "win_probability_added_text": "", "win_probability_text": "",
    "expected_yards_text": "", "first_down_probability_text": "", "interception_probability_text": "",
    "ehcp": None, "ehcp_lower": None, "ehcp_upper": None, "win_probability_added": None,
    "win_probability": None, "win_probability_lower": None, "win_probability_upper": None,
    "probability_best_value": None, "expected_yards_if_caught": None, "first_down_probability": None,
    "touchdown_probability": None, "interception_probability": None, "time": None, "x": None, "y": None,
    "possession": "", "team_nickname": "", "down_text": "", "spot_text": "", "clock_text": "",
    "score_text": "", "moment_text": "", "why_text": "", "description": "", "warnings": "",
    "model_version": "",
}  # fmt: skip


def _name(row: Row) -> str:
    """On one line, and with no unseen character that could turn a sentence around."""
    name = " ".join("".join(c if c.isprintable() else " " for c in row["name"] or "").split()) or row["id"]
    return name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 1]}…"


def _worth(row: Row) -> tuple[bool, bool, float]:
    """By value, or by the chance of a catch if there are no values. The flags settle a tie in rounding."""
    valued = row["win_probability"] is not None
    figure, flag = ("win_probability", "best_value") if valued else ("ehcp", "best")
    return row["in_support"], bool(row[flag]), row[figure] if row["in_support"] else 0


def _mark(row: Row, thrown: bool) -> str:
    marks = {
        "BEST THROW": row["best_value"],
        "MOST CATCHABLE": row["best"] and row["win_probability"] is None,
        "THROWN TO" if thrown else "TARGET": row["target"],
    }
    return " · ".join(mark for mark, applies in marks.items() if applies)


def _why(ranked: Sequence[Row]) -> str:
    first, target = ranked[0], next((row for row in ranked if row["target"]), None)
    if not first["in_support"]:
        return "The model rates no throw at this moment."
    if not first["best_value"]:
        return f"The most catchable throw was to {_name(first)}."
    if target is None or not target["in_support"]:
        return f"The model's best throw was to {_name(first)}."
    if target is first:
        return f"The throw to {_name(first)} was the model's best."
    best, made = (float(row["win_probability_added_text"]) for row in (first, target))  # so that it adds up
    if (points := round(best - made, 1)) < CLOSE_POINTS:
        return f"The throw to {_name(target)} was worth about as much as the model's best."
    return f"The model prefers {_name(first)} to {_name(target)}, by {points:.1f} points of win probability."


def _snap(play: Answer, time: float) -> Row:
    snap, offense = play["throw"]["situation"], play["offense"] or {}
    score = " · ".join(f"{team} {points}" for team, points in (play["score"] or {}).items())
    return {
        "play_revision": play["revision"],
        "possession": offense.get("code", ""),
        "team_nickname": offense.get("nickname", ""),
        "down_text": words.down_text(snap["down"], snap["ydstogo"], snap["yardline_100"], snap.get("inches")),
        "spot_text": words.spot_text(snap["yardline_100"]),
        "clock_text": words.clock_text(snap["qtr"], snap["quarter_seconds_remaining"]),
        "score_text": score or words.score_text(snap["score_differential"]),
        "moment_text": f"{time:.1f} S AFTER THE SNAP" if play["throw_time"] is None else "AT THE THROW",
        "description": play["description"] or "",
    }


def replay_rows(answer: Answer, receivers: Sequence[Row]) -> list[Row]:
    """`receivers` are the flat rows of EHCP at the throw. Those not in support come last, with no rank."""
    play = answer["play"]
    ranked = sorted(receivers, key=_worth, reverse=True)
    shared = _snap(play, ranked[0]["time"]) | {
        "receivers": len(ranked),
        "why_text": _why(ranked),
        "warnings": " ".join(answer["warnings"]),
    }
    return [
        BLANK_ROW
        | {name: value for name, value in row.items() if name in BLANK_ROW}
        | shared
        | {
            "rank": rank if row["in_support"] else None,
            "name": _name(row),
            "best_value": bool(row["best_value"]),
            "mark_text": _mark(row, play["throw_time"] is not None),
        }
        for rank, row in enumerate(ranked, 1)
    ]
