"""Every option of every routine. These need no double, and testing/gpu/check runs them on a GPU."""

import os

import pytest
from gpu.problems import OPTIONS, variants
from gpu.rig import messages
from harness.numbers import SHRUNKEN

IS_VERBOSE = os.environ.get("ORTHANT_VERBOSE") == "1"


@pytest.mark.parametrize("routine", OPTIONS)
def test_error_bound(num, precision, routine):
    low, high = (6, 60) if SHRUNKEN else (520, 700)
    for options, row_major in variants(routine):
        sizes = [num.integer(low, high) for _ in "mnk"]
        routine(num, *sizes, *options).verify(precision, row_major)
        if IS_VERBOSE:
            lines = [line for line in messages() if line.startswith("orthant: GPU:")]
            assert lines and all(line.endswith("on the GPU") for line in lines), lines
