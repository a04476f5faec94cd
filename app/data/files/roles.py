"""Which column is the label, and which are features, when nobody has said."""

import re

import numpy as np

from app.data.files.cells import key_of
from app.data.files.table import Column, Table
from app.errors import BadInput

LABEL_NAMES = {
    *("label", "labels", "class", "classes", "target", "species", "diagnosis", "outcome", "output"),
    *("klasse", "classe", "clase", "etiqueta", "étiquette", "класс", "метка"),
    *("类别", "标签", "類別", "標籤", "クラス", "ラベル", "클래스", "레이블"),
}
WEAK_LABEL_NAMES = {"y", "category", "variety", "type", "kind", "group", "result", "survived", "quality"}
ID_NAME = re.compile(
    r"(?i:#|no\.?|nr\.?|idx|index|row|row ?(number|names?)|unnamed: ?0|序号|编号|(.*[ _.-])?id|id[ _.-].*)"
    r"|.*[a-z](Id|ID)"
)
MOST_CLASSES = 50
SMALL_TABLE = 20


def says_label(name: str) -> bool:
    return key_of(name) in LABEL_NAMES


def distinct_count(column: Column) -> int:
    """How many different values it has, or some number above `MOST_CLASSES` if it has more."""
    if len(early := np.unique(column.numbers[:1000])) > MOST_CLASSES + 1:
        return len(early)
    numbers = np.unique(column.numbers[~np.isnan(column.numbers)])
    return len(numbers) + len({key_of(word) for word in column.word_counts})


def _is_whole(column: Column) -> bool:
    return not (np.abs(column.numbers - np.rint(column.numbers)) > 0).any()


def could_be_label(column: Column) -> bool:
    distinct = distinct_count(column)
    repeats = 2 < distinct <= min(MOST_CLASSES, 0.75 * len(column.numbers))
    return distinct == 2 or (repeats and (not column.is_numeric or _is_whole(column)))


def _likelihood(column: Column, filled: list[Column]) -> tuple[int, float, int]:
    """A name that says so counts most; then being text or two-valued, and standing last or first."""
    name = key_of(column.name)
    is_coordinate = name == "y" and column is not filled[-1] and any(key_of(c.name) == "x" for c in filled)
    if says_label(name):
        named = 3
    elif any(map(says_label, re.split(r"[\W_]+", column.name))):
        named = 2
    else:
        named = int(name in WEAK_LABEL_NAMES and not is_coordinate)
    is_text, is_pair = not column.is_numeric, distinct_count(column) == 2
    place = 3 if column is filled[-1] else 2 if column is filled[0] else 0
    return named, (place + 2 * is_text + is_pair if is_text or is_pair else place / 2), column.position


def likeliest_label(table: Table) -> Column:
    filled = [column for column in table.columns if not column.missing.all()]
    candidates = [column for column in filled if says_label(column.name) or could_be_label(column)]
    if not candidates:
        raise BadInput(
            "No column looks like a label: none repeats a few values. "
            "NA, ? and empty cells count as missing. "
            "Add one, or choose the label."
        )
    return max(candidates, key=lambda column: _likelihood(column, filled))


def is_id(column: Column, table: Table) -> bool:
    """Whether a numeric column only numbers or identifies the rows."""
    values = column.numbers
    if ID_NAME.fullmatch(column.name) and _is_whole(column):
        return distinct_count(column) > min(MOST_CLASSES, len(table) // 2)
    if column.position != 1 or re.fullmatch(r"[xX]_?\d*", column.name) or not _is_whole(column):
        return False
    if not column.name and table.has_header:  # a data frame's index
        return True
    if column.name and len(table) < SMALL_TABLE:
        return False
    numeric = [each for each in table.columns if each.is_numeric]
    if len(table) < 4 or (len(table) < SMALL_TABLE and values.max() < 1000 and all(map(_is_whole, numeric))):
        return False
    counts_rows = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    is_serial = not column.name and values.min() >= 1000 and values.max() >= 100_000
    return counts_rows or (is_serial and len(np.unique(values)) >= 0.9 * len(values))
