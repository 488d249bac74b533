import pytest

from tests.api.samples import BATCH, as_csv


@pytest.fixture(scope="session")
def upload(client):
    def send(content, path=BATCH, **query):
        content = content if isinstance(content, bytes) else as_csv(content)
        return client.post(path, content=content, params=query, headers={"Content-Type": "text/csv"})

    return send
