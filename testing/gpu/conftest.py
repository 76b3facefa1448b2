"""The GPU module on the double of CUDA. A process starts its device once, and loses it for good at
the first error, so each test runs in a child of its own."""

import inspect

import pytest
from gpu.rig import Double, in_child


@pytest.fixture
def cuda():
    return Double.load()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    names = inspect.signature(pyfuncitem.obj).parameters
    in_child(lambda: pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True
