import shutil

import pytest

from benchmarks.server import serve
from tests.conftest import absent


@pytest.fixture(scope="package")
def server():
    """`hashmark serve` with its default settings."""
    with serve() as server:
        yield server


@pytest.fixture(scope="session")
def needs():
    def check(program):
        if not shutil.which(program):
            absent(f"needs {program}")

    return check
