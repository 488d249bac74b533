import pytest

from benchmarks.ehcp import real_plays
from hashmark.bundled import SHIPPED_MODELS, example
from hashmark.passing.model import PassingModel
from hashmark.throws.contract import play_from_json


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
