import os
from pathlib import Path

import pytest
from hypothesis import Phase, settings

# As the command line does, before any library starts its threads.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    phases=[Phase.generate],
)
settings.load_profile("seeded")

PUBLIC = Path(__file__).parents[2] / "shared" / "data"


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("reference") and not PUBLIC.exists():
            item.add_marker(pytest.mark.skip(reason="../shared/data is absent"))


@pytest.fixture(scope="session", autouse=True)
def own_folder(tmp_path_factory):
    """So that the apps which tests start save nothing among the developer's own analyses."""
    os.environ["COMMENSURA_HOME"] = str(tmp_path_factory.mktemp("commensura"))


@pytest.fixture
def public():
    return PUBLIC


@pytest.fixture
def public_study():
    from commensura.clustering.results.study import Study
    from commensura.clustering.tables.reading.files import read_file

    return lambda name: Study(read_file(next(PUBLIC.glob(f"*/{name}"))))
