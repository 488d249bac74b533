"""The floor: a FastAPI route that does nothing."""

import sys
from contextlib import AbstractContextManager

from fastapi import FastAPI

from benchmarks.client import get
from benchmarks.server import ROOT, Server, free_port, running

EMPTY_REQUEST = get("/health/ready")

app = FastAPI()


@app.get("/health/ready")
async def nothing() -> None:
    return None


def empty_server() -> AbstractContextManager[Server]:
    port = free_port()
    options = ["--port", str(port), "--no-access-log", "--timeout-keep-alive", "600"]
    return running([sys.executable, "-m", "uvicorn", "benchmarks.empty:app", *options], port, cwd=ROOT)
