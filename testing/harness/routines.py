"""The routines that the suites called, as the sweeps see them."""

import fnmatch
import os
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from interface.signatures import forms, signature

from . import records
from .library import ENTRIES, precisions_under_test


# Auxiliary routines that are one step of a driver, which has checked and scaled their input.
STEPS = (
    "laed* lasd[0-8a] lasq[2-6] lals[0a] laqr[1-5] laqz[1-4] lar[r1]* laneg laebz lagt[fs] "
    "gsvj[01] larmm laln2 lag2 lagv2 lags2 laic1 laqp[2s] latdf"
)


@cache
def definitions():
    """For each name, the lines of annotations that give it: its Fortran and C forms may differ."""
    found = defaultdict(list)
    for entry in ENTRIES:
        for line in entry.routines:
            for precision, name in line.names.items():
                found[name].append((entry, line, precision))
    return found


@cache
def swept_names():
    wanted = precisions_under_test()
    return [name for name in records.names() if definitions()[name][0][2] in wanted]


def families():
    """The names, grouped into the precisions of one routine."""
    groups = defaultdict(list)
    for name in swept_names():
        groups[id(definitions()[name][0][1])].append(name)
    return list(groups.values())


@dataclass
class Effort:
    """How many of a routine's small and large calls a sweep varies, and in how many ways."""

    small: int
    large: int
    ways: int
    is_long: bool


QUICK, THOROUGH = Effort(2, 1, 1, False), Effort(3, 2, 1, True)


class Routine:
    def __init__(self, name, effort=QUICK, purpose=""):
        self.name, self.effort = name, effort
        self.forms = {
            form: signature(entry, line, precision, form)
            for entry, line, precision in definitions()[name]
            for form in forms(entry, line)
        }
        self.target = self.forms.get("fortran") or next(iter(self.forms.values()))
        self.small, self.large = records.calls_of(name)
        seed = int(os.environ.get("ORTHANT_TEST_SEED", "1"))
        self.random = np.random.default_rng([seed, zlib.crc32((name + purpose).encode())])

    @property
    def samples(self):
        """The small calls that a call server can make: it cannot call back."""
        return [given for given in self.small if not any(map(callable, given.values()))]

    def pick(self, items, count):
        return [items[i] for i in self.random.permutation(len(items))[:count]]

    def some_calls(self):
        rich = self.small[: records.MOST_SMALL_SAMPLES // 4]
        return self.pick(rich, self.effort.small) + self.pick(self.large, self.effort.large)

    def some_interface(self, given):
        """A form and a layout. LAPACKE_x is left out, since it would refuse a NaN."""
        other = self.forms.get("cblas") or self.forms.get("lapacke_work")
        fixes_layout = any(name.startswith("ld") for name in given)
        if other and not fixes_layout and self.random.integers(2):
            return other, other.entry.has_layout
        return self.target, False

    def excused(self, exceptions):
        """The arguments that a table of exceptions names for this routine. Its keys read
        "routines: arguments", where a routine is an entry, or a name without its precision, and *
        matches anything. Its values are the reasons."""
        own, found = (self.target.entry.function, self.name[1:]), set()
        names = [parameter.name for parameter in self.target.entry.parameters] + ["result"]
        for key in exceptions:
            routines, arguments = map(str.split, key.split(":"))
            if any(fnmatch.filter(own, pattern) for pattern in routines):
                found.update(*(fnmatch.filter(names, pattern) for pattern in arguments))
        return found
