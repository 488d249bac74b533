"""Matrix products, without BLAS.

BLAS orders its sums by an array's shape, and a situation must get the same numbers, to the last bit, alone or
in a batch. Its threads also make a product of this size ten times slower on a busy machine.
"""

import numpy as np

from hashmark.jit import kernel


@kernel(fastmath={"contract"})
def _add_products(weights: np.ndarray, values: np.ndarray, out: np.ndarray) -> None:
    """Four terms at a time, in their order, since loading and storing a total costs more than a term does."""
    used = np.empty(values.shape[1] + 1, np.uint32)
    for n in range(len(out)):
        own, block = weights[min(n, len(weights) - 1)], values[min(n, len(values) - 1)]
        for m in range(len(own)):
            weight, total, count = own[m], out[n, m], 0
            total[:] = 0
            for k in range(len(block)):
                used[count] = k
                count += weight[k] != 0
            for first in range(0, count - 3, 4):
                a, b, c, d = used[first], used[first + 1], used[first + 2], used[first + 3]
                wa, wb, wc, wd = weight[a], weight[b], weight[c], weight[d]
                ra, rb, rc, rd = block[a], block[b], block[c], block[d]
                for draw in range(len(total)):
                    total[draw] = total[draw] + wa * ra[draw] + wb * rb[draw] + wc * rc[draw] + wd * rd[draw]
            for a in used[count - count % 4 : count]:
                wa, ra = weight[a], block[a]
                for draw in range(len(total)):
                    total[draw] += wa * ra[draw]


def expect(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    """[n or 1, m, k] @ [n or 1, k, draw], skipping zero weights."""
    if weights.shape[2] != values.shape[1]:  # Kernels do not check bounds.
        raise ValueError(f"cannot multiply {weights.shape} by {values.shape}")
    out = np.empty(
        (len(values) if len(weights) == 1 else len(weights), weights.shape[1], values.shape[2]), values.dtype
    )
    _add_products(np.ascontiguousarray(weights, values.dtype), values, out)  # one layout, so one compilation
    return out
