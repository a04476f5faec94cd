"""How a learner sees the data: as it is, or standardised."""

import numpy as np

from app.learn.arithmetic import grid_of, snapped
from app.learn.settings import Settings
from app.shapes import LARGEST_VALUE, Floats


class FeatureMap:
    """Takes rows from the data's own units to the learner's, and lines there and back."""

    def __init__(self, training_x: Floats, settings: Settings) -> None:
        self.standardize = settings.standardize
        self.centre = np.zeros(training_x.shape[1])
        self.scale = np.ones(training_x.shape[1])
        self.centre_grid = 0.0
        if self.standardize:
            self.centre = training_x.mean(axis=0)
            if getattr(settings, "arithmetic", "paper") == "paper":
                self.centre_grid = len(training_x) * grid_of(training_x.ravel())
            deviation = np.sqrt(np.mean(self._centred(training_x) ** 2, axis=0))
            # Dividing by infinity turns a constant column into 0.
            self.scale = np.where((np.ptp(training_x, axis=0) > 0) & (deviation > 0), deviation, np.inf)

    def _centred(self, x: Floats) -> Floats:
        return snapped(x - self.centre, self.centre_grid and self.centre_grid * grid_of(x.ravel()))

    def __call__(self, x: Floats) -> Floats:
        if not self.standardize:
            return x
        # A far row over a tiny deviation must not overflow a score.
        return np.clip(self._centred(x) / self.scale + 0.0, -(LARGEST_VALUE**2), LARGEST_VALUE**2)

    def names(self, feature_names: list[str]) -> list[str]:
        return [f"{name} (standardised)" if self.standardize else name for name in feature_names]

    def same_as(self, other: "FeatureMap") -> bool:
        return np.array_equal(self.centre, other.centre) and np.array_equal(self.scale, other.scale)

    @np.errstate(over="ignore", invalid="ignore")
    def to_data_units(self, line: Floats) -> Floats:
        """The weights and bias that give the same scores on rows that are not standardised."""
        weights = line[:-1] / self.scale
        return np.append(weights, _without_dust(line[-1], -weights * self.centre))

    @np.errstate(over="ignore", invalid="ignore")
    def from_data_units(self, line: Floats) -> Floats:
        weights = line[:-1] * np.where(np.isinf(self.scale), 0, self.scale)
        return np.append(weights, _without_dust(line[-1], line[:-1] * self.centre))


def _without_dust(bias: float, shifts: Floats) -> float:
    total = bias + shifts.sum()
    return 0.0 if abs(total) <= 1e-15 * np.abs(shifts).sum() else float(total)
