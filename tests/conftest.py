"""What every test may use: generated folders, tools that may be missing, and fixed randomness."""

import gc
import os
import shutil
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings

from shared_folders import SharedFolders

# The long suites. Each has a make target, which names its folder.
collect_ignore = ["firmware", "diff/real", "eta", "protocols", "assists"]

settings.register_profile(
    "fixed",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("fixed")

# Kernels and proofs are millions of small objects with no cycles. At the usual threshold, looking
# for cycles takes as long as the work itself.
gc.set_threshold(50_000, 20, 100)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests marked quick")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [x for x in items if x.get_closest_marker("quick")]


def pytest_collection_finish():
    gc.freeze()


def require(tool):
    """Return the path of a program. Without it the test is skipped, or fails where CI says so."""
    if path := shutil.which(tool):
        return path
    if os.environ.get("LIMBSMITH_REQUIRE_TOOLS") == "1":
        pytest.fail(f"{tool} is not installed, and LIMBSMITH_REQUIRE_TOOLS=1", pytrace=False)
    pytest.skip(f"{tool} is not installed")


@pytest.fixture(name="require", scope="session")
def require_fixture():
    return require


@pytest.fixture
def kernels_alone(monkeypatch):
    """Build none of a folder's C, which takes most of the time, where only its kernels are run."""
    from limbsmith.verify import rig

    whole = rig.compile_folder

    def compile_kernels(folder, manifest, *rest, **options):
        sources = tuple(x for x in manifest.sources if x.endswith(".S"))
        return whole(folder, replace(manifest, sources=sources), *rest, **options)

    monkeypatch.setattr(rig, "compile_folder", compile_kernels)


@pytest.fixture(scope="session")
def shared(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    return SharedFolders(own if worker_id == "master" else own.parent)


@pytest.fixture(scope="session")
def folder(shared):
    """folder(subject, target, **options) generates once for all workers, by default as "x".

    The subject is a built-in id, a prime, an entry of a spec file, or None beside `field=`.
    Tests share the result: copy it to edit it.
    """
    return shared.folder
