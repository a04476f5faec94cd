"""What would be made of a file, for someone to check before it is stored."""

from contextlib import suppress

from pydantic import BaseModel, Field

from app.data.files.classes import REST
from app.data.files.selection import Selection
from app.errors import BadInput

FIRST_ROWS = 6


class ColumnPreview(BaseModel):
    reference: str = Field(description="What to call it in `label` or `features`.")
    name: str
    numeric: bool
    cells: list[str]


class Preview(BaseModel):
    rows: int
    columns: list[ColumnPreview]
    label: str | None = None
    features: list[str] = []
    all_classes: list[str] = []
    classes: list[str] = []
    counts: tuple[int, int] | None = None
    notes: list[str] = []
    problem: str | None = Field(None, description="Why these choices give no dataset.")


def preview_of(selection: Selection) -> Preview:
    table = selection.table
    names = [column.name for column in table.columns]
    # A name may be a number, and then it wins over the column with that number.
    references = {
        column: column.name if column.name and names.count(column.name) == 1 else f"{column.position}"
        for column in table.columns
    }
    columns = [
        ColumnPreview(
            reference=references[column],
            name=column.name or f"column {column.position}",
            numeric=column.is_numeric,
            cells=[column.text(row)[:100] for row in range(min(FIRST_ROWS, len(table)))],
        )
        for column in table.columns
    ]
    preview = Preview(rows=len(table), columns=columns)
    with suppress(BadInput):
        preview.label = references[selection.label]
        preview.features = [references[column] for column in selection.features]
        preview.all_classes = selection.classes.names + [REST] * (len(selection.classes.names) > 2)
    try:
        dataset = selection.dataset()
        preview.classes, preview.counts = list(dataset.legend.classes), dataset.counts
        preview.notes = dataset.legend.notes
    except BadInput as error:
        preview.problem = str(error)
    return preview
