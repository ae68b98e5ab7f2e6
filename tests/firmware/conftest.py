"""What `make test-firmware` adds to the usual fixtures. `make test` does not come here."""

import fcntl
import hashlib
from collections import defaultdict
from contextlib import contextmanager

import pytest

from limbsmith.api import generate

TOOLS = (
    *("gcc", "g++", "clang", "ld.lld", "arm-none-eabi-gcc", "make"),
    *("qemu-system-arm", "qemu-x86_64"),
)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="the whole build matrix, not a sample")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Of a test with over six cases, every fifth is quick. Of the matrix, every sixth."""
    cases = defaultdict(list)
    for item in items:
        cases[item.path.name, item.originalname].append(item)
    for (file, _), each in cases.items():
        for item in each[:: 6 if file == "test_matrix.py" else 5 if len(each) > 6 else 1]:
            item.add_marker("quick")


@pytest.fixture(scope="session", autouse=True)
def tools(require):
    for tool in TOOLS:
        require(tool)


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """once(name) gives a path that all the workers see, and keeps the others out meanwhile."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    @contextmanager
    def locked(name):
        with (shared / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield shared / name

    return locked


@pytest.fixture(scope="session")
def folder(once):
    """As the usual fixture, but once for all workers, and with no proof, which changes no code."""

    def generated(id_or_prime, target, **options):
        field = {"id" if isinstance(id_or_prime, str) else "prime": id_or_prime}
        usual = {"name": "x", "target": target, "profile": "fast", "prove": False}
        options = {k: x for k, x in (usual | field | options).items() if x is not None}
        with once(
            hashlib.sha256(repr(sorted(options.items())).encode()).hexdigest()[:12]
        ) as output:
            if not output.exists():
                generate(output=output, **options)
        return output

    return generated
