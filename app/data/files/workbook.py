"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from app.data.dataset import MAX_BYTES
from app.data.files.cells import quoted
from app.data.files.layout import SAMPLE_ROWS, check_width, layout_of, usual_width
from app.data.files.table import Record, Table, check_table_size, table_from
from app.data.labels import name_of
from app.effort import spend
from app.errors import BadInput, TooLarge

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")


def read_workbook(content: bytes) -> Table:
    try:
        _check_size(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            visible = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            for name in visible:
                records = _records(book.get_sheet_by_name(name, load_merged_cells=False))
                sample = list(islice(records, SAMPLE_ROWS))
                if usual_width(sample) > 1:
                    layout = layout_of(sample)
                    notes = [f"Read the sheet {quoted(name)}, and no other."] if len(visible) > 1 else []
                    rows = (record for record in chain(sample, records) if record[0] >= layout.first_row)
                    return table_from(rows, layout.names, ".", notes + layout.notes)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError) as error:
        raise BadInput(f"The workbook is damaged ({error}). Save it again, as .xlsx or CSV.") from error
    raise BadInput("No sheet of the workbook has rows with numbers and labels.")


def _check_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise BadInput(
                "This is a zip archive, but not an .xlsx workbook. Unpack it, or save it as .xlsx."
            )
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_BYTES:
            raise TooLarge(f"The workbook unpacks to {unpacked / 2**20:,.0f} MB, and the limit is 64 MB.")
        spend(100 * unpacked)
        # A sheet is read as a full rectangle, so one stray cell far away could take all of the memory.
        for member in archive.infolist():
            rows, last_column = 0, b""
            with archive.open(member) as part:
                for cell in _FILLED_CELL.finditer(part.read(member.file_size + 1)):
                    rows = max(rows, int(cell[2][:10]))
                    if (len(cell[1]), cell[1]) > (len(last_column), last_column):
                        last_column = cell[1]
            columns = sum(
                (letter - 64) * 26**place for place, letter in enumerate(last_column.upper()[:4][::-1])
            )
            check_width(columns)
            check_table_size(rows - 1, columns)


def _records(sheet: CalamineSheet) -> Iterator[Record]:
    if sheet.start is not None:
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for number, cells in enumerate(rows, 1):
            yield number, [cell.value if isinstance(cell, CellError) else name_of(cell) for cell in cells]
