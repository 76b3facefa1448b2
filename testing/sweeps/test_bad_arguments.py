"""Spoils one argument at a time. Orthant must blame what Netlib blames, and change nothing."""

import re
import subprocess
from functools import cache

import numpy as np
from harness.calls import Invocation
from harness.library import NETLIB_FOLDER

THOROUGH_SAMPLES, OTHER_SAMPLES = 2, 10  # the others have only their lengths spoiled

# Where Orthant may accept what Netlib refuses.
LENIENT = {
    # Netlib's least work follows from its own block sizes, and Orthant needs none.
    "lwork": "latrs3 geqr gelq gemqr gemlq getsls sytri2 hetri2 lamtsqr lamswlq laqz3 laqz4"
    " orbdb1 orbdb2 orbdb3 unbdb1 unbdb2 unbdb3 orcsd2by1 uncsd2by1",
    "lrwork": "uncsd2by1",
    "liwork": "trsyl3",
    "ldswork": "trsyl3",
    # Netlib compares these with the wrong dimension, or refuses block sizes that work.
    "m": "lamtsqr lamswlq",
    "mb": "lamswlq",
    "nb": "lamtsqr laswlq",
    # Netlib blames these for a bad lwork, lrwork or liwork.
    "work": "stemr laqz0 orbdb4 unbdb4 ggsvp3",
    "iwork": "stemr ggsvd3",
    "ldu2": "orcsd uncsd",
    "ldv1t": "uncsd",
    # Netlib's complex routines report the positions that the real ones' arguments have.
    "z": "laqz0",
    "rwork": "laqz2",
    "info": "laqz3 ggsvd3",
    # A row-major Z needs room for the vectors that are asked for, not for nzc of them.
    "row-major ldz": "stemr",
}
# Where Orthant refuses more reflectors than their length, and Netlib looks at the other dimension.
STRICTER = {"lamtsqr": {"n": 0}, "lamswlq": {"n": 0}}


@cache
def checking_routines():
    """Those of Netlib that can call the error handler."""
    archives = [f"{NETLIB_FOLDER}/blas/libblas.a", f"{NETLIB_FOLDER}/lapack/liblapack.a"]
    listing = subprocess.run(["nm", "-Au", *archives], capture_output=True, text=True).stdout
    return set(re.findall(r"(\w+)\.o: +U xerbla_$", listing, re.M))


class Trial(Invocation):
    """A call with no NaN in its margins, where a spoiled call's NaN check might look, and with work
    arrays that are ample whatever their stated lengths."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        for buffer in self.buffers.values():
            np.nan_to_num(buffer.before, copy=False)

    def cell(self, argument, dtype):
        if argument.role == "work" and argument.pointer and not argument.const:
            return np.zeros(self.ample, dtype)
        return super().cell(argument, dtype)

    def blame(self, server, **changes):
        """The name of the argument that is refused: "" if none is, None after a crash."""
        values, self.values = self.values, {**self.values, **changes}
        position = server.run(self)
        self.values = values
        return None if position is None else ["", *self.names][position]

    @property
    def names(self):
        return [argument.name for argument in self.target.arguments]

    def is_untouched(self):
        arrays = [buffer for name, buffer in self.buffers.items() if name != "info"]
        return all(b.memory.tobytes() == b.before.tobytes() for b in arrays)


def waivers(routine):
    return [name for name, stems in LENIENT.items() if routine.name[1:] in stems.split()]


def leading_dimensions(call):
    return {b.layout.ld_name for b in call.buffers.values()} & set(call.names) - {None}


def spoiled_values(call):
    """Each option, size and real number, with values that may be illegal."""
    values = {"char": ["?"], "Index": [-1, 0], "Real": [-1]}
    sizes = [s for p in call.target.entry.parameters for use in p.uses for s in use.sizes.values()]
    for parameter in call.target.entry.parameters:
        is_plain = not parameter.by_reference and parameter.name not in leading_dimensions(call)
        if is_plain and parameter.name in call.names:
            # A legal 0 for the q of m - q would make arrays larger than those that are passed.
            enlarges = f"m - {parameter.name}" in sizes
            spoiled = values.get(parameter.type, [])
            yield from ({parameter.name: v} for v in spoiled if v != 0 or not enlarges)


def spoiled_lengths(call, ours):
    """Each leading dimension and work length, at Orthant's least and just below it."""
    yield {}
    yield from ({name: call.values[name] - 1} for name in sorted(leading_dimensions(call)))
    lengths = list(call.target.lengths())
    if lengths and call.blame(ours, **{length: -1 for _, length in lengths}) == "":
        least = {length: int(call.cells[item.name][0].real) for item, length in lengths}
        yield from ({name: least[name] - less} for name in least for less in (0, 1))


