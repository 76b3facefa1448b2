"""A sweep runs once for each routine that the suites called, on variations of those calls."""

import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import records
from harness.library import ENTRIES, NETLIB_FOLDER
from harness.remote import RemoteLibrary
from interface.signatures import signatures

LIBRARY = Path(os.environ["ORTHANT_LIBRARY"]).absolute()
NETLIB_FILES = ["blas/libblas.so.3", "lapack/liblapack.so.3", "liblapacke.so.3"]


@dataclass
class Routine:
    name: str
    forms: dict
    small: list
    large: list

    @property
    def samples(self):
        """The small calls that a call server can make: it cannot call back."""
        return [given for given in self.small if not any(map(callable, given.values()))]


def pytest_generate_tests(metafunc):
    if "routine" in metafunc.fixturenames:
        _, small, large = records.load()
        routines = {name: Routine(name, {}, small[name], large[name]) for name in sorted(small)}
        for target in signatures(ENTRIES):
            if routine := routines.get(target.routine.names[target.precision]):
                routine.forms[target.form] = target
        metafunc.parametrize("routine", routines.values(), ids=routines)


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
