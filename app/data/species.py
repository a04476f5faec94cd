"""Classic measurements of species, from the tables that ship in the package."""

import csv
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field

from app.data.dataset import Dataset, Legend
from app.data.source import Source
from app.errors import BadInput

IrisFeature = Literal["sepal length", "sepal width", "petal length", "petal width"]
IrisSpecies = Literal["setosa", "versicolor", "virginica"]


@cache
def _records(name: str) -> list[dict[str, str]]:
    lines = Path(__file__).with_name(f"{name}.csv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


class Iris(Source):
    """Fisher's 150 iris flowers, measured in centimetres."""

    source: Literal["iris"]
    features: list[IrisFeature] = Field(["petal length", "petal width"], min_length=1, max_length=4)
    negative: IrisSpecies = "setosa"
    positive: IrisSpecies = "versicolor"

    def whole(self) -> Dataset:
        if self.negative == self.positive:
            raise BadInput(f"negative and positive are both {self.negative}. Choose two species.")
        if len(set(self.features)) < len(self.features):
            raise BadInput("features names the same measurement twice. Choose different ones.")
        records = _records(self.source)
        classes = (self.negative, self.positive)
        kept = [record for record in records if record["species"] in classes]
        (other,) = {record["species"] for record in records} - set(classes)
        notes = [f"Left out the {len(records) - len(kept)} rows of {other}: a perceptron takes two classes."]
        if unused := [name for name in records[0] if name not in (*self.features, "species")]:
            notes.append(f"Left out the features that were not chosen: {', '.join(unused)}.")
        return self.dataset(
            np.array([[float(record[name]) for name in self.features] for record in kept]),
            np.array([1 if record["species"] == self.positive else -1 for record in kept], np.int8),
            Legend(feature_names=list(self.features), classes=classes, unit="cm", notes=notes),
        )
