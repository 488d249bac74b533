"""What a training run is asked to do."""

from dataclasses import dataclass
from pathlib import Path

_PBP_SUFFIXES = (".parquet", ".csv", ".csv.gz", ".xlsx", ".zip")


@dataclass(frozen=True)
class Options:
    pbp: Path  # a folder of nflverse play-by-play
    passes: Path  # a folder of tracked passes
    last_season: int | None = None  # of the play-by-play
    last_week: int | None = None  # of the passes
    refits: int = 200
    seed: int = 0
    sparse: bool = False  # whether the completion model has Linero's prior on its splits
    players: bool = False  # whether it has receivers' and passers' effects


def pbp_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.name.lower().endswith(_PBP_SUFFIXES))
