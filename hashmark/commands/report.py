"""`hashmark report`"""

import io
from collections import deque
from string import Formatter
from textwrap import fill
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
LEFT_ON_THE_FIELD = (
    "Passers: win probability left on the field, in percentage points (probably too high: see below)",
    {
        "Throws": "{valued_throws}",
        "Best value": "{best_value:.0%}",
        "Left": "{wp_left:.1f}",
        "Interval": "{wp_left_lower:z.1f} to {wp_left_upper:z.1f}",
        "By chance": "{wp_left_by_chance:.1f}",
        "Marked down": "{wp_left_marked_down:.1f}",
        "Left a throw": "{wp_left_per_throw:.2f}",
        "Interval ": "{wp_left_per_throw_lower:z.2f} to {wp_left_per_throw_upper:z.2f}",
        "By chance ": "{wp_left_per_throw_by_chance:.2f}",
    },
)
NOTE_WIDTH = 110  # characters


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
    """Tabulate receivers' catches over EHCP, the options that passers chose, and what those were worth."""
    from hashmark.answers.options import Options
    from hashmark.present.choice_notes import choice_notes
    from hashmark.present.formats import encode, json_bytes
    from hashmark.throws.report import Report
    from hashmark.validation import validate

    format = format or format_for(out, "text", REPORT_FORMATS)
    if format == "csv" and not table:
        raise InputError("--table", "is needed for CSV: receivers or passers")
    validate(Options, {"level": level})
    scoring = Scoring(files, out, skipped, pbp)
    sums = Report(scoring.models.passing, scoring.models.throws)
    deque(scoring.each(sums.add), maxlen=0)
    tables = {
        name: [_rounded(row) for row in rows if row[count] >= at_least]
        for name, rows, count in (
            ("receivers", sums.receivers(level), "targets"),
            ("passers", sums.passers(level), "throws"),
        )
        if table in (None, name)
    }
    choices = sums.choices(level)
    notes = choice_notes(choices, level) if "passers" in tables else []
    if format == "json":
        beside = {"all_passers": choices and _rounded(choices), "notes": notes} if notes else {}
        write([json_bytes(tables | {"level": level, "model_version": scoring.version} | beside), b"\n"], out)
    elif format == "csv":
        for row in tables.get("passers", ()):
            row["note"] = " ".join(notes)
        write(encode(filter(None, tables.values()), format), out)
    else:
        write([_text(tables, notes, level).encode()], out)


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(inner) for key, inner in value.items()}
    return round(value, 4) + 0.0 if isinstance(value, float) else value  # The sum makes -0.0 plain zero.


def _cell(pattern: str, row: dict[str, Any]) -> str:
    known = all(row[field] is not None for _, field, _, _ in Formatter().parse(pattern) if field)
    return pattern.format(**row) if known else ""


def _text(tables: dict[str, list[dict[str, Any]]], notes: list[str], level: float) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    text = io.StringIO()
    console = Console(file=text, width=200, markup=False, emoji=False, color_system=None)
    shown = [(name, rows, *LAYOUTS[name]) for name, rows in tables.items()]
    if valued := [row for row in tables.get("passers", ()) if row["valued_throws"]]:
        shown.append(("passers", valued, *LEFT_ON_THE_FIELD))
    for name, rows, title, columns in shown:
        headings = [
            Column(heading.strip().replace("Interval", f"{level:.0%} interval"), justify="right")
            for heading in columns
        ]
        table = Table(name[:-1].title(), *headings, box=box.SIMPLE_HEAD, pad_edge=False)
        for row in rows:
            table.add_row(printable(row["name"]), *(_cell(pattern, row) for pattern in columns.values()))
        console.print(title, table)
    text.write("\n\n".join(fill(note, NOTE_WIDTH, break_on_hyphens=False) for note in notes))
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())
