"""How far the receivers who were passed over may be rated too high, from the plays at hand.

The model is fitted on targets, whom passers chose partly for things that it does not see. Say that a passer
throws to the highest worth[j] + e[j], where worth is a throw's value in catches (its value over the play's
mean stake) and e is Gumbel noise of scale 1 / beta. That is a conditional logit, P = softmax(beta worth), and

    E[e[j] | j is chosen] - E[e[j] | j is passed over]  =  gap[j] / beta,    gap = -ln P / (1 - P)

If all of e is a truer chance of a catch, that is the markdown. It is a rough ceiling, since e also holds the
passer's mistakes, the order of his reads and the rush. The part that is about catches shows in outcomes, as
in Heckman's correction: the more surprising a choice, -ln P[target], the further it should beat its EHCP. The
slope of that takes the place of 1 / beta.

No play is kept, so every sum is kept for each beta of a grid.
"""

from statistics import NormalDist
from typing import Any

import numpy as np

from hashmark.throws.choices import Choice

BETAS = np.geomspace(0.025, 250, 321)  # per catch, 3% apart
MARKDOWNS = np.linspace(0, 1, 101)
FEWEST_CHOICES = 30  # to fit the logit
VAGUEST = 0.5  # of a catch; an estimate that may be further off than this says nothing
LEAST_STAKE = 0.01  # percentage points; under it the game is decided, and values say nothing of a choice


class PassedOver:
    def __init__(self) -> None:
        self._choices = self._fitted = self._others = 0
        self._left, self._depths = np.zeros(len(MARKDOWNS)), np.zeros(2)
        self._log_likelihood, self._gaps = np.zeros((2, len(BETAS)))
        self._products = np.zeros((len(BETAS), 4, 4))  # of 1, the target's worth, surprise and the residual

    def add(self, choice: Choice) -> None:
        self._choices += 1
        self._left += choice.left_after(MARKDOWNS)
        self._depths += choice.depth[[choice.best, choice.target]]
        if (stake := choice.stake.clip(0).mean()) < LEAST_STAKE:
            return
        worth, target = choice.value / stake, choice.target
        utility = BETAS[:, None] * worth
        surprise = (np.logaddexp.reduce(utility, axis=1, keepdims=True) - utility).clip(1e-12)
        others = surprise[:, choice.passed_over]
        self._fitted, self._others = self._fitted + 1, self._others + others.shape[1]
        self._log_likelihood -= surprise[:, target]
        self._gaps += (others / -np.expm1(-others)).sum(axis=1)
        # The model has learned the surprise that is usual for a target of this worth, so worth is held fixed.
        # The number of routes says much else about a play, so surprise is counted from a blind choice's.
        residual, beyond_blind = choice.caught - choice.ehcp[target], surprise[:, target] - np.log(len(worth))
        terms = np.column_stack(np.broadcast_arrays(1.0, worth[target], beyond_blind, residual))
        self._products += terms[:, :, None] * terms[:, None]

    def figures(self, level: float) -> dict[str, Any]:
        """Markdowns are off the chance of a catch, and each has the points a throw that it leaves."""
        z = NormalDist().inv_cdf((1 + level) / 2)
        enough = self._fitted >= FEWEST_CHOICES
        halved = MARKDOWNS[self._left <= self._left[0] / 2] if self._left[0] else []
        best_depth, target_depth = (self._depths / self._choices).tolist() if self._choices else (None, None)
        return {
            "best_depth": best_depth,
            "target_depth": target_depth,
            "halving_markdown": float(halved[0]) if len(halved) else None,
            "by_choices": self._by_choices(z) if enough else None,
            "by_catches": self._by_catches(z) if enough else None,
        }

    def _by_choices(self, z: float) -> dict[str, float]:
        markdowns = self._gaps / self._others / BETAS
        likely = markdowns[self._log_likelihood >= self._log_likelihood.max() - z**2 / 2]
        best = self._log_likelihood.argmax()
        return self._marked(markdowns[best], likely.min(), likely.max()) | {"beta": float(BETAS[best])}

    def _by_catches(self, z: float) -> dict[str, float] | None:
        beta = self._log_likelihood.argmax()
        products = self._products[beta]
        design, cross = products[:-1, :-1], products[:-1, -1]
        if np.linalg.matrix_rank(design, rtol=1e-9) < len(design):
            return None  # The throws are all alike.
        inverse = np.linalg.inv(design)
        slopes = inverse @ cross
        variance = max(products[-1, -1] - slopes @ cross, 0) / (self._fitted - len(design))
        reach, gap = z * (variance * inverse[-1, -1]) ** 0.5, self._gaps[beta] / self._others
        ends = gap * (slopes[-1] + np.array([0, -reach, reach]))
        return self._marked(*ends) if gap * reach <= VAGUEST else None

    def _marked(self, *markdown_and_ends: float) -> dict[str, float]:
        markdown, lower, upper = np.clip(markdown_and_ends, -1, 1).tolist()
        left = float(np.interp(markdown, MARKDOWNS, self._left)) / self._choices
        return {"markdown": markdown, "lower": lower, "upper": upper, "wp_left_per_throw": left}
