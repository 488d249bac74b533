"""`hashmark report`"""

import io
from collections import deque
from typing import Annotated, Any, Literal

from typer import Option

from hashmark.commands.output import format_for, write
from hashmark.commands.scoring import Files, Level, Out, Pbp, Scoring, SkippedOut, printable
from hashmark.errors import InputError

Format = Literal["text", "json", "csv"]
REPORT_FORMATS: dict[str, Format] = {".txt": "text", ".json": "json", ".csv": "csv"}

# Each table's title, then its columns as a heading and a pattern.
LAYOUTS = {
    "receivers": (
        "Receivers: catches over EHCP at the throw",
        {
            "Targets": "{targets}",
            "Catches": "{catches}",
            "Expected": "{expected_catches:.1f}",
            "Over EHCP": "{catches_over_ehcp:+z.1f}",
            "Interval": "{lower:+z.1f} to {upper:+z.1f}",
            "Throw, contest": "{throw_and_contest:+z.1f}",
            "Catch": "{catch:+z.1f}",
        },
    ),
    "passers": (
        "Passers: how often the target was each option at the throw",
        {
            "Throws": "{throws}",
            "Most catchable": "{most_catchable:.0%}",
            "Least catchable": "{least_catchable:.0%}",
            "Likeliest first down": "{likeliest_first_down:.0%}",
            "By chance": "{by_chance:.0%}",
        },
    ),
}


def report(
    files: Files,
    out: Out = None,
    format: Annotated[Format | None, Option(show_default="by --out; else text")] = None,
    table: Annotated[
        Literal["receivers", "passers"] | None,
        Option(help="One table alone, as CSV needs.", show_default="both"),
    ] = None,
    at_least: Annotated[int, Option(min=1, help="Leave out players with fewer targets or throws.")] = 1,
    level: Level = 0.95,
    skipped: SkippedOut = None,
    pbp: Pbp = None,
) -> None:
    """Tabulate receivers' catches over EHCP, and the options that passers chose."""
    from hashmark.answers.options import Options
    from hashmark.passing.report import Report
    from hashmark.present.formats import encode, json_bytes
    from hashmark.validation import validate

    format = format or format_for(out, "text", REPORT_FORMATS)
    if format == "csv" and not table:
        raise InputError("--table", "is needed for CSV: receivers or passers")
    validate(Options, {"level": level})
    scoring = Scoring(files, out, skipped, pbp)
    sums = Report(scoring.model)
    deque(scoring.each(sums.add), maxlen=0)
    tables = {
        name: [_rounded(row) for row in rows if row[count] >= at_least]
        for name, rows, count in (
            ("receivers", sums.receivers(level), "targets"),
            ("passers", sums.passers(), "throws"),
        )
        if table in (None, name)
    }
    if format == "json":
        write([json_bytes(tables | {"level": level, "model_version": scoring.version}), b"\n"], out)
    elif format == "csv":
        write(encode(filter(None, tables.values()), format), out)
    else:
        write([_text(tables, level).encode()], out)


def _rounded(row: dict[str, Any]) -> dict[str, Any]:
    return {key: round(value, 4) if isinstance(value, float) else value for key, value in row.items()}


def _text(tables: dict[str, list[dict[str, Any]]], level: float) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    text = io.StringIO()
    console = Console(file=text, width=200, markup=False, emoji=False, color_system=None)
    for name, rows in tables.items():
        title, columns = LAYOUTS[name]
        headings = [Column(h.replace("Interval", f"{level:.0%} interval"), justify="right") for h in columns]
        table = Table(name[:-1].title(), *headings, box=box.SIMPLE_HEAD, pad_edge=False)
        for row in rows:
            table.add_row(printable(row["name"]), *(pattern.format(**row) for pattern in columns.values()))
        console.print(title, table)
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())
