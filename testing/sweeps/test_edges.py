"""Sizes of 0 and 1, and BLAS's negative and zero increments, give what Netlib gives. A work length
that no 32-bit integer can hold is refused."""

import numpy as np
from harness.calls import Invocation
from harness.routines import Routine
from interface.model import WORK_LENGTHS

SIZES = "m n k p l nrhs kl ku kd ka kb ncvt nru ncc".split()

# The outputs in which Orthant differs from Netlib at an edge, and why.
EXCEPTIONS = {
    "*: ferr berr": "they measure rounding errors",
    "*con *svx tgsyl: rcond dif": "estimates",
    "*ev *ev[dxr] *gv *gv[dx] gejsv: z u v": "a basis is not unique, and may be left unset",
    "ggsv[dp]*: a b u v q": "the factors are not unique",
    "unbdb4 orbdb4: x11": "the first element of a reflector is implied",
    "*rfs: x": "refinement with the factors of another matrix stops where it will",
    "*_aa_2stage: tb": "its form is the library's own",
    "*_sb2st *_2stage: hous hous2": "its form is the library's own",
    "gesvj gesvdq gejsv: stat istat": "statistics of the method",
    "gelsy: b": "Netlib leaves X unset when m is 0",
    "gsvj[01]: a d sva v": "the scaling may be split in any way between a and d",
    "latrs3 trsyl*: x c scale": "only the quotient of the solution and the scale is defined",
    "getsqrhrt: t": "a reflector of length 1 may have the weight 0 or 2",
    "stemr: z isuppz tryrac": "Netlib returns early for n = 1, with these half set",
    "tprfb: a b": "Netlib departs from its definition of forward row-wise reflectors",
    "ggsvd*: iwork": "it sorts values that are equal in any order",
    "pteqr: z": "for n = 1, Netlib replaces the given matrix by 1",
    "lals0: bx": "it is work space",
    "lasdq: e": "it is destroyed",
    "sysv_aa_2stage: a ipiv ipiv2": "they depend on the bandwidth that the library chooses",
    "sbgst: ab x": "it is unique only up to a unitary similarity",
}
BOUND_SIZES = {
    "laqr[2-5] lamtsqr larf[bt]: m n": "other arguments must lie within them",
    "tpmqrt: m n k": "l must lie within them",
    "syequb: n": "a zero diagonal element then makes a zero row, which Orthant reports",
    "gbtrs gbcon gbrfs gbsvx: kl": "the pivots must lie within it",
    "tgsja: *": "k and l must be the ranks of its input",
}


def edges(routine, given):
    has_indices = any(p.type == "Integers" and p.is_read for p in routine.target.entry.parameters)
    for name in given:
        if name in SIZES and np.isscalar(given[name]) and name not in routine.excused(BOUND_SIZES):
            # Cutting an array of indices short would leave some pointing past the end.
            values = (0, 1)[: 2 - (has_indices and name != "nrhs")]
            yield from ({name: value} for value in values if value < given[name])
        elif name.startswith("inc") and routine.target.entry.is_blas:
            yield from ({name: value} for value in (-2, 0))


def outputs(server, call):
    """None after a crash or a refusal."""
    return vars(call.outcome()) if server.run(call) == 0 and not call.info else None


def is_alike(found, expected):
    """Up to signs. What Netlib leaves unset is open."""
    found, expected = (np.asarray(x).ravel() for x in (found, expected))
    if expected.dtype.kind == "U":
        return (found == expected).all()
    is_set = (expected == expected) & (expected != -7777)
    found, expected = abs(found[is_set]), abs(expected[is_set])
    return (abs(found - expected) <= 1e-3 * expected.max(initial=0) + 1e-5).all()


def differences(routine, given, change, ours, theirs):
    try:
        call = Invocation(routine.target, {**given, **change})
        expected = outputs(theirs, call)
    except (AssertionError, ValueError, LookupError):  # not a legal call, or not one of Netlib's
        return
    if expected is not None:
        plain = {k: v for k, v in {**given, **change}.items() if np.isscalar(v)}
        excused = routine.excused(EXCEPTIONS)
        excused |= {name for name, buffer in call.buffers.items() if buffer.layout.is_destroyed}
        if (found := outputs(ours, call)) is None:
            yield f"{routine.name} {plain}: a crash, or info = {call.info}"
        elif names := [
            k for k in found if k not in excused and not is_alike(found[k], expected[k])
        ]:
            yield f"{routine.name} {plain} for {change}: {names} are not Netlib's"


def test_edges_give_what_netlib_gives(family, effort, random, ours, theirs):
    faults = []
    for name in family if effort.is_long else [random.choice(family)]:
        routine = Routine(str(name))
        entry = routine.target.entry
        if routine.target.form == "fortran" and (entry.takes_call or entry.is_blas):
            for given in routine.pick(routine.samples[:10], effort.ways):
                for change in edges(routine, given):
                    faults += differences(routine, given, change, ours, theirs)
    assert not faults, "\n".join(faults[:6])


def test_a_query_never_wraps(family, ours):
    for routine in (Routine(name) for name in family[-2:]):
        lengths = list(routine.target.lengths())
        # Such a query reads an array of n flags.
        reads_arrays = any(
            p.name == "select" and p.by_reference for p in routine.target.entry.parameters
        )
        for given in routine.samples[:2] if lengths and not reads_arrays else []:
            calls = [Invocation(target, given) for target in (routine.target, routine.target.twin)]
            for size in 46340, 50000, 2**30:
                for call in calls:
                    large = [k for k in call.values if k in ("m", "n", "p") or k.startswith("ld")]
                    call.values.update(dict.fromkeys(large, size))
                    call.values.update({length: -1 for _, length in lengths})
                    assert ours.run(call) is not None, f"{call.target.symbol} crashed at {size}"
                if calls[1].info:
                    continue
                narrow, wide = ([int(c.cells[w.name][0].real) for w, _ in lengths] for c in calls)
                names = [argument.name for argument in routine.target.arguments]

                assert min(wide) > 0
                if max(wide) >= 2**31:
                    assert calls[0].info < 0 and names[-1 - calls[0].info] in WORK_LENGTHS
                else:
                    assert (calls[0].info or 0, narrow) == (0, wide)
