"""Every learning rule, by the name that `model` takes."""

from typing import TYPE_CHECKING, Annotated, Any, Union

from pydantic import BeforeValidator, Discriminator, Tag, TypeAdapter

from app.learn.adaline import Adaline
from app.learn.averaged import Averaged
from app.learn.kernel_perceptron import KernelPerceptron
from app.learn.learner import Learner
from app.learn.logistic import Logistic
from app.learn.mlp import Mlp
from app.learn.perceptron import Perceptron
from app.learn.pocket import Pocket
from app.learn.settings import Settings
from app.learn.svm import Svm

LEARNERS: dict[str, type[Learner[Any]]] = {
    "perceptron": Perceptron,
    "pocket": Pocket,
    "averaged": Averaged,
    "adaline": Adaline,
    "logistic": Logistic,
    "mlp": Mlp,
    "kernel_perceptron": KernelPerceptron,
    "svm": Svm,
}
_EVERY_SETTING = {name for learner in LEARNERS.values() for name in learner.Settings.model_fields}


def _model_of(settings: Any) -> Any:
    return (
        settings.get("model", "perceptron")
        if isinstance(settings, dict)
        else getattr(settings, "model", None)
    )


def _without_dropped(settings: Any) -> Any:
    """Another model's setting may be given as null, so that a change of model can be merged into settings."""
    if (
        not isinstance(settings, dict)
        or not isinstance(model := _model_of(settings), str)
        or model not in LEARNERS
    ):
        return settings
    others = _EVERY_SETTING.difference(LEARNERS[model].Settings.model_fields)
    return {name: value for name, value in settings.items() if value is not None or name not in others}


if TYPE_CHECKING:
    AnySettings = Settings
else:
    AnySettings = Annotated[
        Union[*(Annotated[learner.Settings, Tag(name)] for name, learner in LEARNERS.items())],
        Discriminator(
            _model_of,
            custom_error_type="unknown_model",
            custom_error_message=f"Settings are an object whose model is one of: {', '.join(LEARNERS)}",
        ),
        BeforeValidator(_without_dropped),
    ]

settings_reader: TypeAdapter[Settings] = TypeAdapter(AnySettings)


def changed_settings(settings: Settings, changes: dict[str, Any]) -> Settings:
    return settings_reader.validate_python(settings.model_dump() | changes)


def change_of_model(settings: Settings, model: str) -> dict[str, Any]:
    """The changes that turn these settings into another model's defaults, keeping the order and the seed."""
    defaults = LEARNERS[model].Settings(model=model).model_dump()
    kept = ("order", "seed", "first_row")
    return {
        name: defaults.get(name)
        for name, value in settings
        if name not in kept and defaults.get(name) != value
    }


def inherited(settings: Settings) -> Settings:
    """A run's settings for other data. Those at their defaults count as omitted, so they can be tuned."""
    chosen = settings.model_dump(exclude_defaults=True, exclude={"first_row"})
    return settings_reader.validate_python(chosen | {"model": settings.model})
