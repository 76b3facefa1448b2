"""Threads, forks, unloading, a failing heap and sheer size. The programs make their own checks."""

import re
from pathlib import Path

import pytest

SITUATIONS = re.findall(
    r"CASE\((\w+)\)", (Path(__file__).parent / "programs/situations.c").read_text()
)
MESSAGES = {
    "out_of_memory": "orthant: LAPACKE_dpptrf: out of memory\n",
    "work_beyond_an_integer": "orthant: DSYEVD: lwork would have to be 3200240001, which is too"
    " much for a 32-bit integer; call the routine's _64 twin, or its LAPACKE form without"
    " work arrays\n",
}


@pytest.fixture(scope="module")
def situations(user):
    user.build("situations.c", "-O1 -D_GNU_SOURCE -fopenmp -o situations -Wl,--no-as-needed -lm")


@pytest.mark.parametrize("situation", SITUATIONS)
def test_situation(user, situations, situation):
    assert user.run(f"./situations {situation}").stderr == MESSAGES.get(situation, "")


def test_unloading_leaves_nothing_behind(user):
    user.run("cc -O1 -D_GNU_SOURCE -o unloading unloading.c $(pkg-config --cflags orthant)")
    user.run("./unloading $PREFIX/lib/liborthant.so", ORTHANT_NUM_THREADS="3")


@pytest.mark.long
def test_more_elements_than_an_integer_counts(user):
    user.build("huge.c", "-O1 -D_GNU_SOURCE -o huge")
    user.run("./huge products && ./huge factorization")


@pytest.fixture(scope="module")
def cost(user):
    user.build("growth.c", "-O1 -D_GNU_SOURCE -o growth")
    return lambda *words: map(
        float, user.run("./growth %s %d" % words, ORTHANT_NUM_THREADS="1").stdout.split()
    )


@pytest.mark.long
@pytest.mark.parametrize(
    "routine, power, squares",
    [(name, 3, 0) for name in "gemm getrf potrf sytrf geqrf syev syevr gesvd geev".split()]
    + [("syevd", 3, 3), ("sterf", 2, 0), ("gbtrf", 1, 0)],
)
def test_growth(cost, routine, power, squares):
    """Time grows as n^power, give or take the caches. Scratch is O(n), beyond so many n^2."""
    (small_time, _), (time, scratch) = cost(routine, 400), cost(routine, 4000)
    print(routine, small_time, time, scratch)
    assert time < 3 * 10**power * small_time
    assert scratch < 8 * (squares * 4000**2 + 1000 * 4000)
