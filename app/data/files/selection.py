"""From a table to a dataset: the label, two classes, and the features, with a note on each choice."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Annotated

import numpy as np
from pydantic import Field

from app.data.dataset import Dataset, Legend, check_size, numbered_features
from app.data.files.cells import IN_DOUBT, Mark, key_of, quoted
from app.data.files.classes import REST, Classes, listed
from app.data.files.roles import MOST_CLASSES, distinct_count, is_id, likeliest_label
from app.data.files.table import Column, Table
from app.data.source import Split
from app.data.split import hold_out
from app.errors import BadInput
from app.shapes import LARGEST_VALUE, Flags, Floats, Signs

Text = Annotated[str, Field(max_length=1000)]


class FileOptions(Split):
    """How to read a file. A column is given by its name, or by its number from 1."""

    filename: Text | None = None
    label: Text | None = None
    features: list[Text] = Field(default_factory=list)
    negative: Text | None = Field(None, description="If only one class is named, the other is all the rest.")
    positive: Text | None = None
    encoding: Text | None = None
    decimal: Mark | None = None


def find_column(table: Table, wanted: str) -> Column:
    for found in (
        [column for column in table.columns if column.name == wanted != ""],
        [column for column in table.columns if key_of(column.name) == key_of(wanted) != ""],
        [column for column in table.columns if str(column.position) == wanted.strip()],
    ):
        if len(found) > 1:
            raise BadInput(f"Several columns are called {quoted(wanted)}. Give the column's number instead.")
        if found:
            return found[0]
    raise BadInput(
        f"There is no column {quoted(wanted)}. The file has {listed(list(map(str, table.columns)))}."
    )


@dataclass(eq=False)
class Selection:
    """Each choice is made when it is first needed, so a preview can show those made before a fault."""

    table: Table
    options: FileOptions

    @cached_property
    def label(self) -> Column:
        wanted = self.options.label
        return likeliest_label(self.table) if wanted is None else find_column(self.table, wanted)

    @cached_property
    def classes(self) -> Classes:
        if distinct_count(self.label) > max(MOST_CLASSES, min(1000, len(self.table) // 5)) or (
            self.label.is_numeric and distinct_count(self.label) > max(2, 0.9 * len(self.table))
        ):
            raise BadInput(
                f"The label, {self.label}, has too many different values to be classes. Choose another."
            )
        return Classes.of(self.label)

    @cached_property
    def features(self) -> list[Column]:
        if self.options.features:
            features = [find_column(self.table, wanted) for wanted in self.options.features]
            if self.label in features or len(set(features)) < len(features):
                raise BadInput("A column is used twice. Use each one once, as the label or as a feature.")
            return features
        numeric = [column for column in self.table.columns if column.is_numeric and column is not self.label]
        if not numeric:
            raise BadInput(f"No column of numbers is left for a feature, beside the label, {self.label}.")
        return [column for column in numeric if not is_id(column, self.table)] or numeric

    @cached_property
    def complete(self) -> Flags:
        """The rows that have a label and every feature."""
        for column in self.features:
            self._check_numbers(column)
        return ~reduce(np.logical_or, (column.missing for column in self.features), self.label.missing)

    def _check_numbers(self, column: Column) -> None:
        is_faulty = ~column.missing & ~(np.abs(column.numbers) <= LARGEST_VALUE)
        if not is_faulty.any():
            return
        row = int(is_faulty.argmax())
        text = column.text(row)
        cause = "is not a number" if np.isnan(column.numbers[row]) else f"is beyond ±{LARGEST_VALUE:g}"
        if IN_DOUBT.fullmatch(text):
            cause = "could have a decimal mark or a thousands separator"
        raise BadInput(
            f"Row {self.table.row_numbers[row]}, {column}: {quoted(text)} {cause}. "
            "Correct it, empty it, or leave the column out."
        )

    @cached_property
    def sides(self) -> tuple[int | None, int | None]:
        counts = np.bincount(self.classes.of_row[self.complete], minlength=len(self.classes.names))
        return self.classes.sides(self.options.negative, self.options.positive, counts)

    def rows(self, signs: Signs) -> tuple[Floats, Signs, list[str]]:
        """The rows to learn from and notes on the others, given each class's sign (0 leaves it out)."""
        y = signs[self.classes.of_row]
        kept = self.complete & (y != 0)
        check_size(int(kept.sum()), len(self.features))
        x = np.column_stack([column.numbers for column in self.features])

        notes = [*self.table.notes, f"The label is {self.label}."]
        notes.append(f"The features are {listed(list(map(str, self.features)))}.")
        notes += self._column_notes()
        if (is_unlabelled_or_kept := (y != 0) | self.label.missing).sum() < len(y):
            counts = np.bincount(self.classes.of_row[~is_unlabelled_or_kept]).tolist()
            others = [f"{quoted(self.classes.names[k])} ({n:,})" for k, n in enumerate(counts) if n]
            notes.append(f"Left out the rows of other classes, as a perceptron takes two: {listed(others)}.")
        if len(gaps := np.flatnonzero(is_unlabelled_or_kept & ~self.complete)):
            numbers = listed([str(self.table.row_numbers[row]) for row in gaps.tolist()])
            notes.append(
                f"Left out {len(gaps):,} row{'s' * (len(gaps) > 1)} with a missing value: {numbers}."
            )
        return (x, y, notes) if kept.all() else (x[kept], y[kept], notes)

    def _column_notes(self) -> list[str]:
        reasons: dict[str, list[str]] = {}
        for column in self.table.columns:
            if column is self.label or column in self.features or (column.missing.all() and not column.name):
                continue
            if self.options.features:
                reason = "not chosen"
            else:
                reason = (
                    "an id or row number" if column.is_numeric else "text" if column.word_counts else "empty"
                )
            reasons.setdefault(reason, []).append(str(column))
        return [f"Left out as {reason}: {listed(columns)}." for reason, columns in reasons.items()]

    def dataset(self) -> Dataset:
        low, high = self.sides
        signs = np.full(len(self.classes.names), -1 if low is None else 1 if high is None else 0, np.int8)
        for index, sign in ((low, -1), (high, 1)):
            if index is not None:
                signs[index] = sign
        x, y, notes = self.rows(signs)
        negative, positive = (REST if side is None else self.classes.names[side] for side in self.sides)
        if negative == positive:
            raise BadInput(f"A class called {REST} cannot be set against the rest. Rename it.")
        notes.append(f"{quoted(negative)} is −1 and {quoted(positive)} is +1.")
        defaults = numbered_features(len(self.features))
        source = {
            "source": "file",
            **self.options.model_dump(include={"filename", "test_size", "seed"}),
            "label_column": self.label.position,
            "label_name": self.label.name,
            "feature_columns": [column.position for column in self.features],
            "columns": len(self.table.columns),
            "rest": -1 if low is None else 1 if high is None else 0,
        }
        legend = Legend(
            feature_names=[
                column.name or default for column, default in zip(self.features, defaults, strict=True)
            ],
            classes=(negative, positive),
            notes=notes,
            source=source,
        )
        dataset = Dataset(x, y, np.zeros(len(y), np.bool_), legend)
        return hold_out(dataset, self.options.test_size, self.options.seed)
