"""What the suites called, kept in the folder ORTHANT_TEST_RECORDS for the sweeps to read."""

import copy
import os
import pickle
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = os.environ.get("ORTHANT_TEST_RECORDS")
LARGEST_SAMPLE = 6000  # elements in any one array
MOST_SAMPLES = 40  # of each routine

reached = set()  # (symbol, row_major)
samples = defaultdict(dict)  # routine's name -> kind of call -> arguments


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


def note(call, given):
    if any(map(callable, given.values())):  # a call server cannot call back
        return
    if (
        not FOLDER
        or call.info
        or any(b.layout.size > LARGEST_SAMPLE for b in call.buffers.values())
    ):
        return
    options = [value for value in given.values() if isinstance(value, (str, bool))]
    kind = (*options, *np.clip(sizes_in(given), -1, 2), given.get("m", 0) < given.get("n", 0))
    kept = samples[call.target.routine.names[call.target.precision]]
    is_finite = all(
        isinstance(v, str) or np.isfinite(v).all() for v in given.values() if v is not None
    )
    if kind not in kept and is_finite:
        kept[kind] = copy.deepcopy(given)


def chosen(calls):
    """The richest calls first, then a spread of the others."""
    calls = sorted(calls, key=richness, reverse=True)
    head, rest = calls[: MOST_SAMPLES // 4], calls[MOST_SAMPLES // 4 :]
    return head + rest[:: len(rest) // (MOST_SAMPLES - len(head)) + 1]


def save():
    if FOLDER and reached:
        kept = {name: chosen(calls.values()) for name, calls in samples.items()}
        Path(FOLDER).mkdir(exist_ok=True)
        Path(FOLDER, f"{os.getpid()}.pickle").write_bytes(pickle.dumps((reached, kept)))


@cache
def load():
    """Every (symbol, row_major) that was called, and some small calls of each routine."""
    files = sorted(Path(FOLDER or "").glob("*.pickle"))
    assert FOLDER and files, "run the suites, then the sweeps, with one ORTHANT_TEST_RECORDS"
    all_reached, calls = set(), defaultdict(list)
    for file in files:
        symbols, kept = pickle.loads(file.read_bytes())
        all_reached |= symbols
        for name in kept:
            calls[name] += kept[name]
    return all_reached, {name: chosen(calls[name]) for name in calls}
