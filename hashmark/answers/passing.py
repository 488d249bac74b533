"""The passing model's results as they are sent, by the routes and by the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from hashmark.answers.options import Options
from hashmark.answers.summaries import as_lists, described, rounded, summaries
from hashmark.decision.questions import WIN_PROBABILITY
from hashmark.errors import InputError
from hashmark.models import Models
from hashmark.passing.endings import QUANTILES
from hashmark.passing.forest_kernels import LANES
from hashmark.passing.play import Play
from hashmark.passing.results import Completion, Coverage, Ehcp
from hashmark.present.words import interval_text, percent_text, signed_text
from hashmark.throws.contract import PlayBody
from hashmark.throws.results import Throws
from hashmark.throws.schemas import CompletionBody, CoverageBody, EhcpBody

Json = dict[str, Any]

_ENDING_KEYS = (
    "interception_probability",
    "expected_yards_if_caught",
    "touchdown_probability",
    "yards_if_caught",
)
_VALUE_KEYS = (
    "win_probability", "win_probability_added", "win_probability_added_lower", "win_probability_added_upper",
    "probability_best_value",
)  # fmt: skip


@contextmanager
def inside_play() -> Iterator[None]:
    """Name a fault of the play by its whole path in the body, as the schema's own errors do."""
    try:
        yield
    except InputError as error:
        if error.field.replace("[", ".").partition(".")[0] in PlayBody.model_fields:
            raise type(error)(f"play.{error.field}", error.message) from None
        raise


def completion(models: Models, body: CompletionBody) -> tuple[Play | None, Completion]:
    if body.play is None:
        return None, models.passing.completion_of(body.covariates or {})
    with inside_play():
        play = body.play.to_play()
        return play, models.passing.completion(play)


def ehcp(models: Models, body: EhcpBody) -> tuple[Play, Throws]:
    with inside_play():
        play = body.play.to_play()
        return play, models.throws.ehcp(play, body.anchor, body.imputation, body.fixed)


def coverage(models: Models, body: CoverageBody) -> Coverage:
    with inside_play():
        return models.passing.coverage(body.play.to_play(), body.receiver, body.defender, body.max_speed)


def _footer(play: Play | None, result: Completion | Ehcp, version: str) -> Json:
    return {
        "posterior_draws": result.draws.shape[-1],
        "imputation_draws": LANES,
        "situation": play.whole_situation if play else None,
        "warnings": result.warnings,
        "model_version": version,
    }


def _player(play: Play, column: int) -> Json:
    return {"id": play.ids[column], "name": play.names[column]}


def _records(**columns: list[Any]) -> list[Json]:
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def _summaries(draws: np.ndarray, options: Options) -> list[Json]:
    return summaries(draws.mean(axis=-1), draws, options)


def completion_json(play: Play | None, result: Completion, options: Options, version: str) -> Json:
    probability, ehcp = _summaries(np.array([result.draws, result.ehcp_draws]), options)
    split = rounded(np.array(result.split, dtype=float)).tolist()
    return {
        "completion_probability": probability,
        "ehcp": ehcp,
        "split": {
            "route": split[0],
            "throw_and_contest": split[1],
            "catch": None if result.split.catch is None else split[2],
        },
        "covariates": result.covariates,
        "imputed": result.imputed,
        "in_support": result.in_support,
        **_footer(play, result, version),
    }


def _ending_columns(result: Ehcp, to_goal: int) -> dict[str, Any]:
    if not (endings := result.endings):
        return dict.fromkeys(_ENDING_KEYS, [None] * len(result.time))
    numbers = rounded([endings.interception, endings.expected_yards, endings.touchdown]).tolist()
    yards = [dict(zip(QUANTILES, row, strict=True)) for row in endings.yards_if_caught(to_goal).tolist()]
    return dict(zip(_ENDING_KEYS, [*numbers, yards], strict=True))


def _value_columns(throws: Throws, options: Options) -> dict[str, Any]:
    if not (values := throws.values):
        return dict.fromkeys(_VALUE_KEYS, [None] * len(throws.ehcp.time))
    added, _, _, lower, upper = described(values.added, 100 * (values.draws - values.snap_draws), options)
    numbers = as_lists(np.array([added, lower, upper, values.probability_best]))
    return dict(
        zip(_VALUE_KEYS, [summaries(values.win_probability, values.draws, options), *numbers], strict=True)
    )


def _frames(play: Play, throws: Throws, options: Options) -> list[Json]:
    result = throws.ehcp
    best, first_down = rounded([result.probability_best, result.first_down_probability]).tolist()
    return _records(
        time=result.time.tolist(),
        x=result.x.tolist(),
        y=result.y.tolist(),
        ehcp=_summaries(result.draws, options),
        probability_best=best,
        first_down_probability=first_down,
        in_support=result.in_support.tolist(),
        **_ending_columns(result, play.situation.yardline_100),
        **_value_columns(throws, options),
    )


