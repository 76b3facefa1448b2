"""The objects through which tests call Orthant and the oracle."""

import ctypes
import itertools
import os
import sysconfig
from functools import cache

import numpy as np
from interface.parse import read_entries
from interface.signatures import forms, signature

from . import records
from .calls import Invocation
from .remote import RemoteLibrary

ENTRIES = read_entries()
NETLIB_FOLDER = "/usr/lib/" + sysconfig.get_config_var("MULTIARCH")
COMPLEX_PREFIXES = {"or": "un", "sy": "he", "sp": "hp", "sb": "hb"}


@cache
def orthant_library():
    return ctypes.CDLL(os.environ["ORTHANT_LIBRARY"])


@cache
def library_under_test():
    """ORTHANT_TEST_SERVER is the command of a call server, for a library that we cannot load."""
    server = os.environ.get("ORTHANT_TEST_SERVER")
    return RemoteLibrary(server.split()) if server else orthant_library()


def precisions_under_test():
    wanted = os.environ.get("ORTHANT_TEST_PRECISIONS", "sdcz")
    return [p for p in "sdcz" if p in wanted and hasattr(orthant_library(), p + "gemm_")]


@cache
def netlib_library():
    ctypes.CDLL(f"{NETLIB_FOLDER}/blas/libblas.so.3")
    return ctypes.CDLL(f"{NETLIB_FOLDER}/lapack/liblapack.so.3")


@cache
def routine_named(stem, precision):
    """The routine "syrk", say. A name that the precision lacks stands for its counterpart, so
    "heev" and "ungqr" also reach dsyev and dorgqr, and "syev" and "orgqr" zheev and zungqr."""
    rows = [(e, r) for e in ENTRIES for r in e.routines if precision in r.names]
    swapped = {**COMPLEX_PREFIXES, **{v: k for k, v in COMPLEX_PREFIXES.items()}}
    for name in (stem, swapped.get(stem[:2], stem[:2]) + stem[2:]):
        own = [(e, r) for e, r in rows if r.names[precision] in (precision + name, name)]
        same_row = [(e, r) for e, r in rows if any(name in (n, n[1:]) for n in r.names.values())]
        if own or same_row:
            return own or same_row
    raise AttributeError(f"no routine {stem} in precision {precision}")


def prepared(library, target, given, **placement):
    """The call, with the work lengths that its own query asks for."""
    call = Invocation(target, given, **placement)
    lengths = [(item, length) for item, length in target.lengths() if length not in given]
    if lengths:
        call.values.update({length: -1 for _, length in lengths})
        call.run(library)
        call.values.update({length: int(call.cells[item.name][0].real) for item, length in lengths})
    return call


class Oracle:
    """Netlib's reference library, through its Fortran symbols."""

    def __init__(self, precision):
        self.precision = precision

    def __getattr__(self, stem):
        entry, routine = next(
            row for row in routine_named(stem, self.precision) if row[1].has_fortran
        )
        target, library = signature(entry, routine, self.precision, "fortran"), netlib_library()
        return lambda **given: prepared(library, target, given).run(library).outcome()


class Orthant:
    """Orthant in one precision: `lib.potrf(uplo="L", n=n, a=A)` gives `.a` and `.info`.

    Successive calls of a routine go round its interfaces and layouts in random order, with random
    padding. Each is made twice, on different thread counts, alignments and integer widths, and
    must give the same bits. Its arrays lie against guard pages.
    `via="fortran"` fixes the interface.
    """

    def __init__(self, precision, random):
        self.precision, self.random, self.turns = precision, random, {}
        self.positions = itertools.cycle(["last", 1])

    def next_interface(self, stem, via):
        if not self.turns.get((stem, via)):
            choices = [
                (signature(entry, routine, self.precision, form), row_major)
                for entry, routine in routine_named(stem, self.precision)
                for form in forms(entry, routine)
                for row_major in (False, True)[: 1 + (form != "fortran" and entry.has_layout)]
                if via in (None, form)
            ]
            self.turns[stem, via] = [choices[i] for i in self.random.permutation(len(choices))]
        return self.turns[stem, via].pop()

    def call(self, stem, via=None, **given):
        library = library_under_test()
        target, row_major = self.next_interface(stem, via)
        padding = int(self.random.choice([0, 0, 1, 5]))
        options = {k: v for k, v in given.items() if np.ndim(v) == 0}
        print(target.symbol, "row-major" * row_major, f"padding={padding}", options)
        outcomes = []
        second = int(self.random.integers(2, 4)), next(self.positions), target.twin
        for threads, position, symbol in (1, "first", target), second:
            library.orthant_set_num_threads(threads)
            records.reached.add((symbol.symbol, row_major))
            call = prepared(
                library, symbol, given, row_major=row_major, padding=padding, position=position
            )
            outcomes.append(call.run(library).outcome())
        for name, first in vars(outcomes[0]).items():
            first, second = np.asarray(first), np.asarray(getattr(outcomes[1], name))
            same = np.array_equal(first, second) or np.array_equal(first, second, equal_nan=True)
            assert same, f"{name} depends on the thread count, the alignment or the integers' width"
        records.note(call, given)
        return outcomes[0]

    def __getattr__(self, stem):
        routine_named(stem, self.precision)
        return lambda **given: self.call(stem, **given)
