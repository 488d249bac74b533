"""`hashmark serve`"""

import os
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

KEEP_ALIVE_SECONDS = 75  # longer than a proxy's usual 60, so that the proxy is the one to hang up
WORKER_HEALTHCHECK_SECONDS = 15  # A worker that is compiling its kernels is slow to answer its parent.


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port.", show_default="8000")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="One for each core.", show_default="1")] = None,
) -> None:
    """Serve the API and the console."""
    # Workers are the unit of parallelism. OpenBLAS's idle threads spin, and would take their cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    import uvicorn

    from app.api.protocol import OneWriteProtocol
    from app.artifacts import read_artifact, read_manifest
    from app.settings import Settings

    settings = Settings()
    workers = workers or settings.workers
    # A bad file is reported here in one line, rather than in a traceback from every worker.
    for name in read_manifest(settings.models).models:
        read_artifact(settings.models, name)
    with ExitStack() as stack:
        if workers > 1:
            metrics = stack.enter_context(TemporaryDirectory(prefix="hashmark-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        uvicorn.run(
            "app.main:app",
            host=host or settings.host,
            port=port or settings.port,
            workers=workers,
            http=OneWriteProtocol,
            ws="none",
            access_log=False,
            server_header=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=settings.shutdown_seconds,
            timeout_worker_healthcheck=WORKER_HEALTHCHECK_SECONDS,
        )
