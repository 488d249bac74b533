"""Calibration: forecasts against what happened."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

BINS = 10


def binned(outcomes: np.ndarray, forecasts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The count, mean forecast and mean outcome in each bin of equal width that has a forecast."""
    tenths = np.minimum(forecasts * BINS, BINS - 1).astype(int)
    _, bins, counts = np.unique(tenths, return_inverse=True, return_counts=True)
    return counts, np.bincount(bins, forecasts) / counts, np.bincount(bins, outcomes) / counts


def plot(panels: Mapping[str, tuple[np.ndarray, Mapping[str, np.ndarray]]], path: Path) -> None:
    """A panel for each title, of outcomes and named forecasts. Bars are 95% bands for independent plays."""
    figure = Figure(figsize=(3.4 * len(panels), 3.7), layout="constrained")
    row = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (title, (outcomes, forecasts)) in zip(row, panels.items(), strict=True):
        axes.plot([0, 1], [0, 1], color="0.7", linewidth=1)
        for (name, forecast), marker in zip(forecasts.items(), "ox", strict=False):
            counts, expected, observed = binned(outcomes, forecast)
            chance = 1.96 * np.sqrt(expected * (1 - expected) / counts)
            axes.errorbar(expected, observed, chance, fmt=marker, markersize=4, label=name)
        axes.set(title=title, xlabel="Forecast", ylabel="Observed", xlim=(0, 1), ylim=(0, 1), aspect=1)
        if len(forecasts) > 1:
            axes.legend(loc="upper left")
    figure.savefig(path, dpi=110)
