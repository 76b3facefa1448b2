import os
import re

import pytest
from harness.mpi import mpirun

GRIDS = {1: "1 x 1", 2: "1 x 2", 3: "1 x 3", 4: "2 x 2", 5: "1 x 5", 6: "2 x 3"}
CPUS = sorted(os.sched_getaffinity(0))


def assert_example_passes(orthant_run, example, ranks, n):
    done = mpirun(ranks, orthant_run, example, n, ORTHANT_VERBOSE="summary")
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"n = {n} on a {GRIDS[ranks]} grid" in done.stdout
    assert re.findall(r"(\w+) .* passed", done.stdout) == ["pdgemm", "pdgesv", "pdsyevd"]
    assert "orthant: dgemm " in done.stderr


@pytest.mark.parametrize("n", [3, 203])
@pytest.mark.parametrize("ranks", range(1, 6))
def test_example(orthant_run, example, ranks, n):
    assert_example_passes(orthant_run, example, ranks, n)


@pytest.mark.long
@pytest.mark.parametrize("n", [1, 2, 4, 5, 7, 64, 129, 400])
@pytest.mark.parametrize("ranks", GRIDS)
def test_example_at_more_orders(orthant_run, example, ranks, n):
    assert_example_passes(orthant_run, example, ranks, n)


def test_a_bad_order_is_named(orthant_run, example):
    done = mpirun(2, orthant_run, example, "1e3")
    assert done.returncode == 2 and done.stderr.count("usage:") == 1


def threads_of_ranks(orthant_run, example, ranks, *options, launcher=(), **settings):
    command = [*options, orthant_run, example, 20]
    done = mpirun(ranks, *command, launcher=launcher, ORTHANT_VERBOSE="summary", **settings)
    found = re.findall(r"(\d+) threads? \((.*)\)", done.stderr)
    assert len(found) == ranks and len(set(found)) == 1, done.stderr
    return int(found[0][0]), found[0][1]


@pytest.mark.parametrize("binding", ["none", "socket:overload-allowed", "core:overload-allowed"])
def test_ranks_do_not_oversubscribe(orthant_run, example, binding):
    done = mpirun(2, "--bind-to", binding, orthant_run, example, 20, ORTHANT_VERBOSE="summary")
    counts = [int(count) for count in re.findall(r"(\d+) threads? \(", done.stderr)]
    assert len(counts) == 2 and sum(counts) <= max(len(CPUS), 2)


def test_ranks_share_what_the_launcher_may_use(orthant_run, example):
    problem = (orthant_run, example, 2, "--bind-to", "none")
    launcher = ["taskset", "-c", ",".join(map(str, CPUS[:2]))]
    count, reason = threads_of_ranks(*problem, launcher=launcher)
    alone, _ = threads_of_ranks(orthant_run, example, 1, "--bind-to", "none", launcher=launcher)
    assert count == 1 and (alone == 1 or reason == "the MPI ranks on this machine")


def test_a_count_that_is_set_prevails(orthant_run, example):
    assert threads_of_ranks(orthant_run, example, 2, OMP_NUM_THREADS="3") == (3, "OMP_NUM_THREADS")
