"""What the suites called, kept in the folder ORTHANT_TEST_RECORDS for the sweeps to read.

Of each kind of call the one of highest rank is kept, so the choice does not depend on how the
tests were shared among processes."""

import copy
import os
import pickle
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = os.environ.get("ORTHANT_TEST_RECORDS")
LARGEST_SAMPLE, IDEAL_SMALL_SAMPLE = 6000, 100  # elements in any one array
MOST_SMALL_SAMPLES, MOST_LARGE_SAMPLES = 40, 8  # of each routine

reached = set()  # (symbol, row_major)
samples = defaultdict(lambda: ({}, {}))  # routine's name -> small, large: kind -> rank, arguments


def sizes_in(given):
    return [
        v
        for v in given.values()
        if isinstance(v, (int, np.integer)) and v is not True and v is not False
    ]


def richness(given):
    """High for a call in which no array is empty and no two sizes could be mistaken."""
    sizes = sizes_in(given)
    return -sum(abs(size) < 2 for size in sizes) - sizes.count(0), len(set(sizes))


def has_positive_real_part(eigenvalue, *_):
    """Stands for a test's own selecting function, which cannot be saved."""
    return eigenvalue.real > 0


def keep(kept, kind, rank, given):
    if kind not in kept or rank > kept[kind][0]:
        kept[kind] = rank, copy.deepcopy(given)


def note(call, given):
    if not FOLDER or call.info:
        return
    largest = max((buffer.layout.size for buffer in call.buffers.values()), default=0)
    if largest > LARGEST_SAMPLE:
        return
    given = {k: has_positive_real_part if callable(v) else v for k, v in given.items()}
    numbers = [np.asarray(v) for v in given.values() if np.asarray(v).dtype.kind in "fc"]
    peaks = [abs(array).max(initial=0) for array in numbers]
    if not np.isfinite(peaks).all():
        return
    is_ordinary = all(1e-3 < peak < 1e4 for peak in peaks if peak)
    variety = sum(np.log1p(np.count_nonzero(array != np.roll(array, 1))) for array in numbers)
    options = [value for value in given.values() if isinstance(value, (str, bool))]
    options = (*options, given.get("m", 0) < given.get("n", 0))
    test = os.environ.get("PYTEST_CURRENT_TEST", "")

    small, large = samples[call.target.routine.names[call.target.precision]]
    rank = richness(given), is_ordinary, -abs(largest - IDEAL_SMALL_SAMPLE), variety, test
    keep(small, (*options, *np.clip(sizes_in(given), -1, 2)), rank, given)
    keep(large, options, (is_ordinary, variety, test), given)


def ranked(kept):
    return sorted(kept.items(), key=lambda item: (item[1][0], str(item[0])), reverse=True)


def save():
    if not FOLDER or not reached:
        return
    folder = Path(FOLDER, str(os.getpid()))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "reached.symbols").write_bytes(pickle.dumps(reached))
    for name, (small, large) in samples.items():
        kept = small, dict(ranked(large)[:MOST_LARGE_SAMPLES])
        (folder / f"{name}.calls").write_bytes(pickle.dumps(kept))


@cache
def folders():
    found = [file.parent for file in Path(FOLDER or "").glob("*/reached.symbols")]
    assert FOLDER and found, "run the suites, then the sweeps, with one ORTHANT_TEST_RECORDS"
    return found


def contents(file_name):
    files = (folder / file_name for folder in folders())
    return [pickle.loads(file.read_bytes()) for file in files if file.exists()]


def symbols_reached():
    """Every (symbol, row_major) that was called."""
    return set().union(*contents("reached.symbols"))


@cache
def names():
    """Of the routines that have samples."""
    return sorted({file.stem for folder in folders() for file in folder.glob("*.calls")})


def calls_of(name):
    """Small calls, the richest first and then a spread of the others; and the largest calls."""
    merged = {}, {}
    for recorded in contents(f"{name}.calls"):
        for kept, more in zip(merged, recorded):
            kept.update({k: v for k, v in more.items() if k not in kept or v[0] > kept[k][0]})
    small, large = ([given for _, (_, given) in ranked(kept)] for kept in merged)
    head, rest = small[: MOST_SMALL_SAMPLES // 4], small[MOST_SMALL_SAMPLES // 4 :]
    spread = rest[:: len(rest) // (MOST_SMALL_SAMPLES - len(head)) + 1]
    return head + spread, large[:MOST_LARGE_SAMPLES]
