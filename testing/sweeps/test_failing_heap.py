"""When the heap refuses, a routine finishes with the same bits or, if it may, returns -1010.

With shrunken thresholds each piece of scratch is an allocation of its own, a routine that may fail
gets no reserve, and the others get one that is shrunk like their blocks."""

import math

import numpy as np
from harness.expressions import evaluate
from harness.replay import Replay, differing, heap, replays

OUT_OF_MEMORY, NEVER = -1010, 2**62
LONG_SIDE, LARGE_ORDER, MOST_ELEMENTS = 20000, 500, 300000
FIXED_SIZES = {
    "*_batch*: *": "each member is a call that is stretched here already",
    "larft larfb: k": "may not exceed the reflectors' length, and is not checked",
    "laswp: n": "the pivots say how many rows there are",
}


def refusing(replay, first, last):
    heap().refused_from, heap().refused_to = first, last
    try:
        return replay(f"{replay.threads} threads and allocations {first} to {last - 1} refused")
    finally:
        heap().refused_to = 0


def fault_when_refused(replay, usual, first, last):
    found, entry = refusing(replay, first, last), replay.target.entry
    has_failed = replay.info == OUT_OF_MEMORY or not entry.has_info
    if (names := differing(usual, found)) and not (entry.can_run_out_of_memory and has_failed):
        yield f"{replay.remark}: {names} changed"


def wrong_outcomes(routine):
    for replay, usual in replays(routine):
        requests = heap().requests
        for number in routine.pick(range(requests), 4 * routine.effort.ways**2):
            replay.threads = routine.pick([1, 1, 3], 1)[0]
            last = routine.pick([number + 1, NEVER], 1)[0]
            yield from fault_when_refused(replay, usual, number, last)
        if requests:
            replay.threads = 2
            yield from fault_when_refused(replay, usual, 0, NEVER)
            if names := differing(usual, replay("the heap granting again")):
                yield f"{replay.remark}: {names} changed"


def test_each_allocation_may_fail(sweep):
    sweep(wrong_outcomes, shrunken_only=True)


def array_shapes(routine, given):
    """Roughly, and with no mask made: some are too large for that."""
    values = {"IS_COMPLEX": routine.target.precision in "cz", **given}
    values.update({k: v == "true" for k, v in routine.target.routine.bound.items()})
    for parameter in routine.target.entry.parameters:
        for use in parameter.uses:
            if use.shape and (not use.condition or evaluate(use.condition, values)):
                size = {k: evaluate(v, values) for k, v in use.sizes.items() if k != "ld"}
                n, widths = size.get("n", 1), [size.get(k, 0) for k in ("kl", "ku", "kd", "spare")]
                rows = 1 + sum(widths) if use.shape.endswith("band") else size.get("m", n)
                is_flat = use.shape in ("packed", "rfp")
                is_vector = use.shape in ("vector", "scalar")
                yield parameter, (n * n,) if is_flat else (n,) if is_vector else (rows, n)


def stretched(routine, given, name):
    """The call with one size as large as it can be, and a matrix near the identity."""
    for size in LONG_SIDE, LARGE_ORDER:
        changed = {k: v for k, v in {**given, name: size}.items() if not k.startswith("ld")}
        shapes = list(array_shapes(routine, changed))
        if max((math.prod(shape) for _, shape in shapes), default=0) > MOST_ELEMENTS:
            continue
        for parameter, shape in sorted(shapes, key=lambda pair: math.prod(pair[1])):
            if parameter.type == "Integers":
                changed[parameter.name] = np.arange(1, shape[0] + 1)
            elif parameter.is_read and parameter.by_reference:
                array = routine.random.random(shape) / size
                changed[parameter.name] = array + (np.eye(*shape) if len(shape) == 2 else 1)
        return changed


def outgrown_reserves(routine):
    entry = routine.target.entry
    if entry.can_run_out_of_memory or not entry.has_arrays or routine.target.precision in "sc":
        return
    for given in routine.pick(routine.small[:10], routine.effort.ways):
        sizes = {"m", "n", "k", "nrhs"} & set(given) - routine.excused(FIXED_SIZES)
        for name in routine.pick(sorted(sizes), routine.effort.ways):
            if changed := stretched(routine, given, name):
                target, row_major = routine.some_interface(changed)
                replay = Replay(target, changed, row_major)
                yield from fault_when_refused(replay, replay(), 0, NEVER)


def test_unfailing_routines_need_no_more_for_long_operands(sweep):
    sweep(outgrown_reserves, shrunken_only=True)
