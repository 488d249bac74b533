"""The service's settings, read from `HASHMARK_*` environment variables."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.artifacts import SHIPPED_MODELS
from app.errors import InputError
from app.validation import input_error

PREFIX = "HASHMARK_"


def _split_commas(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    models: Path = SHIPPED_MODELS
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    workers: int = Field(1, ge=1)
    api_key: SecretStr | None = None
    cors_origins: Annotated[list[str], NoDecode, BeforeValidator(_split_commas)] = []
    request_log: bool = True
    queue_size: int = Field(8, ge=1)
    body_timeout_seconds: float = Field(120, gt=0)
    shutdown_seconds: int = Field(30, ge=1)

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            problem = input_error(error)
            raise InputError(PREFIX + problem.field.upper(), problem.message) from None
