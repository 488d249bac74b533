"""A posterior's own trees in stochtree's container, so that its `predict` can be run on them."""

import numpy as np
from scipy.special import ndtr
from stochtree import Dataset, ForestContainer

from training.passing.bart import Posterior


def in_stochtree(posterior: Posterior) -> ForestContainer:
    draws, trees, _ = posterior.splits.shape
    forests = ForestContainer(trees)
    for draw in range(draws):
        splits, leaves = posterior.splits[draw], posterior.leaves[draw].astype(float)
        # A draw's roots all start with one value, so those that stay bare share their mean.
        bare = leaves[splits[:, 1] == 0, 1]
        forests.add_sample(float(bare.sum()) / max(len(bare), 1))
        ids = {(tree, 1): 0 for tree in range(trees)}
        for tree, node in np.argwhere(splits).tolist():
            own, left, right = (draw, tree, ids[tree, node]), 2 * node, 2 * node + 1
            column, threshold = int(posterior.columns[draw, tree, node]), float(splits[tree, node]) - 0.5
            forests.add_numeric_split(*own, column, threshold, leaves[tree, left], leaves[tree, right])
            ids[tree, left], ids[tree, right] = forests.left_child_node(*own), forests.right_child_node(*own)
    return forests


def predict(forests: ForestContainer, bins: np.ndarray) -> np.ndarray:
    """The chance of a catch, [row, draw]."""
    rows = Dataset()
    rows.add_covariates(bins.astype(float))
    return ndtr(forests.predict(rows))
