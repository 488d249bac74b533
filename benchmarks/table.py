"""A benchmark's results, as a Markdown table."""

from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: str
    against: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None
    aim: str = ""  # Beyond the target. Missing it fails no run.
    aim_met: bool | None = None


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def markdown(rows: Sequence[Row]) -> str:
    verdicts = {True: " (met)", False: " (**missed**)", None: ""}
    cells = [(*row[:4], row.target + verdicts[row.met], row.aim + verdicts[row.aim_met]) for row in rows]
    header = ("What", "Hashmark", "Against", "Ratio", "Target", "Aim")
    used = [column for column in range(len(header)) if any(line[column] for line in cells)]
    lines = [header, ("---",) * len(header), *cells]
    return "\n".join("| " + " | ".join(line[column] for column in used) + " |" for line in lines)
