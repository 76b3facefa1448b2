"""LAPACKE_x refuses a NaN in the arguments in which Netlib's does, and in no others. Netlib misses
some elements of those arguments, where Orthant may be stricter. It also gives some the position of
another argument, where Orthant gives their own."""

import numpy as np
from harness.calls import Invocation
from interface.model import FLOATING_TYPES

SAMPLES = 4
# Netlib means to check these, but gets their shapes wrong for most options.
OVERLOOKED = {"larfb": {"v"}}
# Netlib lets these through, to select nothing; Orthant's routine refuses them.
OVERLOOKED |= dict.fromkeys(["gesvdx", "bdsvdx"], {"vl", "vu"})
# Netlib checks these, though the factorization that fills them leaves parts unset.
UNCHECKED = {"sytrs_aa_2stage": {"tb"}, "hetrs_aa_2stage": {"tb"}}


def calls_with_a_nan(target, given, row_major):
    """With a NaN first and last in each input in turn."""
    for parameter in target.entry.parameters:
        if parameter.type not in FLOATING_TYPES or parameter.name in target.routine.bound:
            continue
        call = Invocation(target, given, row_major)
        if not parameter.by_reference:
            call.values[parameter.name] = np.nan
            yield parameter.name, call
            continue
        buffer = call.buffers[parameter.name]
        places = buffer.inputs
        for place in {*places[:1], *places[-1:]}:
            kept, buffer.before[place] = buffer.before[place], np.nan
            yield parameter.name, call
            buffer.before[place] = kept


def refusal(server, call):
    return None if server.run(call) is None else min(call.returned, 0)


def without_poison(call):
    """Netlib's LAPACKE looks at some elements that its routine never reads."""
    for buffer in call.buffers.values():
        inputs = buffer.inputs
        kept = buffer.before[inputs]
        np.nan_to_num(buffer.before, copy=False)
        buffer.before[inputs] = kept
    return call


def test_refuses_the_nans_that_netlib_refuses(routine, ours, theirs):
    target, trials = routine.forms.get("lapacke"), []
    if "batch" in routine.name:  # Netlib has none, and a NaN must not stop the other members
        for given in routine.samples[:1] if target else []:
            assert not any(
                refusal(ours, call) for _, call in calls_with_a_nan(target, given, False)
            )
        return
    for number, given in enumerate(routine.samples[:SAMPLES] if target else []):
        if "diag" in given and target.entry.shapes & {"packed", "rfp"}:
            given = {**given, "diag": "N"}  # the harness counts their unit diagonals as input
        if routine.name[1:] == "tfsm" and given["side"] == "L" and given["m"] != given["n"]:
            continue  # Netlib takes n for the order of A, and reads past its end
        row_major = number % 2 == 1 and target.entry.has_layout
        for name, call in calls_with_a_nan(target, given, row_major):
            options = {k: v for k, v in call.values.items() if np.ndim(v) == 0}
            trials.append(
                (name, refusal(ours, call), refusal(theirs, without_poison(call)), options)
            )
    stem = routine.name[1:]
    checked = {name for name, _, expected, _ in trials if expected} | OVERLOOKED.get(stem, set())

    def agrees(name, found, expected):
        if found is None or expected is None:  # the NaN went on, to a crash or to a deeper check
            return found is not None
        own = -1 - [argument.name for argument in target.arguments].index(name)
        if found:
            return found == own and name in checked
        return expected != own or name in UNCHECKED.get(stem, ())

    faults = [
        f"NaN in {t[0]}: {t[1]}, not {t[2]}, for {t[3]}" for t in trials if not agrees(*t[:3])
    ]
    assert not faults, "\n".join(faults[:4])