def describe(call, change):
    plain = {k: v for k, v in call.values.items() if np.ndim(v) == 0 and k in call.names}
    return f"{call.target.symbol} {plain} with {change}"


def check_refusal(call, ours, change, expected):
    blamed = call.blame(ours, **change)
    if blamed != expected:
        return [f"{describe(call, change)}: blames {blamed!r}, not {expected!r}"]
    if blamed and call.info not in (None, -1 - call.names.index(blamed)):
        return [f"{describe(call, change)}: info is {call.info}"]
    if blamed and not call.is_untouched():
        return [f"{describe(call, change)}: refused, but changed its arrays"]
    return []


def check_c_forms(routine, given, ours, verdicts):
    """They refuse what the Fortran symbol refuses, a bad layout, and rows that overlap."""
    faults = []
    for form, target in routine.forms.items():
        for row_major in (False, True)[: (form != "fortran") * (1 + target.entry.has_layout)]:
            call = Trial(target, given, row_major)
            lds = leading_dimensions(call) if row_major else set()
            checked = [ld for ld in lds if f"row-major {ld}" not in waivers(routine)]
            trials = [(c, name) for c, name in verdicts if set(c) <= set(call.names) - lds]
            trials = [(change, name) for change, name in trials if name and name not in lds]
            trials += [({ld: call.values[ld] - 1}, ld) for ld in checked if call.values[ld] > 1]
            trials += [({"layout": 100}, "layout")] * target.entry.has_layout
            # The NaN check comes first, as in Netlib, and a bad option can send it astray.
            trials = [(c, name) for c, name in trials if form != "lapacke" or "?" not in c.values()]
            for change, name in trials:
                faults += check_refusal(call, ours, change, name)
    return faults


def check_twins(routine, given, ours, verdicts):
    """One refusal shows that a twin reaches its own handler, with all 64 bits of its info."""
    faults = []
    for target in routine.forms.values():
        call = Trial(target.twin, given)
        trials = [(c, name) for c, name in verdicts if name and set(c) <= set(call.names)]
        for change, name in [trial for trial in trials if "?" not in trial[0].values()][:1]:
            faults += check_refusal(call, ours, change, name)
    return faults


def test_blames_what_netlib_blames(routine, ours, theirs):
    faults = []
    rest = routine.samples[THOROUGH_SAMPLES:]
    samples = routine.samples[:THOROUGH_SAMPLES] + rest[:: len(rest) // OTHER_SAMPLES + 1]
    for number, given in enumerate(samples):
        verdicts = []
        if routine.name in checking_routines():
            call = Trial(routine.forms["fortran"], given)
            changes = list(spoiled_lengths(call, ours))
            changes += spoiled_values(call) if number < THOROUGH_SAMPLES else []
            changes = [change for change in changes if change != STRICTER.get(routine.name[1:])]
            verdicts = [(change, call.blame(theirs, **change)) for change in changes]
            waived = [None, *waivers(routine)]
            verdicts = [(change, name) for change, name in verdicts if name not in waived]
            for change, expected in verdicts:
                faults += check_refusal(call, ours, change, expected)
        if number == 0:
            faults += check_c_forms(routine, given, ours, verdicts)
            faults += check_twins(routine, given, ours, verdicts)
    assert not faults, "\n".join(faults[:6])
