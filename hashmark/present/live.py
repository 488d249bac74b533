"""A live game as one flat row, which has the same keys in every state of the game.

Graphics bind to these keys, some by position, so a new key goes last.
"""

from hashmark.present import words
from hashmark.present.air import PLAY_TEXT, Answer, Row, air_rows

SIDES = ("home", "away")
MOST_OPTIONS = 3

_CALL_TEXTS = (
    "recommendation_text", "why_text", "confidence_text", "edge_text", "edge_size_text", "break_even_text"
)  # fmt: skip
_OPTION_TEXTS = ("win_probability_text", "success_probability_text")


def _clock_text(answer: Answer, qtr: int, clock: str) -> str:
    period = words.period_text(qtr)
    minutes, seconds = clock.split(":")
    return {
        "playing": words.clock_text(qtr, 60 * int(minutes) + float(seconds)),
        "halftime": "HALFTIME",
        "final": "FINAL" if qtr <= 4 else f"FINAL/{period}",
    }.get(answer["status"], f"END {period}")


def _down_text(board: Row) -> str:
    if board["next"] != "snap":
        return PLAY_TEXT[board["next"]]
    territory, _, yards = board["ball_on"].rpartition(" ")
    to_the_goal = territory != board["possession"] and board["distance"] == int(yards)
    return f"{words.ordinal_text(board['down'])} & {'Goal' if to_the_goal else board['distance']}"


def _side(answer: Answer, side: str) -> Row:
    team, board = answer["teams"][side], answer["scoreboard"] or {}
    chance = answer[f"{side}_win_probability"]["estimate"]
    return {
        f"{side}_team": team["code"],
        f"{side}_name": team["name"],
        f"{side}_nickname": team["nickname"],
        f"{side}_color": team["colors"][0],
        f"{side}_second_color": team["colors"][1],
        f"{side}_score": board.get(f"{side}_score", 0),
        f"{side}_timeouts": board.get(f"{side}_timeouts", 3),
        f"{side}_win_probability": chance,
        f"{side}_win_probability_text": words.percent_text(chance, answer["status"] == "final"),
    }


def _scoreboard(answer: Answer) -> Row:
    board = answer["scoreboard"] or {}
    in_play = board if answer["status"] in ("playing", "end_of_quarter") else {}
    return {
        "clock_text": _clock_text(answer, board["qtr"], board["clock"]) if board else "",
        "possession": in_play.get("possession") or "",
        "down_text": _down_text(in_play) if in_play else "",
        "ball_on_text": in_play.get("ball_on") or "",
        "description": board.get("description") or "",
    }


def _advice(answer: Answer) -> Row:
    plan, call = answer["plan"], answer["call"] or {}
    rows = air_rows(call or plan) if call or plan else [{}]
    said = rows[0] if call else {"why_text": rows[0].get("why_text")}
    row = {
        "plan_text": rows[0].get("plan_text", ""),
        "question": call.get("question", ""),
        "call_team": call.get("team", ""),
        "recommendation": call.get("recommendation", ""),
        **{name: said.get(name) or "" for name in _CALL_TEXTS},
    }
    for number, option in enumerate([*(rows if call else []), *[{}] * MOST_OPTIONS][:MOST_OPTIONS], 1):
        row[f"option_{number}_text"] = option.get("option_text", "")
        row |= {f"option_{number}_{name}": option.get(name, "") for name in _OPTION_TEXTS}
        row[f"option_{number}_recommended"] = option.get("recommended", False)
    return row


def _replay(answer: Answer) -> Row:
    """A replay is of the past and leaves the air by itself, so it does not go stale."""
    if answer["replay"] is None:
        return {"replay_on_air": False, "replay_text": ""}
    snap = answer["replay"]["situation"]
    down = words.down_text(snap["down"], snap["ydstogo"], snap["yardline_100"])
    clock = words.clock_text(snap["qtr"], snap["quarter_seconds_remaining"])
    return {"replay_on_air": answer["graphics"]["replay"], "replay_text": f"{down}, {clock}"}


def _on_air(answer: Answer, covered: bool) -> Row:
    """Whether each graphic is taken, fresh, and has something to show. The replay covers all but the bug."""
    question = answer["call"] and answer["call"]["question"]
    has = {
        "plan": bool(answer["plan"]),
        "fourth_down": question == "fourth_down",
        "try": question == "two_point",
    }
    has |= dict.fromkeys(["chart", "swings"], answer["status"] != "pregame")
    return {
        f"{name}_on_air": taken and not answer["stale"] and (name not in has or (has[name] and not covered))
        for name, taken in answer["graphics"].items()
        if name != "replay"
    }


def live_row(answer: Answer) -> Row:
    replay = _replay(answer)
    return {
        **{name: answer[name] for name in ("id", "revision", "status", "stale")},
        **{key: value for side in SIDES for key, value in _side(answer, side).items()},
        **_scoreboard(answer),
        **_advice(answer),
        **_on_air(answer, covered=replay["replay_on_air"]),
        "warnings": "; ".join(answer["warnings"]),
        "model_version": answer["model_version"],
        **replay,
    }
