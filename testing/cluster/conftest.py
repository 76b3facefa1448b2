import os
from pathlib import Path

import pytest
from harness.mpi import build_example


@pytest.fixture(scope="session")
def orthant_run():
    return Path(os.environ["ORTHANT_LIBRARY"]).absolute().parent / "orthant/orthant-run"


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    return build_example(tmp_path_factory.mktemp("example"))
