import pytest

from tests.live.games import GAME, MATCHUP, local_client


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/games.db"


@pytest.fixture
def service(models, url):
    with local_client(models, database_url=url) as client:
        assert client.put(GAME, json=MATCHUP).status_code == 200
        yield client
