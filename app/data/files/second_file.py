"""A second file as the test rows of a dataset."""

import re

import numpy as np

from app.data.dataset import Dataset, Legend, numbered_features
from app.data.files.cells import key_of, quoted
from app.data.files.classes import listed
from app.data.files.selection import FileOptions, Selection
from app.data.files.table import Column, Table
from app.errors import BadInput


def _named(table: Table, name: object) -> Column | None:
    """The column with this name, whatever its case and punctuation."""
    wanted = re.sub(r"[\W_]", "", key_of(str(name)))
    return next(
        (each for each in table.columns if wanted == re.sub(r"[\W_]", "", key_of(each.name)) != ""), None
    )


class SecondFile(Selection):
    """Reads a table the way that a dataset's own file was read."""

    def __init__(self, table: Table, options: FileOptions, training: Dataset) -> None:
        if options.test_size:
            raise BadInput("test_for and test_size both choose the test rows. Give only one of them.")
        super().__init__(table, options)
        self.training = training
        if options.label is None:
            self.label = self._label(training.legend)
        if not options.features:
            self.features = self._features(training.legend)

    def _at(self, positions: object, legend: Legend) -> list[Column]:
        """The columns in the same places as in the first file, if this one has as many."""
        if not isinstance(positions, list) or legend.source.get("columns") != len(self.table.columns):
            return []
        return [
            column for position in positions for column in self.table.columns if column.position == position
        ]

    def _label(self, legend: Legend) -> Column:
        by_place = self._at([legend.source.get("label_column")], legend)
        return _named(self.table, legend.source.get("label_name", "")) or (by_place or [self.label])[0]

    def _features(self, legend: Legend) -> list[Column]:
        names = legend.feature_names
        by_name = [column for name in names if (column := _named(self.table, name))]
        if len(set(by_name)) == len(names):
            return by_name
        if self.table.has_header and names != numbered_features(len(names)):
            lacking = [quoted(name) for name in names if not _named(self.table, name)]
            raise BadInput(f"The test file has no column {listed(lacking)}. Rename, or choose its features.")
        return self._at(legend.source.get("feature_columns"), legend) or self.features

    def dataset(self) -> Dataset:
        training, legend = self.training, self.training.legend
        if len(self.features) != len(legend.feature_names):
            raise BadInput(
                f"The test file has {len(self.features)} features and the training data has "
                f"{len(legend.feature_names)}. Choose the same features."
            )
        rest = legend.source.get("rest")
        signs = np.full(len(self.classes.names), rest if rest in (-1, 1) else 0, np.int8)
        wanted = (self.options.negative or legend.classes[0], self.options.positive or legend.classes[1])
        for name, sign in zip(wanted, (-1, 1), strict=True):
            if (index := self.classes.find(name)) is not None:
                signs[index] = sign
        if (
            all(self.classes.find(name) is None for name in wanted)
            or not signs[self.classes.of_row[self.complete]].any()
        ):
            raise BadInput(
                f"The test file has no row of {quoted(wanted[0])} or {quoted(wanted[1])} in {self.label}."
            )

        x, y, notes = self.rows(signs)
        kept = ~training.test
        if not kept.all():
            notes.append(f"It replaces the {int(training.test.sum()):,} rows that were held out.")
        changes = {
            "notes": legend.notes + [f"Test file: {note}" for note in notes],
            "source": legend.source | {"source": "file", "test_size": 0},
        }
        test = np.arange(kept.sum() + len(y)) >= kept.sum()
        return Dataset(
            np.vstack([training.x[kept], x]),
            np.append(training.y[kept], y),
            test,
            legend.model_copy(update=changes),
        )
