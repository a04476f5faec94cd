"""The stratified split, drawing the same random numbers as scikit-learn's `train_test_split`."""

import math

import numpy as np
from numpy.typing import NDArray

from app.data.dataset import Dataset


def hold_out(dataset: Dataset, test_size: float, seed: int) -> Dataset:
    """The same rows, shuffled, with the training rows first and a share of each class held out."""
    total = len(dataset.y)
    if not test_size or not total:
        return dataset
    test_count = math.ceil(test_size * total)
    classes = [rows for sign in (-1, 1) if len(rows := np.flatnonzero(dataset.y == sign))]
    sizes = np.array([len(rows) for rows in classes])
    if sizes.min() < 2 or min(test_count, total - test_count) < len(classes):
        note = "No rows are held out: there are too few to give each class a training and a test row."
        legend = dataset.legend.model_copy(update={"notes": [*dataset.legend.notes, note]})
        return Dataset(dataset.x, dataset.y, dataset.test, legend)

    random = np.random.RandomState(seed)
    quotas = _apportion(total - test_count, sizes, random)
    train, test = [], []
    for rows, quota in zip(classes, quotas, strict=True):
        shuffled = random.permutation(rows)
        train.append(shuffled[:quota])
        test.append(shuffled[quota:])
    order = np.concatenate([random.permutation(np.concatenate(part)) for part in (train, test)])
    held_out = np.arange(total) >= total - test_count
    return Dataset(dataset.x[order], dataset.y[order], held_out, dataset.legend)


def _apportion(seats: int, sizes: NDArray[np.intp], random: np.random.RandomState) -> NDArray[np.intp]:
    """Shares seats between two classes by the largest remainder, drawing lots for a tie."""
    fair = sizes / sizes.sum() * seats
    quotas: NDArray[np.intp] = fair.astype(np.intp)
    remainders = fair - quotas
    while quotas.sum() < seats:
        winner = random.permutation(np.flatnonzero(remainders == remainders.max()))[0]
        quotas[winner] += 1
        remainders[winner] = -1
    return quotas
