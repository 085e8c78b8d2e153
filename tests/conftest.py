import pytest

from tests.scripted_model import ScriptedModel
from tests.server_process import Server


@pytest.fixture(scope="session")
def model_server():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def model(model_server):
    """The model of `server` and `own_server`, with nothing queued."""
    model_server.reset()
    return model_server


@pytest.fixture(scope="session")
def server(tmp_path_factory, model_server):
    """One server for all the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("server"), model_server.env) as running:
        yield running


@pytest.fixture
def own_server(tmp_path, model_server):
    """A server with no account, which the test may kill."""
    with Server(tmp_path, model_server.env) as running:
        yield running


@pytest.fixture
def author(server):
    return server.person("Author")


@pytest.fixture
def colleague(server):
    return server.person("Colleague")
