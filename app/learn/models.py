"""Every learning rule, by the name that `model` takes."""

from typing import TYPE_CHECKING, Annotated, Any, Union

from pydantic import Discriminator, Tag, TypeAdapter

from app.learn.learner import Learner
from app.learn.perceptron import Perceptron
from app.learn.settings import Settings

LEARNERS: dict[str, type[Learner[Any]]] = {
    "perceptron": Perceptron,
}


def _model_of(settings: Any) -> Any:
    return (
        settings.get("model", "perceptron")
        if isinstance(settings, dict)
        else getattr(settings, "model", None)
    )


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
    ]

settings_reader: TypeAdapter[Settings] = TypeAdapter(AnySettings)


def changed_settings(settings: Settings, changes: dict[str, Any]) -> Settings:
    return settings_reader.validate_python(settings.model_dump() | changes)
