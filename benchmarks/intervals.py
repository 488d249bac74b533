"""How often a passing interval holds the gap between two models, each fitted on half of the games.

Run it with `python -m benchmarks.intervals DATA`. It scores the whole plays' frames that are in support.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import NormalDist

import numpy as np

from benchmarks.ehcp import real_plays
from benchmarks.table import Row, markdown
from hashmark.artifacts import read_artifact
from hashmark.bundled import SHIPPED_MODELS
from hashmark.passing.model import ENDINGS, PassingModel
from hashmark.passing.play import Play
from training.passing.bart import Sampler
from training.passing.completion import fit_passes
from training.passing.dataset import read_passes, through_week
from training.passing.evaluation import LAST_FITTED_WEEK

LEVEL = 0.8
SPLITS = (2, 3, 4)  # seeds; 0 and 1 set the width of EHCP's interval
SAMPLER = Sampler(chains=1, burn_in=800, kept=200, keep_every=8)
NAMES = ("EHCP", "Yards if caught", "Interception, if not caught")


def _draws(model: PassingModel, plays: list[Play]) -> Iterator[np.ndarray]:
    """[NAMES, frame, draw] for each play, with NaN out of support."""
    for result in map(model.ehcp, plays):
        e = result.endings
        assert e
        draws = np.array([result.draws, e.expected_yards[:, None] + e.further, e.picked])
        yield np.where(result.in_support[:, None], draws, np.nan)


def measure(data: Path) -> list[Row]:
    passes = through_week(read_passes(data / "passes", data / "pbp"), LAST_FITTED_WEEK)
    games, plays = passes.facts["game"].rank("dense").to_numpy(), real_plays(data)
    endings, held = read_artifact(SHIPPED_MODELS, ENDINGS), []
    for seed in SPLITS:
        side = np.random.default_rng(seed).permutation(games.max() + 1)[games] % 2
        fits = (fit_passes(passes.rows(side == half), 2 * seed + half, SAMPLER) for half in range(2))
        a, b = (np.concatenate([*_draws(PassingModel(fit, endings), plays)], axis=1) for fit in fits)
        gaps = np.abs(a.mean(axis=2) - b.mean(axis=2)) / np.hypot(a.std(axis=2), b.std(axis=2))
        held.append((gaps[:, ~np.isnan(gaps[0])] < NormalDist().inv_cdf((1 + LEVEL) / 2)).mean(axis=1))
    return [
        Row(
            f"{name}: the {LEVEL:.0%} interval holds",
            f"{shares.mean():.0%} ({shares.min():.0%} to {shares.max():.0%})",
        )
        for name, shares in zip(NAMES, np.transpose(held), strict=True)
    ]


if __name__ == "__main__":
    print(markdown(measure(Path(sys.argv[1]))))
