"""The fixtures of every suite. A test that takes one of them runs once in each precision.

    lib     Orthant (harness/library.py)
    netlib  the oracle, called the same way
    num     random problems and error bounds (harness/numbers.py)

@pytest.mark.precisions("cz") narrows that, as does ORTHANT_TEST_PRECISIONS=cz.
A test with @pytest.mark.long runs only under --long, which in turn runs no others.
ORTHANT_LIBRARY is the library to test, and ORTHANT_TEST_SEED chooses other random problems.
"""

import os
import zlib

import numpy as np
import pytest
from harness import records
from harness.library import Oracle, Orthant, precisions_under_test
from harness.numbers import Numbers


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the long tests instead")


def pytest_collection_modifyitems(config, items):
    wanted = config.getoption("long")
    items[:] = [item for item in items if bool(item.get_closest_marker("long")) == wanted]


def pytest_generate_tests(metafunc):
    if "precision" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("precisions")
        wanted = marker.args[0] if marker else "sdcz"
        metafunc.parametrize("precision", [p for p in wanted if p in precisions_under_test()])


def pytest_sessionfinish():
    records.save()


@pytest.fixture
def random(request):
    seed = int(os.environ.get("ORTHANT_TEST_SEED", "1"))
    return np.random.default_rng([seed, zlib.crc32(request.node.name.encode())])


@pytest.fixture
def lib(precision, random):
    return Orthant(precision, random)


@pytest.fixture
def netlib(precision):
    return Oracle(precision)


@pytest.fixture
def num(precision, random):
    return Numbers(precision, random)
