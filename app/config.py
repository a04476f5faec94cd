"""How a server is set up. The command sets it from its options; under plain uvicorn, variables do."""

import os
from pathlib import Path

from platformdirs import user_data_path
from pydantic import BaseModel, Field

ENVIRONMENT_PREFIX = "PERCEPTRON"


class Config(BaseModel):
    db: Path = user_data_path("perceptron-playground") / "playground.db"
    quota: float = Field(2000, gt=0)  # megabytes
    public_url: str | None = None
    network_url: str | None = None  # where other machines reach it directly; the command finds this out

    @classmethod
    def from_environment(cls) -> "Config":
        values = {name: os.environ.get(f"{ENVIRONMENT_PREFIX}_{name.upper()}") for name in cls.model_fields}
        return cls.model_validate({name: value for name, value in values.items() if value})

    @property
    def quota_bytes(self) -> int:
        return int(self.quota * 1e6)
