import io
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
FIRST_RELEASE = "c5d06e3"


def absent(reason):
    """Skip for want of something, except in CI, where every test must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session", autouse=True)
def own_database(tmp_path_factory):
    """No test may touch the games in the user's data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HASHMARK_DATABASE_URL", f"sqlite:///{tmp_path_factory.mktemp('games')}/games.db")
        yield


@pytest.fixture(scope="session")
def needs():
    def check(program):
        if not shutil.which(program):
            absent(f"needs {program}")

    return check


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        absent("needs the real data in ../shared/data")
    return DATA


@pytest.fixture
def format_1(tmp_path):
    """The first release's model folder."""
    command = ["git", "archive", FIRST_RELEASE, "models"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True)
    if archive.returncode:
        absent("needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    return tmp_path / "models"


@pytest.fixture(scope="session")
def models():
    from hashmark.models import load_models

    return load_models()


@pytest.fixture(scope="session")
def client(models):
    from fastapi.testclient import TestClient

    from app.main import create_app
    from app.settings import Settings

    with TestClient(create_app(Settings(), models)) as client:
        yield client
