"""ORTHANT_VERBOSE, and the ways in which a program limits the threads."""

import re

import pytest

INTRODUCTION = r"orthant: version [\d.]+, \w+, 3 threads \(OMP_NUM_THREADS\)"


@pytest.fixture(scope="module")
def logged(user):
    for name in ("twins", "drivers"):
        user.build(f"{name}.c", f"-o {name}")
    return lambda name, value: user.run(f"./{name}", ORTHANT_VERBOSE=value, OMP_NUM_THREADS="3")


@pytest.mark.parametrize("value", ["1", " On "])
def test_each_call_is_logged(logged, value):
    done = logged("twins", value)
    assert done.stdout == logged("twins", "0").stdout
    first, *rest = done.stderr.splitlines()
    assert re.fullmatch(INTRODUCTION, first)
    assert [re.sub(r"[\d.]+ us, [\d.]+ GFLOP/s", "TIME", line) for line in rest] == [
        "orthant: DGESV n=2 nrhs=1 lda=2 ldb=2: TIME",
        "orthant: cblas_ddot n=2 incx=1 incy=1: TIME",
        "orthant: LAPACKE_dgesv_64 n=2 nrhs=1 lda=2 ldb=2: TIME",
        "orthant: cblas_ddot_64 n=2 incx=1 incy=1: TIME",
        "orthant: LAPACKE_dpotrf_work_64 uplo=L n=1 lda=4294967296: TIME",
        "orthant: LAPACKE_dpotrf_work_64 uplo=L n=4294967297 lda=1: bad lda",
        "orthant: LAPACKE_dpotrf_work: argument 5 (lda) has an illegal value",
    ]


def test_the_summary_adds_up_a_routines_interfaces(logged):
    _, first, head, *rows = logged("twins", "Summary").stderr.splitlines()
    assert re.fullmatch(INTRODUCTION, first)
    assert head.split() == ["orthant:", "routine", "calls", "seconds", "GFLOP/s"]
    cells = [row.split()[1:] for row in rows]
    assert {row[0]: row[1] for row in cells} == dict(dgesv="2", ddot="2", dpotrf="1")
    seconds = [float(row[2]) for row in cells]
    assert seconds == sorted(seconds, reverse=True) and seconds[0] > 0


@pytest.mark.parametrize("value", ["", "0", "off"])
def test_silence(logged, value):
    assert logged("drivers", value).stderr == ""


def test_a_bad_value_gets_one_line(logged):
    warning = "orthant: ORTHANT_VERBOSE=loud is not 0, 1 or summary; ignoring it\n"
    assert logged("drivers", "loud").stderr == warning


def test_a_threads_own_limit_binds_no_other(user):
    user.build("local_threads.c", "-pthread")
    assert user.run("./a.out").stdout.splitlines() == [
        "main: was 0, workers 0",
        "other: limit 0, workers 2",
        "main: was 1, process 3 by orthant_set_num_threads()",
    ]


def test_threadpoolctl(user):
    python = "PYTHONPATH=$PREFIX/lib/python3/dist-packages $PREFIX/bin/orthant-run /usr/bin/python3"
    version = user.run("pkg-config --modversion orthant").stdout.strip()
    done = user.run(f"{python} limit_threads.py", ORTHANT_NUM_THREADS="5")
    assert done.stdout == f"orthant {version} 5\n1\n5\n"
