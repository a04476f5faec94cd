"""`Perceptron.fit` beside scikit-learn's."""

from functools import partial

from sklearn.linear_model import Perceptron as ScikitPerceptron

from app import Perceptron
from tests.benchmarks.measure import ms, noisy_plane, side_by_side, table
from tests.support import BOOK

SHAPES = [(100, 2), (10_000, 2), (1_000_000, 2), (208, 60), (100_000, 50), (12_000, 784)]


def ours(x, y, **settings):
    return Perceptron(n_iter=10, stop_early=False, **BOOK | settings).fit(x, y)


def theirs(x, y):
    return ScikitPerceptron(max_iter=10, shuffle=False, tol=None).fit(x, y)


def rows():
    for shape in SHAPES:
        data, rounded = noisy_plane(*shape), noisy_plane(*shape, places=2)
        peer, *times = side_by_side(
            partial(theirs, *data),
            partial(ours, *data, arithmetic="float"),
            partial(ours, *data),
            partial(ours, *rounded, learning_rate=0.1),
        )
        predictions = side_by_side(*(partial(fit(*data).predict, data[0]) for fit in (theirs, ours)))
        ratios = [*(peer / time for time in times), predictions[0] / predictions[1]]
        yield "{:,} × {}".format(*shape), ms(peer), *(f"{ratio:.1f}×" for ratio in ratios)


def main():
    header = ["Shape", "scikit-learn's fit", "`float`", "`paper`", "`paper`, two decimals", "`predict`"]
    table("The class: times faster than scikit-learn", header, rows())
