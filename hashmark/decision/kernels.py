"""Compiled loops over draws.

They fill arrays that they are handed, since returning one from numba costs more than most of their work.
"""

import numpy as np

from hashmark.decision.arrays import anywhere
from hashmark.decision.win_kernel import squash
from hashmark.jit import kernel
from hashmark.products import expect


def logistic(features: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """[n, m, feature] and [1, feature, draw] give probabilities, [n, m, draw]."""
    values = expect(features, coefficients)
    squash(values.reshape(-1))
    return values


@kernel()
def _mark_best(values: np.ndarray, best: np.ndarray, doubt: np.ndarray) -> None:
    for n in range(len(values)):
        highest, lowest, best[n] = -np.inf, np.inf, 0
        for option in range(values.shape[1]):
            value = values[n, option, 0]
            if value >= highest:
                highest, best[n] = value, option
            if value < lowest:
                lowest = value
        doubt[n] = min(highest, 1 - lowest)


def best_of(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of [n, option, draw], the highest option in the first draw. A tie goes to the later; NaN loses.

    With it comes the distance within which every option lies of 0, or every one of 1.
    """
    best, doubt = np.empty(len(values), np.intp), np.empty(len(values))
    _mark_best(values, best, doubt)
    return best, doubt


@kernel(error_model="numpy")
def _measure_leads(chosen: np.ndarray, values: np.ndarray, agreement: np.ndarray, leads: np.ndarray) -> None:
    for n in range(len(values)):
        own, lead = values[n, chosen[n]], leads[n]
        lead[:] = np.inf
        for option in range(values.shape[1]):
            if option != chosen[n] and not np.isnan(values[n, option, 0]):
                for draw in range(len(lead)):
                    lead[draw] = min(lead[draw], 100 * (own[draw] - values[n, option, draw]))
        ahead = 0.0
        for draw in range(1, len(lead)):
            ahead += lead[draw] >= 0
        agreement[n] = ahead / (len(lead) - 1)
        if lead[0] == np.inf:  # There is no other option.
            lead[:] = np.nan


def lead_of(chosen: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The share of later draws in which no option beats the one `chosen`, and 100 x its lead in each draw."""
    agreement, leads = np.empty(len(values)), np.empty((len(values), values.shape[2]))
    _measure_leads(chosen, values, agreement, leads)
    return agreement, leads


def shifted(chance: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    """The chance whose log-odds are that much higher."""
    if not anywhere(log_odds):
        return chance
    raised = chance * np.exp(log_odds)
    return raised / (raised + (1 - chance))
