"""The mean of a figure over throws, and its interval, from sums that do not grow with their number."""

from statistics import NormalDist

import numpy as np

FEWEST_THROWS = 5  # in all, to tell how much throws vary
BORROWED_THROWS = 5  # the weight of everyone's variance in one passer's


class RunningMean:
    def __init__(self) -> None:
        self._powers = np.zeros(4)  # the sums of x^0 to x^3
        self.draws: np.ndarray = np.zeros(1)  # the total, in each of the models' draws

    def add(self, estimate: float, draws: np.ndarray) -> None:
        self._powers += estimate ** np.arange(4)
        self.draws = self.draws + draws

    @property
    def count(self) -> int:
        return int(self._powers[0])

    @property
    def total(self) -> float:
        return float(self._powers[1])

    @property
    def mean(self) -> float:
        return self.total / self.count

    def interval(self, everyone: "RunningMean", level: float) -> tuple[float, float] | tuple[None, None]:
        """For the mean of many more throws like these n: each mu for which

            (mu - mean)^2  <=  t^2 ( (variance + slope (mu - mean)) / n  +  the variance of the draws' mean )

        As in Wilson's interval for a share, the variance is the one that mu implies. A few throws hold most
        of the total, so a passer who has not yet had one seems both better and steadier than he is. The
        slope is the third moment over the second, and it and some of the variance are `everyone`'s.
        """
        if everyone.count < FEWEST_THROWS:
            return None, None
        squares, cubes = everyone._central_sums()
        slope, freedom = cubes / squares if squares else 0, self.count - 1 + BORROWED_THROWS
        usual = squares / (everyone.count - 1) + max(slope * (self.mean - everyone.mean), 0)
        variance = (self._central_sums()[0] + BORROWED_THROWS * usual) / freedom
        t = _student((1 + level) / 2, min(freedom, everyone.count - 1))
        shift = t**2 * slope / (2 * self.count)
        reach = (shift**2 + t**2 * (variance / self.count + float(np.var(self.draws / self.count)))) ** 0.5
        return self.mean + shift - reach, self.mean + shift + reach

    def _central_sums(self) -> tuple[float, float]:
        """Of the squares and the cubes of the distances from the mean; zero if that is only rounding."""
        _, total, squares, cubes = self._powers.tolist()
        spread = squares - self.mean * total
        if spread <= 1e-9 * squares:
            return 0.0, 0.0
        return spread, cubes - 3 * self.mean * squares + 2 * self.mean**2 * total


def _student(share: float, freedom: int) -> float:
    """Student's quantile, by Fisher's expansion. SciPy is installed only for training."""
    z = NormalDist().inv_cdf(share)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
