"""Reads a request's body, within its limits."""

import asyncio

from fastapi import Request

from app.api.errors import Refusal
from app.errors import TooLargeError

JSON = "application/json"


def media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def declared_size(request: Request) -> int | None:
    """None for a chunked body, whose size is unknown until it ends."""
    if "transfer-encoding" in request.headers:
        return None
    return int(request.headers.get("content-length", 0))


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLargeError("body", f"is larger than this route's limit of {limit:,} bytes")


async def read_body(request: Request, limit: int, timeout_seconds: float) -> bytes:
    chunks, size = [], 0
    try:
        async with asyncio.timeout(timeout_seconds):
            async for chunk in request.stream():
                size += len(chunk)
                check_size(size, limit)
                chunks.append(chunk)
    except TimeoutError:
        raise Refusal(408, "body", f"did not arrive within {timeout_seconds:g} seconds") from None
    return b"".join(chunks)
