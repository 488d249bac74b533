"""Tracked pass plays."""

import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from hashmark import bundled
from hashmark.answers import passing as answers
from hashmark.answers.options import Options
from hashmark.errors import InputError
from hashmark.files import tracking
from hashmark.library.settings import Folder, models_in
from hashmark.passing.ehcp import Anchor
from hashmark.passing.imputation import Imputation
from hashmark.passing.play import Play
from hashmark.present.figures import routes_figure
from hashmark.results.passing import CompletionAnswer, CoverageAnswer, EhcpAnswer
from hashmark.summary import DEFAULT_LEVEL
from hashmark.throws.contract import play_from_json
from hashmark.throws.schemas import CoverageOptions, EhcpOptions
from hashmark.validation import validate

FileName = str | PathLike[str]
GivenPlay = Play | dict[str, Any]  # from `read_plays`, or in the JSON of the routes


def _play(play: GivenPlay) -> Play:
    """Of a whole request body, only its `play` is read."""
    if isinstance(play, Play):
        return play
    return play_from_json(play.get("play", play) if isinstance(play, dict) else play)


def _options(level: float, uncertainty: bool, include_draws: bool) -> Options:
    return validate(Options, {"level": level, "uncertainty": uncertainty, "include_draws": include_draws})


def read_plays(paths: FileName | Iterable[FileName], *more: FileName) -> list[Play]:
    """The pass plays in Big Data Bowl files, in our JSON, or in folders of them.

    A warning counts the plays that could not be read, and gives the first reason.
    """
    named = [*([paths] if isinstance(paths, str | PathLike) else paths), *more]
    skipped: list[tracking.Skipped] = []
    plays = list(tracking.read_plays(map(Path, named), skipped))
    if skipped:
        first = f"{skipped[0].play}: {skipped[0].reason}"
        if not plays:
            raise InputError("files", f"hold no play that can be read; the first is {first}")
        warnings.warn(f"{len(skipped):,} skipped; the first is {first}", stacklevel=2)
    return plays


def example_play() -> Play:
    """A made-up pass play, to try things on."""
    return _play(bundled.example("whole_play"))


def ehcp(
    play: GivenPlay,
    *,
    anchor: Anchor = "throw",
    imputation: Imputation = "similar",
    fixed: Mapping[str, float] | None = None,
    level: float = DEFAULT_LEVEL,
    uncertainty: bool = True,
    include_draws: bool = False,
    models: Folder = None,
) -> EhcpAnswer:
    """Each receiver's expected hypothetical completion probability, and the throw's value, frame by frame."""
    asked = validate(EhcpOptions, {"anchor": anchor, "imputation": imputation, "fixed": fixed})
    options, loaded, tracked = _options(level, uncertainty, include_draws), models_in(models), _play(play)
    result = loaded.throws.ehcp(tracked, asked.anchor, asked.imputation, asked.fixed)
    answer = EhcpAnswer.model_validate(answers.ehcp_json(tracked, result, options, loaded.version))
    return answer.pictured(partial(routes_figure, tracked, result, options.level))


def completion_probability(
    play: GivenPlay | None = None,
    *,
    covariates: Mapping[str, float] | None = None,
    level: float = DEFAULT_LEVEL,
    uncertainty: bool = True,
    include_draws: bool = False,
    models: Folder = None,
) -> CompletionAnswer:
    """The chance that one pass is caught, from its play or from any of its covariates."""
    if (play is None) == (covariates is None):
        raise InputError("play", "or covariates is needed, and not both")
    options, loaded = _options(level, uncertainty, include_draws), models_in(models)
    tracked = None if play is None else _play(play)
    if tracked:
        result = loaded.passing.completion(tracked)
    else:
        result = loaded.passing.completion_of(validate(dict[str, float], covariates, "covariates"))
    return CompletionAnswer.model_validate(answers.completion_json(tracked, result, options, loaded.version))


def coverage(
    play: GivenPlay,
    *,
    receiver: str | None = None,
    defender: str | None = None,
    max_speed: float | None = None,
    level: float = DEFAULT_LEVEL,
    uncertainty: bool = True,
    include_draws: bool = False,
    models: Folder = None,
) -> CoverageAnswer:
    """The path, within a defender's speed, that holds one receiver's EHCP lowest."""
    asked = validate(CoverageOptions, {"receiver": receiver, "defender": defender, "max_speed": max_speed})
    options, loaded = _options(level, uncertainty, include_draws), models_in(models)
    result = loaded.passing.coverage(_play(play), asked.receiver, asked.defender, asked.max_speed)
    return CoverageAnswer.model_validate(answers.coverage_json(result, options, loaded.version))
