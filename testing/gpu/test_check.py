"""testing/gpu/check is for a real GPU. Here it has only to run, or say that none is there."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from bench.gpu import ROUTINES


def check(*options, **settings):
    library = os.environ["ORTHANT_LIBRARY"]
    command = [Path(__file__).with_name("check"), "--library", library, "--nvblas", library]
    environment = {**os.environ, **settings}
    return subprocess.run([*command, *options], env=environment, capture_output=True, text=True)


def test_fails_at_once_with_no_gpu():
    done = check(ORTHANT_GPU_MODULE="/no/such/module.so")
    assert done.returncode == 1 and "cannot be loaded" in done.stderr and not done.stdout


@pytest.mark.parametrize("routines", ["syevd", pytest.param(ROUTINES, marks=pytest.mark.long)])
def test_reports_on_the_double(routines):
    sizes = "--precisions=d", "--gemm-orders=64", "--orders=48"
    done, count = check("--only=speed", "--routines", routines, *sizes), len(routines.split(","))
    assert re.search(r"dgemm n=64: .* NVBLAS, .* the bound", done.stdout), done.stderr
    assert done.stdout.count("as fast as the CPU\n") == count
    assert f"of {count + 1} checks pass" in done.stdout
