"""Two checks of the win probability left on the field, on the real whole plays.

Run it with `python -m benchmarks.passed_over DATA`. `hashmark report` gives the figure itself.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.ehcp import real_plays
from benchmarks.table import Row, markdown
from hashmark.files.tracking import read_plays
from hashmark.models import Models
from hashmark.passing.covariates import at_throw
from hashmark.passing.ehcp import receiver_frames
from hashmark.passing.motion import motion_of
from hashmark.passing.play import Play
from hashmark.summary import DEFAULT_LEVEL
from hashmark.throws.report import valued_choice
from hashmark.throws.running_mean import RunningMean

TRIALS, OTHERS_THROWS = 2000, 30


def _distances(models: Models, plays: list[Play]) -> Iterator[Row]:
    pool, radii, targeted = models.passing.forecaster.pool, [], []
    for play in plays:
        moment = motion_of(play).at(np.array([play.throw_time]))
        frames, players = receiver_frames(moment, play.having("receiver"), None)
        radii += pool.near(pool.outlook(at_throw(play, moment, frames, players)))[1].tolist()
        targeted += [play.ids[player] == play.target for player in players]
    for name, share in ("median", 0.5), ("90th percentile", 0.9):
        others, targets = (
            np.quantile(np.compress(np.equal(targeted, t), radii), share) for t in (False, True)
        )
        what = f"Distance from a passed-over receiver to similar training passes, {name}"
        yield Row(what, f"{others:.2f}", f"targets, {targets:.2f}")


def intervals_held(figures: np.ndarray, throws: int, trials: int = TRIALS) -> float:
    """How often the interval of a passer whose throws are drawn from `figures` holds their mean."""
    random, held = np.random.default_rng(0), 0
    for _ in range(trials):
        passer, everyone = RunningMean(), RunningMean()
        for place, figure in enumerate(random.choice(figures, throws + OTHERS_THROWS)):
            for sums in (passer, everyone) if place < throws else (everyone,):
                sums.add(figure, np.zeros(1))
        lower, upper = passer.interval(everyone, DEFAULT_LEVEL)
        held += lower is not None and upper is not None and lower <= figures.mean() <= upper
    return held / trials


def measure(data: Path) -> list[Row]:
    models, others = Models(), read_plays(data / "tracking" / year for year in ("2019", "2021", "2023"))
    plays = [play for play in (*real_plays(data), *others) if play.target]
    choices = filter(None, (valued_choice(play, models.throws.at_throw(play)) for play in plays))
    left = np.array([choice.value.max() - choice.value[choice.target] for choice in choices])
    return [
        *_distances(models, plays),
        *(
            Row(f"95% intervals that hold, with {throws} throws", f"{intervals_held(left, throws):.0%}")
            for throws in (5, 30, 200)
        ),
    ]


if __name__ == "__main__":
    print(markdown(measure(Path(sys.argv[1]))))
