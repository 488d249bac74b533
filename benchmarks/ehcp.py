"""EHCP and values for a whole play, against stochtree's own `predict` on the same draws and imputations.

The shipped arrays are terms, not trees, so this samples a forest with the same prior on the same passes, and
hands its trees to stochtree. Run it alone with `python -m benchmarks.ehcp DATA`.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import stochtree_peer
from benchmarks.table import Row, duration, markdown
from hashmark.artifacts import read_artifact
from hashmark.bundled import SHIPPED_MODELS
from hashmark.decision.engine import DecisionEngine
from hashmark.files.tracking import read_plays
from hashmark.passing.catalog import COLUMN
from hashmark.passing.covariates import at_throw
from hashmark.passing.ehcp import receiver_frames
from hashmark.passing.forest_kernels import LANES
from hashmark.passing.model import ENDINGS, NAME, PassingModel
from hashmark.passing.motion import motion_of, unit
from hashmark.passing.play import Play
from hashmark.throws.value import ThrowModel
from training.passing.bart import Sampler, binned, cuts_of, draws_of, export, sample_posterior
from training.passing.dataset import passes_of, plays_in
from training.passing.records import read_records

MUST, AIM, TOLERANCE = 200, 300, 1e-5
PLAYS, REPEATS = 2, 7


def _cpu_seconds(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = work(*arguments, **options)
    return time.process_time() - start, result


def real_plays(data: Path) -> list[Play]:
    return list(read_plays([data / "tracking" / "2026" / "input_87_plays.parquet", data / "passes"]))


def steps_in_time(model: PassingModel, plays: list[Play]) -> np.ndarray:
    """The size of each change in a receiver's EHCP from one frame to the next."""
    results = map(model.ehcp, plays)
    return np.concatenate([np.abs(np.diff(r.estimate))[np.diff(r.player) == 0] for r in results])


def steps_in_separation(model: PassingModel, plays: list[Play]) -> np.ndarray:
    """[receiver, step]: the change in his EHCP at the throw as his defender goes from 1 to 5 yards."""
    curves = []
    for play in plays:
        frame, defenders = np.searchsorted(play.times, play.throw_time or 0), play.having("defender")
        spots = play.x[frame] + 1j * play.y[frame]
        for receiver in play.having("receiver"):
            nearest = defenders[np.nanargmin(np.abs(spots[defenders] - spots[receiver]))]
            curve = []
            for yards in range(1, 6):
                x, y = play.x.copy(), play.y.copy()
                spot = spots[receiver] + yards * unit(spots[nearest] - spots[receiver])
                x[frame, nearest], y[frame, nearest] = spot.real, spot.imag
                result = model.at_throw(replace(play, x=x, y=y))
                curve.append(result.estimate[result.rows_of(receiver)[0]])
            curves.append(curve)
    return np.diff(curves)


def _smoothness(plays: list[Play]) -> list[Row]:
    model = PassingModel.load(SHIPPED_MODELS)
    step, away = float(np.median(steps_in_time(model, plays))), steps_in_separation(model, plays)
    rise, falls = float(away.sum(axis=1).mean()), float((away < -0.02).mean())
    return [
        Row("EHCP's median change from frame to frame", f"{step:.3f}", target="under 0.02", met=step < 0.02),
        Row(
            "Its mean change as the defender goes from 1 to 5 yards",
            f"{rise:+.3f}",
            target="up",
            met=rise > 0,
        ),
        Row(
            "One-yard steps on which it falls by over 0.02",
            f"{falls:.1%}",
            target="under 5%",
            met=falls < 0.05,
        ),
    ]


def measure(data: Path) -> list[Row]:
    plays = real_plays(data)
    return _speed(data, plays[:PLAYS]) + _smoothness(plays)


def _speed(data: Path, plays: list[Play]) -> list[Row]:
    shipped = read_artifact(SHIPPED_MODELS, NAME)
    used = [COLUMN[name] for name in shipped.card.covariates]
    passes = passes_of(plays_in(data / "passes"), read_records(None))
    cuts = cuts_of(passes.table.values[:, used])
    details, bins = shipped.card.details, binned(passes.table.values[:, used], cuts)
    sampler = Sampler(details["trees"], chains=1, burn_in=1000, kept=details["posterior_draws"], keep_every=5)
    posterior = sample_posterior(bins, shipped.card.covariates, passes.complete, sampler, seed=1)
    peer = stochtree_peer.in_stochtree(posterior)
    model = PassingModel(
        replace(shipped, arrays=shipped.arrays | export(list(draws_of(posterior)), cuts)),
        read_artifact(SHIPPED_MODELS, ENDINGS),
    )
    forecaster, engine = model.forecaster, DecisionEngine.load(SHIPPED_MODELS)

    ours = theirs = gap = rows = 0.0
    for play in plays:
        # Each is a new ThrowModel, so that the snap is valued every time.
        ours += float(
            np.median([_cpu_seconds(ThrowModel(model, engine).ehcp, play)[0] for _ in range(REPEATS)])
        )
        motion = motion_of(play)
        known = at_throw(play, motion, *receiver_frames(motion, play.having("receiver"), play.throw_time))
        match = forecaster.pool.match(known, "similar")
        imputed = forecaster.impute(known, match, "similar").values
        bins = binned(imputed[:, used].transpose(0, 2, 1).reshape(-1, len(used)), cuts)
        seconds, expected = _cpu_seconds(stochtree_peer.predict, peer, bins)
        by_draw, _ = forecaster.forest.predict(imputed, match.donors)
        gap = max(gap, np.abs(by_draw - expected.reshape(len(known), LANES, -1).mean(axis=1)).max())
        theirs, rows = theirs + seconds, rows + len(known)
    what = f"EHCP, a whole play ({rows / PLAYS:.0f} receiver-frames), with covariates, imputation and values"
    against, ratio = f"stochtree's `predict` alone, {duration(theirs / PLAYS)}", theirs / ours
    return [
        Row(
            what,
            duration(ours / PLAYS),
            against,
            f"{ratio:.0f}x faster",
            f"{MUST}x",
            ratio >= MUST,
            f"{AIM}x",
            ratio >= AIM,
        ),
        Row(
            "Its largest gap from stochtree",
            f"{gap:.1e}",
            target=f"{TOLERANCE:.0e}",
            met=bool(gap < TOLERANCE),
        ),
    ]


if __name__ == "__main__":
    print(markdown(measure(Path(sys.argv[1]))))
