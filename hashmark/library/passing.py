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
from hashmark.files.tracking.play_by_play import Miss, PlayByPlay
from hashmark.library.settings import Folder, models_in
from hashmark.passing.ehcp import Anchor
from hashmark.passing.imputation import Imputation
from hashmark.passing.play import Play
from hashmark.present.figures import routes_figure
from hashmark.results.passing import CompletionAnswer, CoverageAnswer, EhcpAnswer
from hashmark.summary import DEFAULT_LEVEL
from hashmark.throws.contract import in_situation, play_from_json
from hashmark.throws.schemas import CoverageOptions, EhcpOptions
from hashmark.validation import validate

FileName = str | PathLike[str]
GivenPlay = Play | dict[str, Any]  # from `read_plays`, or in the JSON of the routes


def as_play(play: GivenPlay) -> Play:
    """Of a whole request body, only its `play` is read."""
    if isinstance(play, Play):
        return play
    return play_from_json(play.get("play", play) if isinstance(play, dict) else play)


def _options(level: float, uncertainty: bool, include_draws: bool) -> Options:
    return validate(Options, {"level": level, "uncertainty": uncertainty, "include_draws": include_draws})


def _paths(given: FileName | Iterable[FileName]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else [*map(Path, given)]


def _joined(plays: list[Play], pbp: list[Path]) -> list[Play]:
    joined = [*map(PlayByPlay(pbp).join, plays)]
    if misses := [each for each in joined if isinstance(each, Miss)]:
        warnings.warn(f"{len(misses):,} were not joined to pbp; the first is {misses[0].value}", stacklevel=3)
    return [play if isinstance(each, Miss) else each for play, each in zip(plays, joined, strict=True)]


def read_plays(
    paths: FileName | Iterable[FileName], *more: FileName, pbp: FileName | Iterable[FileName] = ()
) -> list[Play]:
    """The pass plays in Big Data Bowl files, in our JSON, or in folders of them.

    A warning counts the plays that could not be read, and gives the first reason. `pbp` is nflverse
    play-by-play, for the timeouts, spread and so on that a throw's value needs.
    """
    skipped: list[tracking.Skipped] = []
    plays = list(tracking.read_plays([*_paths(paths), *_paths(more)], skipped))
    if skipped:
        first = f"{skipped[0].play}: {skipped[0].reason}"
        if not plays:
            raise InputError("files", f"hold no play that can be read; the first is {first}")
        warnings.warn(f"{len(skipped):,} skipped; the first is {first}", stacklevel=2)
    return _joined(plays, files) if (files := _paths(pbp)) else plays


def example_play() -> Play:
    """A made-up pass play, to try things on."""
    return as_play(bundled.example("whole_play"))


def ehcp(
    play: GivenPlay,
    *,
    anchor: Anchor = "throw",
    imputation: Imputation = "similar",
    fixed: Mapping[str, float] | None = None,
    situation: Mapping[str, Any] | None = None,
    level: float = DEFAULT_LEVEL,
    uncertainty: bool = True,
    include_draws: bool = False,
    models: Folder = None,
) -> EhcpAnswer:
    """Each receiver's expected hypothetical completion probability, and the throw's value, frame by frame.

    `situation` adds to the play's own, or changes it.
    """
    asked = validate(EhcpOptions, {"anchor": anchor, "imputation": imputation, "fixed": fixed})
    options, loaded, tracked = _options(level, uncertainty, include_draws), models_in(models), as_play(play)
    if situation:
        tracked = in_situation(tracked, situation)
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
    tracked = None if play is None else as_play(play)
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
    result = loaded.passing.coverage(as_play(play), asked.receiver, asked.defender, asked.max_speed)
    return CoverageAnswer.model_validate(answers.coverage_json(result, options, loaded.version))
