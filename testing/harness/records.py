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
MOST_SAMPLES, MOST_LARGE_SAMPLES = 40, 12  # of each routine

reached = set()  # (symbol, row_major)
samples = defaultdict(dict)  # routine's name -> kind of call -> arguments
large_samples = defaultdict(dict)  # routine's name -> options -> (bulk, arguments)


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


def bulk(call):
    """High for a call whose inputs are large, varied and of ordinary magnitude."""
    inputs = [b.before[b.inputs] for b in call.buffers.values() if b.before.dtype.kind in "fc"]
    is_ordinary = all(1e-3 < abs(x).max() < 1e4 for x in inputs if x.any())
    return is_ordinary, float(np.log1p([np.unique(x).size for x in inputs]).sum())


def is_finite(given):
    numbers = [v for v in given.values() if not (v is None or isinstance(v, str) or callable(v))]
    return all(np.isfinite(v).all() for v in numbers)


def has_positive_real_part(eigenvalue, *_):
    """Stands for a test's own selecting function, which cannot be saved."""
    return eigenvalue.real > 0


def note(call, given):
    if not FOLDER or call.info:
        return
    given = {k: has_positive_real_part if callable(v) else v for k, v in given.items()}
    if any(b.layout.size > LARGEST_SAMPLE for b in call.buffers.values()) or not is_finite(given):
        return
    name = call.target.routine.names[call.target.precision]
    options = [value for value in given.values() if isinstance(value, (str, bool))]
    options = (*options, given.get("m", 0) < given.get("n", 0))
    if (kind := (*options, *np.clip(sizes_in(given), -1, 2))) not in samples[name]:
        samples[name][kind] = copy.deepcopy(given)
    rank = bulk(call)
    if options not in large_samples[name] or rank > large_samples[name][options][0]:
        large_samples[name][options] = rank, copy.deepcopy(given)


def chosen(calls):
    """The richest calls first, then a spread of the others."""
    calls = sorted(calls, key=richness, reverse=True)
    head, rest = calls[: MOST_SAMPLES // 4], calls[MOST_SAMPLES // 4 :]
    return head + rest[:: len(rest) // (MOST_SAMPLES - len(head)) + 1]


def largest(ranked_calls):
    return sorted(ranked_calls, key=lambda pair: pair[0], reverse=True)[:MOST_LARGE_SAMPLES]


def save():
    if FOLDER and reached:
        small = {name: chosen(calls.values()) for name, calls in samples.items()}
        large = {name: largest(calls.values()) for name, calls in large_samples.items()}
        Path(FOLDER).mkdir(exist_ok=True)
        Path(FOLDER, f"{os.getpid()}.pickle").write_bytes(pickle.dumps((reached, small, large)))


@cache
def load():
    """Every (symbol, row_major) that was called, and some small and large calls of each routine."""
    files = sorted(Path(FOLDER or "").glob("*.pickle"))
    assert FOLDER and files, "run the suites, then the sweeps, with one ORTHANT_TEST_RECORDS"
    all_reached, small, large = set(), defaultdict(list), defaultdict(list)
    for file in files:
        symbols, its_small, its_large = pickle.loads(file.read_bytes())
        all_reached |= symbols
        for name in its_small:
            small[name] += its_small[name]
            large[name] += its_large[name]
    return (
        all_reached,
        {name: chosen(calls) for name, calls in small.items()},
        {name: [given for _, given in largest(calls)] for name, calls in large.items()},
    )
