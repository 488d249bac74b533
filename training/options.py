"""What a training run is asked to do."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    pbp: Path  # a folder of nflverse play-by-play
    passes: Path  # a folder of tracked passes
    last_season: int | None = None  # of the play-by-play
    last_week: int | None = None  # of the passes
    refits: int = 200
    seed: int = 0
