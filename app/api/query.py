"""The query parameters that routes share."""

from typing import Literal, TypeVar
from urllib.parse import parse_qsl

from pydantic import Field

from app.errors import InputError
from app.summary import DEFAULT_LEVEL
from app.validation import NAME_LENGTH_SHOWN, Input, validate

Format = Literal["json", "rows", "csv", "xml"]


class Query(Input):
    """What every route takes. Subclass it, or `Options`, for a route's own parameters."""

    api_key: str | None = Field(None, description="The API key, for clients that cannot set headers.")
    cache_buster: str | None = Field(None, alias="_", description="Ignored: defeats a poller's cache.")


class Options(Query):
    """What every route that answers with Summaries takes."""

    level: float = Field(DEFAULT_LEVEL, gt=0, lt=1, description="The share of the draws in each interval.")
    include_draws: bool = Field(False, description="Add the draws to each Summary.")
    uncertainty: bool = Field(True, description="If false, each Summary has its `estimate` alone.")
    format: Format = Field("json", description="`rows`, `csv` and `xml` are flat, for broadcast graphics.")


Q = TypeVar("Q", bound=Query)


def query_values(query_string: bytes) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, value in parse_qsl(query_string.decode(errors="replace"), keep_blank_values=True):
        if name in values:
            raise InputError(name[:NAME_LENGTH_SHOWN], "is given twice")
        values[name] = value
    return values


def parse_query(schema: type[Q], query_string: bytes) -> Q:
    return validate(schema, query_values(query_string), "query")
