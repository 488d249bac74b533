"""Receivers' catches over EHCP and passers' choices, as in the paper, and what those choices were worth."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from hashmark.errors import InputError
from hashmark.passing.model import PassingModel
from hashmark.passing.play import Play
from hashmark.passing.results import Ehcp
from hashmark.throws.choices import Choice, Ledger
from hashmark.throws.passed_over import PassedOver
from hashmark.throws.results import Throws, tie_break
from hashmark.throws.value import ThrowModel

Player = tuple[str, str]  # id and name, since a club's own ids may be shirt numbers
Row = dict[str, Any]

TARGET_CHOICES = ("most_catchable", "least_catchable", "likeliest_first_down")


@dataclass
class Targets:
    """Sums over the passes thrown to one receiver."""

    count: int = 0
    catches: int = 0
    expected: np.ndarray | float = 0.0  # EHCP at the throw, by posterior draw
    luck: float = 0.0  # the variance of the catches of a receiver who is just as good as EHCP says
    throw_and_contest: float = 0.0  # completion probability minus EHCP


class Report:
    """Keeps sums by player and no plays, so a season takes no more memory than a game."""

    def __init__(self, passing: PassingModel, throws: ThrowModel) -> None:
        self._passing, self._throws = passing, throws
        self._targets: defaultdict[Player, Targets] = defaultdict(Targets)
        self._choices: defaultdict[Player, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._ledgers: defaultdict[Player, Ledger] = defaultdict(Ledger)
        self._everyone, self._passed_over = Ledger(), PassedOver()
        self._can_value = False
        self._assumed: Counter[str] = Counter()
        self._receivers = np.zeros((2, 2))  # counts, [passed over | target, out of | in support]

    def add(self, play: Play) -> None:
        if play.target is None or play.throw_time is None:
            raise InputError("target", "no pass was thrown to a known receiver")
        if play.complete is None:
            raise InputError("complete", "the outcome is not given, or a penalty wiped the play out")
        completion, throws = self._passing.completion(_unnamed(play)), self._throws.at_throw(play)
        target = play.ids.index(play.target)
        targets = self._targets[_player(play, target)]
        targets.count += 1
        targets.catches += play.complete
        targets.expected += completion.ehcp_draws.astype(np.float64)
        targets.luck += completion.split.route * (1 - completion.split.route)
        targets.throw_and_contest += completion.split.throw
        self._can_value = throws.ehcp.endings is not None
        for passer in play.having("passer")[:1]:
            self._add_choice(play, throws, _player(play, passer), target)

    def _add_choice(self, play: Play, throws: Throws, passer: Player, target: int) -> None:
        options = throws.ehcp
        for name, amount in choice(options, target).items():
            self._choices[passer][name] += amount
        np.add.at(self._receivers, (1 * (options.player == target), 1 * options.in_support), 1)
        if valued := valued_choice(play, throws):
            for sums in self._ledgers[passer], self._everyone, self._passed_over:
                sums.add(valued)
            self._assumed.update(throws.assumed)

    def receivers(self, level: float) -> list[Row]:
        """Best first. The interval holds the model's uncertainty and the luck of a few catches."""
        rows = []
        for (player, name), targets in self._targets.items():
            expected = float(np.mean(targets.expected))
            over = targets.catches - expected
            reach = (
                NormalDist().inv_cdf((1 + level) / 2) * float(np.var(targets.expected) + targets.luck) ** 0.5
            )
            rows.append(
                {
                    "id": player,
                    "name": name,
                    "targets": targets.count,
                    "catches": targets.catches,
                    "expected_catches": expected,
                    "catches_over_ehcp": over,
                    "lower": max(over - reach, targets.catches - targets.count),
                    "upper": min(over + reach, targets.catches),
                    "throw_and_contest": targets.throw_and_contest,
                    "catch": over - targets.throw_and_contest,
                }
            )
        return sorted(rows, key=lambda row: (-row["catches_over_ehcp"], row["id"]))

    def passers(self, level: float) -> list[Row]:
        """Shares of each passer's throws, busiest first. `by_chance` is any one share for a blind choice."""
        rows: list[Row] = [
            {"id": player, "name": name, "throws": int(sums["throws"])}
            | {share: sums[share] / sums["throws"] for share in (*TARGET_CHOICES, "by_chance")}
            | self._ledgers[player, name].row(self._everyone, level)
            for (player, name), sums in self._choices.items()
        ]
        return sorted(rows, key=lambda row: (-row["throws"], row["id"]))

    def choices(self, level: float) -> Row | None:
        """All passers' choices together, and how far to trust their value. None if the models give none."""
        if not self._can_value:
            return None
        unlike = self._receivers[:, 0] / self._receivers.sum(axis=1).clip(1)
        return (
            self._everyone.row(self._everyone, level)
            | {"passed_over_out_of_support": float(unlike[0]), "targets_out_of_support": float(unlike[1])}
            | self._passed_over.figures(level)
            | {"assumed": dict(self._assumed)}
        )


def choice(options: Ehcp, target: int) -> dict[str, float]:
    """How the target ranked at the throw among the receivers in support; nothing if he had no rival."""
    chosen = options.player == target
    rivals = options.in_support & ~chosen
    if not (chosen.any() and rivals.any()):
        return {}
    catchable, first_down = options.estimate, options.first_down_probability
    ranks = (
        catchable[chosen][0] >= catchable[rivals].max(),
        catchable[chosen][0] < catchable[rivals].min(),
        first_down[chosen][0] >= first_down[rivals].max(),
    )
    return dict(zip(TARGET_CHOICES, map(float, ranks), strict=True)) | {
        "throws": 1,
        "by_chance": 1 / (1 + int(rivals.sum())),
    }


def valued_choice(play: Play, throws: Throws) -> Choice | None:
    """From `ThrowModel.at_throw`. None unless the target and a rival are in support, and have values."""
    options, values = throws.ehcp, throws.values
    rows = np.flatnonzero(options.in_support)
    ids = [play.ids[player] for player in options.player[rows]]
    if not (values and options.endings and play.target in ids and len(ids) > 1):
        return None
    return Choice(
        ids.index(play.target),
        bool(play.complete),
        options.estimate[rows].astype(np.float64),
        (values.added.astype(np.float64) + 100 * tie_break(options))[rows],
        100 * values.draws[rows].astype(np.float64),
        100 * values.stakes[rows],
        options.endings.depth[rows],
    )


def _unnamed(play: Play) -> Play:
    """The play among average players, so that a man's own skill is no part of what is expected of him."""
    ids = tuple(map(str, range(len(play.ids))))
    return replace(play, ids=ids, names=(None,) * len(ids), target=ids[play.ids.index(play.target)])


def _player(play: Play, column: int) -> Player:
    return play.ids[column], play.names[column] or play.ids[column]
