import pytest

from tests.scripted_model import ScriptedModel
from tests.server_process import Server


def pytest_collection_modifyitems(items):
    """Starts with the slow browser tests, still shuffled, so that no worker ends long after."""
    items.sort(key=lambda item: item.path.parent.name != "browser")


def pytest_terminal_summary(terminalreporter, config):
    """Prints the seed, since `--quiet` hides the header that has it."""
    seed = config.getoption("randomly_seed", None)
    if seed is not None:
        terminalreporter.write_line(f"To run in this order again: --randomly-seed={seed}")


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
def shared_server(tmp_path_factory, model_server):
    with Server(tmp_path_factory.mktemp("server"), model_server.env) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """One process for all the tests that leave it running, where each test has new people."""
    yield shared_server
    shared_server.retire_people()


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
