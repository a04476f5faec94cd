"""What the page's controls offer, taken from the same models that check the requests."""

from typing import Any

from app.data.sources import SOURCES
from app.learn.models import LEARNERS
from app.lessons.library import lessons
from app.web.datasets import source_infos

THUMBNAIL_POINTS = 50


def catalogue() -> dict[str, Any]:
    return {
        "sources": {info.source: info.options for info in source_infos() if info.source != "points"},
        "lessons": [
            {"title": each.title, "summary": each.summary, "scenes": len(each.scenes)} for each in lessons()
        ],
        "models": {name: each.Settings.model_json_schema()["properties"] for name, each in LEARNERS.items()},
    }


def thumbnail(name: str) -> dict[int, list[tuple[int, int]]]:
    """A source's points for each class, placed in a square of side 100."""
    dataset = SOURCES[name].model_validate({"source": name}).make()
    low, high = dataset.x.min(axis=0), dataset.x.max(axis=0)
    spots = ((dataset.x - low) / (high - low) * 100).round().astype(int)
    return {
        sign: [(x, 100 - y) for x, y in spots[dataset.y == sign][:THUMBNAIL_POINTS].tolist()]
        for sign in (-1, 1)
    }
