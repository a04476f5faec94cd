"""Finds, in a file's first rows, where the table begins and what its columns are called."""

from collections import Counter
from dataclasses import dataclass

from app.data.dataset import MAX_FEATURES
from app.data.files.cells import COMMENT_MARKS, is_comment, is_missing, looks_numeric, tidy
from app.data.files.roles import says_label
from app.data.files.table import Record
from app.errors import BadInput

SAMPLE_ROWS = 200
MAX_COLUMNS = MAX_FEATURES + 100  # room for the label, ids and text


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column; empty where there is none
    numeric: list[int]  # the columns that hold numbers, from 0
    first_row: int  # the number in the file of the first row of data
    notes: list[str]


def check_width(width: int) -> None:
    if width > MAX_COLUMNS:
        raise BadInput(
            f"The file has {width:,} columns, and the limit is {MAX_FEATURES:,} features. Use fewer."
        )


def usual_width(sample: list[Record]) -> int:
    """The number of cells in most of the rows that hold a number. Of equals, the first one seen."""
    widths = Counter(len(cells) for _, cells in sample if any(map(looks_numeric, cells[:MAX_COLUMNS])))
    return widths.most_common(1)[0][0] if widths else 0


def layout_of(sample: list[Record]) -> Layout:
    sample = [(number, cells) for number, cells in sample if "".join(cells).strip()]
    width = usual_width(sample)
    check_width(width)
    if not width:
        raise BadInput("The file has no rows with numbers. Give a table of numbers with a column of labels.")
    rows = [cells for _, cells in sample]
    full = [cells for cells in rows if len(cells) == width and any(map(looks_numeric, cells))]
    numeric = [j for j in range(width) if _mostly_numbers([cells[j] for cells in full])]
    while width > 1 and not any("".join(cells[width - 1 : width]).strip() for cells in rows):
        width -= 1

    def is_data(index: int) -> bool:
        cells = rows[index]
        filled = [cells[j] for j in numeric if j < len(cells) and not is_missing(cells[j])]
        is_whole = len(cells) >= width and all(map(looks_numeric, filled)) and 2 * len(filled) >= len(numeric)
        return is_whole and not _is_numbered_header(cells, rows[index + 1 :])

    first = next(filter(is_data, range(len(rows))), len(rows) - 1)
    headers = [index for index in range(first) if _could_be_header(rows[index], width, numeric, rows[first:])]
    header = max(headers, key=lambda index: _header_merit(rows[index]), default=-1)
    # Damaged rows at the top are data too, so that their faults are reported.
    while first > header + 1 and _is_damaged_data(rows[first - 1], width):
        first -= 1

    skipped = [str(sample[index][0]) for index in range(first) if index != header]
    notes = [f"Skipped what is not data above the table: row {', '.join(skipped)}."] if skipped else []
    names = _names(rows[header], width, rows[first:]) if header >= 0 else [""] * width
    return Layout(names, numeric, sample[first][0], notes)


def _mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_missing(cell)]
    return bool(filled) and 2 * sum(map(looks_numeric, filled)) >= len(filled)


def _recurs(cell: str, column: int, below: list[list[str]]) -> bool:
    return any(tidy(cells[column]).lower() == tidy(cell).lower() for cells in below if column < len(cells))


def _is_numbered_header(cells: list[str], below: list[list[str]]) -> bool:
    """A header whose features are numbers: 2023, 2024, class; or the 0, 1, 2 of an unnamed data frame."""
    if any(says_label(cell) and not _recurs(cell, j, below) for j, cell in enumerate(cells)):
        return len(below) > 3 or (says_label(cells[-1]) and len(cells[-1]) > 1)
    counted = [cell for cell in cells if cell]
    is_count = len(counted) > 2 and counted == [str(j) for j in range(len(counted))]
    has_fractions = any("." in cell for row in below for cell in row)
    return is_count and has_fractions and len(below) > 3 and not _recurs(cells[-1], len(cells) - 1, below)


def _uncommented(cells: list[str]) -> list[str]:
    if not cells[0].startswith(COMMENT_MARKS) or (cells[0] == "#" and len(cells) == 1):
        return cells
    return [cells[0].lstrip("#%/ "), *cells[1:]]


def _could_be_header(cells: list[str], width: int, numeric: list[int], below: list[list[str]]) -> bool:
    names = _names(cells, width, below)
    if len(names) != width or sum(map(bool, names)) < max(2, width // 2):
        return False
    if _is_numbered_header(cells, below):
        return True
    numbers = sum(looks_numeric(names[j]) for j in numeric)
    words = sum(not looks_numeric(names[j]) and not is_missing(names[j]) for j in numeric)
    is_labelled = any(name and j not in numeric and _recurs(name, j, below) for j, name in enumerate(names))
    return words > numbers and not is_labelled


def _names(cells: list[str], width: int, below: list[list[str]]) -> list[str]:
    names = [tidy(cell) for cell in _uncommented(cells)]
    while len(names) > width and not names[-1]:
        names.pop()
    if cells[0].startswith(COMMENT_MARKS):  # between spaces, the mark is a cell of its own
        return names[1:] if len(names) == width + 1 and not names[0] else names
    if len(names) != width - 1:
        return names
    # One name is missing. R writes none above its row names; other people leave out the label's.
    firsts = [row[0].strip() for row in below]
    is_count = firsts == [str(number + 1) for number in range(len(firsts))]
    is_text = len(set(firsts)) == len(firsts) and not any(map(looks_numeric, firsts))
    return ["", *names] if is_count or is_text else [*names, ""]


def _header_merit(cells: list[str]) -> tuple[bool, bool, int, int]:
    """Tells the names from a comment, a row of groups above them, or a row of units below."""
    is_plain = not cells[0].startswith(COMMENT_MARKS)
    return any(map(says_label, cells)), is_plain, len(set(cells) - {""}), len("".join(cells))


def _is_damaged_data(cells: list[str], width: int) -> bool:
    if is_comment(cells, width):
        return False
    numbers = sum(map(looks_numeric, cells))
    is_full = sum(bool(cell.strip()) for cell in cells) == width
    return 2 * numbers > len(cells) or (
        is_full and any(cell.strip()[:1].isdigit() or is_missing(cell) for cell in cells)
    )
