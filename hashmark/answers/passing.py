"""The passing model's results as they are sent, by the routes and by the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from hashmark.answers.options import Options
from hashmark.answers.summaries import rounded, summaries
from hashmark.errors import InputError
from hashmark.models import Models
from hashmark.passing.forest_kernels import LANES
from hashmark.passing.play import Play
from hashmark.passing.results import Completion, Coverage, Ehcp
from hashmark.present.words import interval_text, percent_text
from hashmark.throws.contract import PlayBody
from hashmark.throws.schemas import CompletionBody, CoverageBody, EhcpBody

Json = dict[str, Any]


@contextmanager
def _inside_play() -> Iterator[None]:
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
    with _inside_play():
        play = body.play.to_play()
        return play, models.passing.completion(play)


def ehcp(models: Models, body: EhcpBody) -> tuple[Play, Ehcp]:
    with _inside_play():
        play = body.play.to_play()
        return play, models.passing.ehcp(play, body.anchor, body.imputation, body.fixed)


def coverage(models: Models, body: CoverageBody) -> Coverage:
    with _inside_play():
        return models.passing.coverage(body.play.to_play(), body.receiver, body.defender, body.max_speed)


def _footer(play: Play | None, result: Completion | Ehcp, version: str) -> Json:
    return {
        "posterior_draws": result.draws.shape[-1],
        "imputation_draws": LANES,
        "situation": play.situation._asdict() if play else None,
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


def _frames(result: Ehcp, options: Options) -> list[Json]:
    best, first_down = rounded(np.array([result.probability_best, result.first_down_probability])).tolist()
    return _records(
        time=result.time.tolist(),
        x=result.x.tolist(),
        y=result.y.tolist(),
        ehcp=_summaries(result.draws, options),
        probability_best=best,
        first_down_probability=first_down,
        in_support=result.in_support.tolist(),
    )


def ehcp_json(play: Play, result: Ehcp, options: Options, version: str) -> Json:
    receivers: dict[int, Json] = {}
    for column, frame in zip(result.player.tolist(), _frames(result, options), strict=True):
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
    }


def ehcp_rows(play: Play, result: Ehcp, options: Options, version: str) -> list[Json]:
    """A flat row for each receiver in each frame, with text that is ready for air."""
    best, best_first_down = result.best, result.best_first_down
    shared = {"warnings": " ".join(result.warnings), "model_version": version, **play.situation._asdict()}
    return [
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
        }
        for row, frame in enumerate(_frames(result, options))
    ]


def completion_rows(play: Play | None, result: Completion, options: Options, version: str) -> list[Json]:
    """The answer as one flat row."""
    answer = completion_json(play, result, options, version)
    probability = answer["completion_probability"]
    return [
        {
            "completion_probability": probability["estimate"],
            **{
                f"completion_probability_{key}": probability[key]
                for key in ("sd", "median", "lower", "upper")
            },
            "completion_probability_text": percent_text(probability["estimate"]),
            "interval_text": interval_text(probability["lower"], probability["upper"]),
            **answer["split"],
            "in_support": result.in_support,
            "warnings": " ".join(result.warnings),
            "model_version": version,
        }
    ]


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