def ehcp_json(play: Play, throws: Throws, options: Options, version: str) -> Json:
    result, values = throws.ehcp, throws.values
    receivers: dict[int, Json] = {}
    for column, frame in zip(result.player.tolist(), _frames(play, throws, options), strict=True):
        receivers.setdefault(column, _player(play, column) | {"frames": []})["frames"].append(frame)

    def throw(row: int | None) -> Json | None:
        return None if row is None else {"id": play.ids[result.player[row]], "time": float(result.time[row])}

    return {
        "receivers": list(receivers.values()),
        "best": throw(result.best),
        "best_first_down": throw(result.best_first_down),
        "anchor": result.anchor,
        "imputation": result.imputation,
        **_footer(play, result, version),
        "situation": throws.situation,
        "warnings": throws.warnings,
        "best_value": throw(throws.best_value),
        "snap_win_probability": values and summaries(np.array(values.snap), values.snap_draws, options)[0],
        "assumed": throws.assumed,
    }


def _for_air(row: Json) -> Json:
    """A throw that is unlike any in training keeps its numbers, and has no text."""
    return row if row["in_support"] else row | {key: "" for key in row if key.endswith("_text")}


def _flat_value(frame: Json) -> Json:
    chance, yards = frame["win_probability"] or {}, frame["expected_yards_if_caught"]
    return {
        "interception_probability": frame["interception_probability"],
        "interception_probability_text": percent_text(frame["interception_probability"]),
        "expected_yards_if_caught": yards,
        "expected_yards_text": "" if yards is None else f"{round(yards)} yd",
        "touchdown_probability": frame["touchdown_probability"],
        "win_probability": chance.get("estimate"),
        "win_probability_lower": chance.get("lower"),
        "win_probability_upper": chance.get("upper"),
        "win_probability_text": percent_text(chance.get("estimate")),
        "win_probability_added": frame["win_probability_added"],
        "win_probability_added_text": signed_text(frame["win_probability_added"]),
        "probability_best_value": frame["probability_best_value"],
    }


def ehcp_rows(
    play: Play, throws: Throws, options: Options, version: str, mark_target: bool = False
) -> list[Json]:
    """A flat row for each receiver in each frame, with text that is ready for air."""
    result = throws.ehcp
    best, best_first_down, best_value = result.best, result.best_first_down, throws.best_value
    shared = {"warnings": " ".join(throws.warnings), "model_version": version, **play.situation._asdict()}
    game = {name: throws.situation.get(name) for name in WIN_PROBABILITY.fields if name not in shared}
    return [
        _for_air(
            {
                **_player(play, result.player[row]),
                **{key: frame[key] for key in ("time", "x", "y")},
                "ehcp": (ehcp := frame["ehcp"])["estimate"],
                **{f"ehcp_{key}": ehcp[key] for key in ("sd", "median", "lower", "upper")},
                "ehcp_text": percent_text(ehcp["estimate"]),
                "interval_text": interval_text(ehcp["lower"], ehcp["upper"]),
                "probability_best": frame["probability_best"],
                "first_down_probability": frame["first_down_probability"],
                "first_down_probability_text": percent_text(frame["first_down_probability"]),
                "in_support": frame["in_support"],
                "best": row == best,
                "best_first_down": row == best_first_down,
                **shared,
                **({"target": play.ids[result.player[row]] == play.target} if mark_target else {}),
                **_flat_value(frame),
                "best_value": throws.values and row == best_value,
                **game,
            }
        )
        for row, frame in enumerate(_frames(play, throws, options))
    ]


def completion_rows(play: Play | None, result: Completion, options: Options, version: str) -> list[Json]:
    """The answer as one flat row."""
    answer = completion_json(play, result, options, version)
    probability = answer["completion_probability"]
    row = {
        "completion_probability": probability["estimate"],
        **{f"completion_probability_{key}": probability[key] for key in ("sd", "median", "lower", "upper")},
        "completion_probability_text": percent_text(probability["estimate"]),
        "interval_text": interval_text(probability["lower"], probability["upper"]),
        **answer["split"],
        "in_support": result.in_support,
        "warnings": " ".join(result.warnings),
        "model_version": version,
    }
    return [_for_air(row)]


def coverage_json(result: Coverage, options: Options, version: str) -> Json:
    play, covered, actual = result.play, result.covered, result.actual
    mean, actual_mean = _summaries(
        np.array([covered.draws, actual.draws])[:, result.scored].mean(axis=1), options
    )
    frames = np.searchsorted(play.times, covered.time)
    return {
        "receiver": _player(play, result.receiver),
        "defender": _player(play, result.defender),
        "max_speed": round(result.max_speed, 6),
        "mean_ehcp": mean,
        "actual_mean_ehcp": actual_mean,
        "path": _records(
            time=covered.time.tolist(),
            **{
                key: rounded(getattr(play, key)[frames, result.defender]).tolist()
                for key in ("x", "y", "s", "dir")
            },
            ehcp=_summaries(covered.draws, options),
            actual_ehcp=_summaries(actual.draws, options),
            in_support=covered.in_support.tolist(),
        ),
        **_footer(play, covered, version),
    }
