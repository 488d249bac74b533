"""What `hashmark ehcp` and `hashmark report` share: going through the plays of some files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from hashmark.commands.output import check_output, progress, write
from hashmark.errors import InputError

if TYPE_CHECKING:
    from hashmark.files.tracking import Skipped
    from hashmark.files.tracking.play_by_play import Miss
    from hashmark.passing.play import Play

T = TypeVar("T")

NAMED_FOR_EACH_REASON = 5
REASONS_SHOWN = 20

Files = Annotated[
    list[Path],
    typer.Argument(help="Big Data Bowl files (CSV or parquet), plays in JSON, or folders of them."),
]
Out = Annotated[Path | None, typer.Option("--out", "-o", dir_okay=False, help="A file to write.")]
SkippedOut = Annotated[
    Path | None,
    typer.Option(dir_okay=False, help="A CSV file to list every skipped play in, with its reason."),
]
Pbp = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE",
        help="nflverse play-by-play, for the timeouts, spread and so on that a throw's value needs. "
        "Repeat it for each season.",
    ),
]
Level = Annotated[float, typer.Option(help="The probability that each interval holds.")]


class Scoring:
    def __init__(
        self, paths: list[Path], out: Path | None, skipped_out: Path | None, pbp: list[Path] | None = None
    ) -> None:
        from hashmark.files.tracking import find_files
        from hashmark.files.tracking.play_by_play import PlayByPlay
        from hashmark.models import Models
        from hashmark.settings import Settings

        joined = [path.resolve() for path in pbp or ()]  # They may lie in a folder of tracking.
        self._files = [file for file in find_files(paths) if Path(file.name).resolve() not in joined]
        self._skipped_out = skipped_out
        inputs = [*(Path(file.name) for file in self._files), *joined]
        check_output(out, inputs)
        check_output(skipped_out, inputs, "--skipped")
        if out and skipped_out and out.resolve() == skipped_out.resolve():
            raise InputError("--skipped", "is the same file as --out: name another")
        self._pbp = PlayByPlay(pbp) if pbp else None
        self.models = Models(Settings().models)
        self.version = self.models.version

    def each(self, score: Callable[["Play"], T], wanted: Callable[["Play"], bool] = bool) -> Iterator[T]:
        """`score` of each wanted play. One that cannot be read or scored is reported, and the rest go on."""
        from hashmark.files.tracking import PlayReader, Skipped
        from hashmark.files.tracking.play_by_play import Miss

        scored = no_flight = 0
        misses: Counter[Miss] = Counter()
        with progress() as bar:
            task = bar.add_task("Counting plays", total=None)
            reader = PlayReader(self._files)
            bar.update(task, description="Scoring", total=reader.total)
            for play in filter(wanted, reader.plays()):
                joined = self._pbp.join(play) if self._pbp else play
                try:
                    result = score(play if isinstance(joined, Miss) else joined)
                except InputError as error:
                    reader.skipped.append(Skipped(reader.where, str(error)))
                else:
                    scored += 1
                    no_flight += play.throw_time is not None and play.arrival_time is None
                    if isinstance(joined, Miss):
                        misses[joined] += 1
                    yield result
                bar.update(task, completed=reader.done)
        self._tell_of(reader.skipped)
        if not scored:
            raise InputError("files", f"none of their {reader.total:,} plays was scored")
        flights = f" ({no_flight:,} with no ball flight, so the arrival is imputed)" if no_flight else ""
        typer.echo(f"Scored {scored:,} of {reader.total:,} plays{flights}.", err=True)
        if self._pbp:
            typer.echo(_joined_text(scored, misses), err=True)

    def _tell_of(self, skipped: list["Skipped"]) -> None:
        import polars as pl

        from hashmark.present.csv_text import write_csv

        if self._skipped_out:
            table = pl.DataFrame(skipped, {"play": pl.String, "reason": pl.String}, orient="row")
            write([write_csv(table).encode()], self._skipped_out)
        by_reason = defaultdict(list)
        for play, reason in skipped:
            by_reason[reason].append(play)
        shown = 0
        for reason, plays in list(by_reason.items())[:REASONS_SHOWN]:
            named = plays[:NAMED_FOR_EACH_REASON]
            shown += len(named)
            typer.echo("\n  ".join(map(printable, [f"Skipped {len(plays):,}: {reason}", *named])), err=True)
        if shown < len(skipped):
            typer.echo(f"{len(skipped):,} were skipped in all. --skipped FILE lists every one.", err=True)


def _joined_text(scored: int, misses: Counter["Miss"]) -> str:
    reasons = ", ".join(f"{count:,} {miss.value}" for miss, count in misses.most_common())
    left = f"left {misses.total():,} with defaults" + (f": {reasons}" if reasons else "")
    return f"Joined {scored - misses.total():,} to the play-by-play, and {left}."


def printable(text: str) -> str:
    """A file's text, without the control codes that a terminal would obey."""
    return "".join(filter(str.isprintable, text))
