"""A sweep runs for each routine that the suites called, on variations of those calls."""

import os
from pathlib import Path

import pytest
from harness.library import NETLIB_FOLDER
from harness.remote import RemoteLibrary
from harness.routines import QUICK, THOROUGH, Routine, families, swept_names
from harness.sandbox import Sandbox

LIBRARY = Path(os.environ["ORTHANT_LIBRARY"]).absolute()
NETLIB_FILES = ["blas/libblas.so.3", "lapack/liblapack.so.3", "liblapacke.so.3"]
EFFORT = THOROUGH if os.environ.get("ORTHANT_TEST_THOROUGH") == "1" else QUICK


def pytest_generate_tests(metafunc):
    if "routine" in metafunc.fixturenames:
        metafunc.parametrize("routine", swept_names(), indirect=True)
    if "family" in metafunc.fixturenames:
        metafunc.parametrize("family", families(), ids="-".join)


@pytest.fixture
def effort():
    return EFFORT


@pytest.fixture
def routine(request):
    return Routine(request.param, EFFORT)


@pytest.fixture(scope="session")
def sandboxes():
    normal, shrunken = (Sandbox(ORTHANT_TEST_SHRINK=value) for value in "01")
    yield normal, shrunken
    normal.stop()
    shrunken.stop()


@pytest.fixture
def sweep(family, sandboxes, random):
    """sweep(faults) fails if faults(routine) yields anything, in any precision. A quick sweep
    gives each precision either normal or shrunken thresholds, and a thorough one both."""

    def run(faults, shrunken_only=False):
        found, turn = [], random.integers(2)
        for number, name in enumerate(family):
            chosen = sandboxes if EFFORT.is_long else [sandboxes[(number + turn) % 2]]
            for sandbox in sandboxes[1:] if shrunken_only else chosen:
                found += sandbox.faults(faults, name, EFFORT)[:3]
        if found:
            pytest.fail("\n".join(found), pytrace=False)

    return run


class Server:
    """A library in another process, since a bad argument that it does not check may crash it."""

    def __init__(self, *files, patience):
        self.patience = patience
        self.command, self.library = [LIBRARY.parent / "testing/call_server", *files], None

    def run(self, call):
        """The position that the error handler was told, or 0. None if the argument went
        unchecked, to cause a crash or a complaint from deeper down."""
        self.library = self.library or RemoteLibrary(
            self.command, packs_complex=os.uname().machine == "x86_64", timeout=self.patience
        )
        for buffer in call.buffers.values():
            buffer.memory[:] = buffer.before
        try:
            call.run(self.library)
            return self.library.blamed if self.library.blamed >= 0 else None
        except (ChildProcessError, BrokenPipeError):
            return self.restart()

    def restart(self):
        if self.library:
            self.library.close()
        self.library = None


@pytest.fixture(scope="session")
def ours():
    server = Server(LIBRARY, patience=60)
    yield server
    server.restart()


@pytest.fixture(scope="session")
def theirs():
    server = Server(*(f"{NETLIB_FOLDER}/{file}" for file in NETLIB_FILES), patience=1)
    yield server
    server.restart()
