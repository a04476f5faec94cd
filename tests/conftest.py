import pytest
from hypothesis import HealthCheck, settings

from tests.support import serve

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "playground.db"


@pytest.fixture(scope="session")
def api(database):
    with serve(database) as client:
        yield client
