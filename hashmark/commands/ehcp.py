"""`hashmark ehcp`"""

import re
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from hashmark.commands.output import format_for, write
from hashmark.commands.scoring import Files, Level, Out, Pbp, Scoring, SkippedOut
from hashmark.errors import InputError

if TYPE_CHECKING:
    from hashmark.passing.play import Play

Format = Literal["json", "csv"]
EHCP_FORMATS: dict[str, Format] = {".json": "json", ".csv": "csv"}


def ehcp(
    files: Files,
    out: Out = None,
    format: Annotated[Format | None, Option(show_default="by --out; else csv")] = None,
    figures: Annotated[
        Path | None, Option(file_okay=False, help="A folder to draw each play's routes and posteriors in.")
    ] = None,
    anchor: Annotated[
        Literal["throw", "arrival"], Option(help="Whether each frame is when the ball leaves, or arrives.")
    ] = "throw",
    imputation: Annotated[
        Literal["similar", "pooled"], Option(help="Draw arrivals from similar passes, or from all.")
    ] = "similar",
    fixed: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A covariate to hold.")] = None,
    game_id: Annotated[str | None, Option(help="Only this game.")] = None,
    play_id: Annotated[str | None, Option(help="Only this play.")] = None,
    level: Level = 0.95,
    skipped: SkippedOut = None,
    pbp: Pbp = None,
) -> None:
    """Score every receiver in every frame of some tracked plays, and draw the plays."""
    from hashmark.answers.options import Options
    from hashmark.answers.passing import completion_json, ehcp_json, ehcp_rows
    from hashmark.present.figures import posterior_figure, routes_figure
    from hashmark.present.formats import encode
    from hashmark.validation import validate

    format = format or format_for(out, "csv", EHCP_FORMATS)
    options, held = validate(Options, {"level": level}), _held(fixed or [])
    scoring = Scoring(files, out, skipped, pbp)
    models, version, numbers = scoring.models, scoring.version, count(1)
    if figures:
        figures.mkdir(parents=True, exist_ok=True)

    def score(play: "Play") -> list[dict[str, Any]]:
        result = models.throws.ehcp(play, anchor, imputation, held)
        thrown = play.target is not None and play.throw_time is not None
        completion = models.passing.completion(play) if thrown and (figures or format == "json") else None
        # Plays with no ids are told apart by their place among those scored.
        source = {"play": next(numbers), "game_id": play.game_id, "play_id": play.play_id}
        if figures:
            stem = _stem(play) or f"play-{source['play']}"
            write([routes_figure(play, result, level).encode()], figures / f"{stem}_routes.svg")
            write(
                [posterior_figure(play, result.ehcp, completion, level).encode()],
                figures / f"{stem}_posterior.svg",
            )
        if format == "csv":
            return [source | row for row in ehcp_rows(play, result, options, version, mark_target=True)]
        real = {name: getattr(play, name) for name in ("description", "target", "throw_time", "arrival_time")}
        real["completion"] = completion and completion_json(play, completion, options, version)
        return [source | real | ehcp_json(play, result, options, version)]

    def wanted(play: "Play") -> bool:
        return game_id in (None, play.game_id) and play_id in (None, play.play_id)

    write(encode(scoring.each(score, wanted), format), out)


def _held(pairs: list[str]) -> dict[str, float]:
    from hashmark.passing.catalog import Table
    from hashmark.passing.fixed import with_values
    from hashmark.validation import validate

    if bad := [pair for pair in pairs if "=" not in pair]:
        raise InputError("--fixed", f"{bad[0]!r} should be NAME=VALUE, such as separation=2")
    held = validate(dict[str, float], dict(pair.split("=", 1) for pair in pairs), "--fixed")
    with_values(Table.unknown(1), held, "--fixed")  # A wrong name is refused now, and not once a play.
    return held


def _stem(play: "Play") -> str | None:
    """The play's ids as a file name, where they are safe as one."""
    ids = [play.game_id or "", play.play_id or ""]
    return "_".join(ids) if re.fullmatch(r"\w[\w-]* [A-Za-z0-9-]+", " ".join(ids), re.ASCII) else None
