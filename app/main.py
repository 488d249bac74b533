"""Builds the service. `uvicorn app.main:app` serves it with the settings in the environment."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import TYPE_CHECKING

from fastapi import FastAPI

from app.api import status
from app.api.errors import add_error_handlers
from app.api.jobs import Jobs
from app.settings import Settings

if TYPE_CHECKING:
    from app.models import Models

ROUTERS = [
    status.router,
]


def create_app(settings: Settings, models: "Models | None" = None) -> FastAPI:
    """The service, which at start-up loads the models that `settings` names unless it is handed some."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        if models is None:
            from app.models import load_models

            app.state.models = load_models(settings.models)
        with closing(Jobs(settings.queue_size)) as app.state.jobs:
            yield

    app = FastAPI(
        title="Hashmark",
        summary="NFL fourth-down decisions and pass completion probabilities, with uncertainty.",
        version=status.VERSION,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    app.state.settings, app.state.models = settings, models
    for router in ROUTERS:
        app.include_router(router)
    add_error_handlers(app)
    return app


app = create_app(Settings())
