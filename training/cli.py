"""`hashmark-train`: fits the models, or evaluates them."""

import shlex
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hashmark.commands.group import ReportingGroup
from hashmark.errors import HashmarkError, InputError
from training.options import Options

if TYPE_CHECKING:
    from hashmark.artifacts import Manifest

DATA = Path("../shared/data")
NFL4TH = DATA / "peers" / "nfl4th_go_boost.parquet"
REPORTS = ("decision", "completion", "nfl4th", "validation", "intervals", "passing_validation")
_TRAIN_EXTRA = ("bartz", "filelock", "joblib", "lightgbm", "matplotlib", "scipy", "sklearn")

cli = typer.Typer(cls=ReportingGroup, add_completion=False, subcommand_metavar="")


@cli.callback(invoke_without_command=True, context_settings={"allow_interspersed_args": True})
def train(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            help="Any of win_probability, conversion, field_goal, punt, clock, kickoff, completion and"
            " pass_endings; `decision` for the first six. win_probability is fitted with any of the next"
            " five. Or `evaluate`, followed by any of the reports decision, completion and nfl4th (the"
            " default), validation, intervals and passing_validation.",
            show_default="all but pass_endings",
        ),
    ] = None,
    pbp: Annotated[Path, typer.Option(help="A folder of nflverse play-by-play.")] = DATA / "pbp",
    passes: Annotated[Path, typer.Option(help="A folder of tracked passes.")] = DATA / "passes",
    out: Annotated[Path, typer.Option(help="The model folder to write.")] = Path("models"),
    last_season: Annotated[
        int | None,
        typer.Option(help="The last of the play-by-play to fit on.", show_default="all; 2021 to evaluate"),
    ] = None,
    last_week: Annotated[
        int | None, typer.Option(help="The last of the passes to fit on.", show_default="all; 12 to evaluate")
    ] = None,
    refits: Annotated[int, typer.Option(min=2, help="Refits on games drawn with replacement.")] = 200,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    sparse: Annotated[
        bool, typer.Option(help="Let the completion model learn which covariates to split on.")
    ] = Options.sparse,
    players: Annotated[
        bool, typer.Option(help="Give the completion model an effect for each receiver and passer.")
    ] = Options.players,
    docs: Annotated[Path, typer.Option(help="Where `evaluate` writes its figures.")] = Path("docs"),
    nfl4th: Annotated[Path, typer.Option(help="nfl4th's published go_boost, for its report.")] = NFL4TH,
) -> None:
    """Fit Hashmark's models. The output folder changes only once the whole new set has been checked."""
    if absent := [name for name in _TRAIN_EXTRA if find_spec(name) is None]:
        raise HashmarkError(
            f"training needs {', '.join(absent)}: install the extra, `pip install '.[train]'`"
        )

    from hashmark.decision.engine import MODELS
    from training import run

    options = Options(pbp, passes, last_season, last_week, refits, seed, sparse, players)
    names = [name.replace("-", "_") for name in names or ()]
    if names[:1] == ["evaluate"]:
        usual = REPORTS[:3] if nfl4th.is_file() else REPORTS[:2]
        run.evaluate(_known(names[1:] or usual, REPORTS), options, out, nfl4th, docs)
        typer.echo(f"Wrote {docs / 'models.md'}")
        return
    chosen = _known(names or ["decision", "completion"], [*MODELS, "completion", "pass_endings", "decision"])
    if "decision" in chosen:
        chosen = chosen - {"decision"} | set(MODELS)
    if run.with_dependents(chosen) != chosen:
        typer.echo(f"win_probability is solved from these, so it is fitted again too, on {pbp}.", err=True)
    manifest = run.train(chosen, options, out)
    typer.echo(f"Wrote {', '.join(sorted(run.with_dependents(chosen)))} to {out}")
    typer.echo(_how_to_serve(out, manifest))


def _how_to_serve(folder: Path, manifest: "Manifest") -> str:
    from hashmark.passing.license import license_notice

    lines = [
        "No service uses these models until it is started, or restarted, with their folder:",
        f"    HASHMARK_MODELS={shlex.quote(str(folder.resolve()))} hashmark serve",
        f"Its answers then have the model_version {manifest.version}. Every command reads that setting.",
        license_notice(manifest),
    ]
    return "\n".join(filter(None, lines))


def _known(names: Sequence[str], choices: Sequence[str]) -> set[str]:
    for name in names:
        if name not in choices:
            raise InputError(name, f"is not one of {', '.join(choices)}")
    return set(names)
