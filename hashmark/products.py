"""Matrix products, without BLAS.

BLAS orders its sums by an array's shape, and a situation must get the same numbers, to the last bit, alone or
in a batch. Its threads also make a product of this size ten times slower on a busy machine.
"""

import numpy as np

from hashmark.jit import kernel


@kernel(fastmath={"contract"})
def _add_products(weights: np.ndarray, values: np.ndarray, out: np.ndarray) -> None:
    for n in range(len(out)):
        own, block = weights[min(n, len(weights) - 1)], values[min(n, len(values) - 1)]
        for m in range(len(own)):
            total = out[n, m]
            total[:] = 0
            for k in range(len(block)):
                weight, row = own[m, k], block[k]
                if weight != 0:
                    for draw in range(len(total)):
                        total[draw] += weight * row[draw]


def expect(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    """[n or 1, m, k] @ [n or 1, k, draw], skipping zero weights."""
    if weights.shape[2] != values.shape[1]:  # Kernels do not check bounds.
        raise ValueError(f"cannot multiply {weights.shape} by {values.shape}")
    out = np.empty(
        (len(values) if len(weights) == 1 else len(weights), weights.shape[1], values.shape[2]), values.dtype
    )
    _add_products(np.ascontiguousarray(weights, values.dtype), values, out)  # one layout, so one compilation
    return out
