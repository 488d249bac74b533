"""The one door to the decision models, for the routes and the command line alike."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import polars as pl

from hashmark.artifacts import Artifact, read_artifact
from hashmark.decision import details, win_table
from hashmark.decision.arrays import number
from hashmark.decision.checks import Referee
from hashmark.decision.columns import Columns
from hashmark.decision.details import PLAIN_SNAP, Details
from hashmark.decision.parts import PLAY_MODELS, PlayModels
from hashmark.decision.passes import Rules, gathered, in_passes
from hashmark.decision.results import FOURTH_DOWN_OPTIONS, TRY_OPTIONS, Choice, Draws, GoOrKick, Plan, Valued
from hashmark.decision.scoreboard import Phase
from hashmark.decision.sideline import clock, kickoff, penalty, series
from hashmark.decision.situation import Situation
from hashmark.decision.specialists import Roster
from hashmark.decision.upgrade import check_arrays, upgraded
from hashmark.decision.valuation import Valuation
from hashmark.decision.whistles import Whistles, whistles
from hashmark.decision.win_probability import WinModel
from hashmark.errors import InputError
from hashmark.summary import summarize

MODELS = ("win_probability", *PLAY_MODELS)

Asking = Sequence[Situation] | pl.DataFrame | Columns
C = TypeVar("C", bound=Choice)

_WARM_UP = {
    "qtr": 2, "quarter_seconds_remaining": 3, "down": 4, "ydstogo": 2, "yardline_100": 40,
    "score_differential": 0, "posteam_timeouts_remaining": 1, "defteam_timeouts_remaining": 1,
    "receive_2h_ko": True,
}  # fmt: skip


class DecisionEngine:
    def __init__(self, artifacts: Mapping[str, Artifact]) -> None:
        win = artifacts["win_probability"]
        first_season, last_season = win.card.data["seasons"]
        self.plays = plays = PlayModels.of(artifacts)
        table, changes = (win_table.unpack(win.arrays[name]) for name in ("table", "changes"))
        self._knows_the_clock = "shortfalls" in win.arrays
        shortfalls = win_table.NO_SHORTFALLS
        if self._knows_the_clock:
            shortfalls = win_table.Shortfalls(win.arrays["shortfall_rows"], win.arrays["shortfalls"])
        coefficients, opinions = win.arrays["coefficients"], win.arrays["opinions"]
        model = WinModel(table, changes, coefficients, opinions, last_season, plays.kickoff, shortfalls)
        refitted = (model, plays.conversion, plays.field_goal, plays.punt, plays.kickoff)
        # A model that was fitted once, as format 1's punts were, is the same in every draw.
        draws = min([count for m in refitted if (count := m.coefficients.shape[-1]) > 1], default=1)
        self.refits = draws - 1
        self._valuations = {
            uncertainty: Valuation(plays.with_draws(count), model.with_draws(count))
            for uncertainty, count in ((True, draws), (False, 1))
        }
        self._rosters = {
            "kicker": Roster("kicker", artifacts["field_goal"].arrays),
            "punter": Roster("punter", artifacts["punt"].arrays),
        }
        self.referee = Referee(self._rosters, (first_season, last_season))

    @classmethod
    def load(cls, folder: Path) -> "DecisionEngine":
        """Also warms the kernels up."""
        with ThreadPoolExecutor(1) as pool:  # The files are inflated while numba sets itself up.
            reading = pool.submit(lambda: {name: read_artifact(folder, name) for name in MODELS})
            summarize(np.zeros(1), np.zeros((1, 2)))
        artifacts = upgraded(reading.result())
        check_arrays(artifacts, folder)
        engine = cls(artifacts)
        engine.fourth_down([engine.referee.situation(_WARM_UP)[0]])
        return engine

    def valuation(self, uncertainty: bool) -> Valuation:
        return self._valuations[uncertainty]

    def _choice(
        self,
        kind: type[C],
        options: tuple[str, ...],
        rules: Rules[Valued],
        c: Columns,
        d: Details,
        uncertainty: bool,
    ) -> C:
        *found, habit = gathered(rules, self.valuation(uncertainty), c, d)
        choice = kind.of(options, *found)  # type: ignore[arg-type]
        if habit is not None:
            choice.settle_ties(slice(None), habit)
        elif len(rows := choice.decided.nonzero()[0]):
            # With the score level in the first half, win probability follows the points.
            level = c.take(rows)._replace(
                phase=number(Phase.FIRST_HALF_KICKING), lead=number(0), spread=number(0)
            )
            choice.settle_ties(rows, gathered(rules, self.valuation(False), level, d.take(rows))[0])
        return choice

    def fourth_down(self, situations: Asking, uncertainty: bool = True) -> GoOrKick:
        c = _columns(situations)
        return self._choice(GoOrKick, FOURTH_DOWN_OPTIONS, _fourth_down, c, PLAIN_SNAP, uncertainty)

    def two_point(self, situations: Asking, uncertainty: bool = True) -> GoOrKick:
        return self._choice(GoOrKick, TRY_OPTIONS, _try, _columns(situations), PLAIN_SNAP, uncertainty)

    def penalty(self, situations: Asking, uncertainty: bool = True) -> Choice:
        return self._choice(Choice, penalty.OPTIONS, penalty.choose, *_in_detail(situations), uncertainty)

    def kickoff(self, situations: Asking, uncertainty: bool = True) -> Choice:
        return self._choice(Choice, kickoff.OPTIONS, kickoff.choose, *_in_detail(situations), uncertainty)

    def clock(self, situations: Asking, uncertainty: bool = True) -> Choice:
        if not self._knows_the_clock:
            raise InputError(
                "models",
                "were trained before there was a clock decision: run `hashmark-train win_probability`",
            )
        return self._choice(Choice, clock.OPTIONS, clock.choose, *_in_detail(situations), uncertainty)

    def series_plan(self, situations: Asking, uncertainty: bool = True) -> Plan:
        c, counts = series.fourth_downs(_columns(situations))
        ydstogo, yardline = (column.ravel().astype(int) for column in (c.ydstogo, c.yardline))
        return Plan(self.fourth_down(c, uncertainty), ydstogo, yardline, counts)

    def win_probability(self, situations: Asking, uncertainty: bool = True) -> Draws:
        """[situation, draw]. Where the next play is a choice, it is the best option's."""
        (c, d), valuation = _in_detail(situations), self.valuation(uncertainty)
        values, coming = np.empty((c.size, valuation.draws)), np.broadcast_to(d.next.ravel(), c.size)
        for kind in set(coming.tolist()):
            alike = np.flatnonzero(coming == kind)
            some = (c, d) if len(alike) == c.size else (c.take(alike), d.take(alike))
            for rows, found in in_passes(partial(_before, kind), valuation, *some):
                values[alike[rows]] = found[:, 0]
        return values

    def whistles(self, situation: Situation) -> Whistles:
        return whistles(self.valuation(True), _columns([situation]))

    def specialists(self) -> list[dict[str, Any]]:
        return [row for roster in self._rosters.values() for row in roster.listing()]


def _fourth_down(valuation: Valuation, c: Columns, _: Details) -> Valued:
    return valuation.fourth_down(c).valued()


def _try(valuation: Valuation, c: Columns, _: Details) -> Valued:
    return valuation.tries(c).valued()


def _before(coming: int, valuation: Valuation, c: Columns, d: Details) -> np.ndarray:
    if coming == details.SNAP:
        return valuation.win_probability(c)
    if coming == details.TRY:
        return valuation.tries(c).best
    kicking = np.fmax(*kickoff.choose(valuation, c, d).options)
    return kicking if coming == details.KICKOFF else 1 - kicking


def _in_detail(situations: Asking) -> tuple[Columns, Details]:
    return _columns(situations), PLAIN_SNAP if isinstance(situations, Columns) else Details.of(situations)


def _columns(situations: Asking) -> Columns:
    return situations if isinstance(situations, Columns) else Columns.of(situations)
