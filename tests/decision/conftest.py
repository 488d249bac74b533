import pytest

from app.artifacts import SHIPPED_MODELS
from app.decision.engine import DecisionEngine


@pytest.fixture(scope="session")
def engine():
    return DecisionEngine.load(SHIPPED_MODELS)
