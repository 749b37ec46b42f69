import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from processes import Peers
from rigged import Rigged

from mentalcards.language import VERSIONS

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# A shell ignores Ctrl-C for what it runs in the background, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """The page's tests are the slowest. Were they to come last, the other workers would stand idle."""
    items.sort(key=lambda item: item.path.parent.name != "page")


@pytest.fixture(scope="session")
def shared():
    """The folder of public test data, which lies beside the checkout and is not part of it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test data is not in ../shared/data")
    return folder


@pytest.fixture
def peers(tmp_path):
    starter = Peers(tmp_path)
    yield starter
    for process in starter.started:
        process.kill()


@pytest.fixture(params=VERSIONS, ids=lambda version: f"mc{version}")
def protocol(request, monkeypatch):
    """Runs a test once for each version, with every `Rigged` table speaking it."""
    monkeypatch.setattr(Rigged, "protocol", request.param)
    return request.param
