import pytest

from app.artifacts import SHIPPED_MODELS
from app.passing.contract import play_from_json
from app.passing.examples import example
from app.passing.model import PassingModel
from benchmarks.ehcp import real_plays


@pytest.fixture(scope="session")
def model():
    return PassingModel.load(SHIPPED_MODELS)


@pytest.fixture
def body():
    """The made-up whole play, as JSON to change."""
    return example("whole_play")["play"]


@pytest.fixture(scope="session")
def play():
    return play_from_json(example("whole_play")["play"])


@pytest.fixture(scope="session")
def real(data):
    return real_plays(data)
