"""What one cell says: a number, nothing, or a word."""

import math
import re
import unicodedata
from typing import Literal

Mark = Literal[".", ","]

COMMENT_MARKS = ("#", "%", "//", "```")
MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"}

_PLAIN = r"[-+]?(?:\d+(?:{mark}\d*)?|{mark}\d+)(?:e[-+]?\d+)?"
# 1,234 alone could be either of two numbers. With a fraction, a second group or spaces, it cannot.
_GROUPED = (
    r"[-+]?[1-9]\d{{0,2}}"
    r"(?:(?:{other}\d{{3}})+{mark}\d+|(?:{other}\d{{3}}){{2,}}|(?:[ '’]\d{{3}})+(?:{mark}\d+)?)"
)
_NUMBER = {
    mark: re.compile(f"{_PLAIN}|{_GROUPED}".format(mark=f"[{mark}]", other=f"[{other}]"), re.IGNORECASE)
    for mark, other in (".,", ",.")
}
_AS_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_NUMBER_LIKE = re.compile(r"[-+($€£¥<>~ ]*(?:\d+(?:[., ]\d{3})*(?:[.,]\d+)?|inf(?:inity)?) ?[-)%€]?", re.I)
IN_DOUBT = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def tidy(cell: str) -> str:
    """The text of a cell, without padding and in one Unicode spelling."""
    return " ".join(unicodedata.normalize("NFC", cell).replace("\0", " ").split())


def key_of(text: str) -> str:
    """What is left of a name or label when case, spaces and a full stop do not count."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def number_in(cell: str, mark: Mark) -> float:
    """The cell's value, or NaN if it is not a number."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    return float(text.translate(_AS_PYTHON[mark])) if _NUMBER[mark].fullmatch(text) else math.nan


def is_number(cell: str, mark: Mark) -> bool:
    return not math.isnan(number_in(cell, mark))


def looks_numeric(cell: str) -> bool:
    """Whether a cell is meant as a number, even if it is one that cannot be read, such as 5% or (3)."""
    return bool(_NUMBER_LIKE.fullmatch(cell.strip())) or is_number(cell, ".") or is_number(cell, ",")


def is_comment(cells: list[str], width: int) -> bool:
    """Whether a row is a comment. A whole row of data that begins with #DIV/0! or #1 is not."""
    first = cells[0].lstrip()
    if not first.startswith(COMMENT_MARKS):
        return False
    if len(first.split()) == 1 and first.strip("#%/` "):
        return len(cells) < width or not "".join(cells[1:]).strip()
    # A lone # may be the name of a class.
    return len(first.split()) > 1 or len(cells) != width or not all(map(looks_numeric, cells[1:]))


def quoted(text: str) -> str:
    """A user's text, short enough for a message."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"
