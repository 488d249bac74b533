"""JSON answers, written without a second pass through their schemas."""

from collections.abc import Mapping

import orjson
from fastapi import Response

ROWS_AT_A_TIME = 256


def _dump(content: object) -> bytes:
    return orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY)


def json_bytes(content: object) -> bytes:
    """NaN becomes null. Arrays must be C-contiguous."""
    if not isinstance(content, list) or len(content) <= ROWS_AT_A_TIME:
        return _dump(content)
    # orjson holds the GIL, so a long list is written in pieces, between which live calls can run.
    starts = range(0, len(content), ROWS_AT_A_TIME)
    return b"[%b]" % b",".join(_dump(content[start : start + ROWS_AT_A_TIME])[1:-1] for start in starts)


def json_response(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json_bytes(content), status, headers, "application/json; charset=utf-8")
