"""With a NaN or an infinity anywhere in its input, a call returns, keeps its integers in range, and
shows it: by a nonzero info, or in a result. What is left in a destroyed input is none.

No list says which elements are ignored: those are the ones whose finite values change nothing. An
infinity may also give the limit of ever larger values, as x / inf = 0 does."""

import numpy as np
from harness.records import sizes_in
from harness.replay import UNWRITTEN, differing, replays
from harness.routines import STEPS

# The inputs that need not show, and why.
EXCEPTIONS = {
    "laqp2 laqps: vn1 vn2": "estimates that only choose the pivots, and are renewed when in doubt",
    "lasq4: z": "the result is a guess at a shift, and any guess is allowed",
    "larrb: wgap": "the gaps only say when to stop",
    "larr*: *tol* *gap* pivmin spdiam": "they only say when to stop, or where to split",
    "gemqr sytrs_aa_2stage: t tb": "they start with sizes, and have parts that are not used",
    "lacn2* lacon*: est v": "the routine's own state, which the caller may not change",
    "rotm: param": "its first element is a flag, which says which of the others are used",
    "lagtm: alpha beta": "any value but 0, 1 and -1 is defined to mean one of those",
    "laebz: d e e2": "its results are counts, and intervals that are chosen by them",
}
MAY_ABSORB_INFINITY = {
    f"{STEPS}: *": "their drivers never pass them one",
    "sbgst: bb": "dividing by it gives 0, where a reflector is not continuous",
    "*con*: *": "dividing by it gives 0, where an estimate is not continuous",
}
NOT_INDICES = {
    "*: equed": "a letter",
    "lasq3: iter ndiv nfail ttype": "counters and a code",
}
PIVOTS = ("ipiv", "jpiv", "jpvt", "piv")


def info_of(found):
    return found["info"][0] if "info" in found else 0


def stray_integers(routine, replay, usual, found):
    sizes = [abs(size) for size in sizes_in(replay.given)]
    for name, values in found.items() if info_of(found) >= 0 else []:
        if values.dtype.kind == "f" or name in routine.excused(NOT_INDICES):
            continue
        values, before = values[values != UNWRITTEN].astype(int), usual[name].astype(int)
        if name == "info":  # a code made of sizes
            low, high = 0, 2 * (max(sizes, default=0) + 4) ** 2
        elif name in PIVOTS:
            values, low, high = abs(values), min(abs(before).min(), 1), max(*sizes, before.max())
        else:
            high = max(
                2 * max(sizes, default=0) + 2, abs(before[before != UNWRITTEN]).max(initial=0)
            )
            low = -high
        if values.size and not low <= values.min() <= values.max() <= high:
            yield f"{replay.remark}: {name} runs from {values.min()} to {values.max()}"


class Element:
    """One real number of a call's input."""

    def __init__(self, replay, usual, name, place):
        self.replay, self.usual, self.name, self.place = replay, usual, name, place
        self.value, self.results = replay.inputs[name][0][place], replay.results(usual)

    def giving(self, value):
        with self.replay.changed(self.name, self.place, value):
            return self.replay(f"{value} at {self.place} in {self.name}")

    def moved(self, first, second):
        """The results that differ by more than rounding."""

        def is_near(a, b, usual):
            size = abs(usual[usual != UNWRITTEN]).max(initial=0)
            return (abs(a - b) <= 1e-4 * np.maximum(abs(a), size)).all()

        return {k for k in self.results if not is_near(first[k], second[k], self.usual[k])}

    def is_ignored(self):
        trials = map(self.giving, np.array([0.25, -1000, 1000]) * (abs(self.value) + 1))
        accepted = [found for found in trials if info_of(found) >= 0]
        for found in accepted if self.name in self.results else []:
            own_place = self.replay.outputs[self.name] == self.place
            found[self.name][own_place] = self.usual[self.name][own_place]
        return not any(set(differing(self.usual, found)) & set(self.results) for found in accepted)

    def only_steers(self):
        """A tolerance or threshold, which an auxiliary routine compares with but cannot refuse."""
        is_auxiliary = self.replay.target.routine.names[self.replay.target.precision][1:3] == "la"
        is_scalar = self.name not in self.replay.buffers
        return (
            is_auxiliary
            and is_scalar
            and not self.moved(self.usual, self.giving(self.value * 1.02))
        )

    def is_limit(self, value, found):
        if abs(self.value) > 1e12:  # no larger values are left to try
            return True
        huge = np.copysign(np.finfo(self.value.dtype).max ** 0.4, value)
        off_limit = self.moved(found, self.giving(huge))
        return not off_limit or off_limit < self.moved(found, self.usual)

    def is_hidden(self, value, found):
        if info_of(found) or not all(np.isfinite(found[name]).all() for name in self.results):
            return False
        return not (
            self.is_ignored()
            or self.only_steers()
            or np.isinf(value)
            and self.is_limit(value, found)
        )


def shapes_arrays(replay, name):
    """Whether this scalar, by being 0, has let an array be left out."""
    conditions = [use.condition for p in replay.target.entry.parameters for use in p.uses]
    return f"{name} != 0" in " ".join(conditions) and not replay.inputs[name][0].any()


def hidden_values(routine):
    excused, ways = routine.excused(EXCEPTIONS), routine.effort.ways
    absorbing = routine.excused(MAY_ABSORB_INFINITY)
    for replay, usual in replays(routine):
        for name, (_, places) in replay.inputs.items():
            if shapes_arrays(replay, name):
                continue
            ends = routine.pick([places[0], places[-1]], ways)
            for place in {*ends, *routine.random.choice(places, ways)}:
                element = Element(replay, usual, name, place)
                for value in np.nan, routine.pick([np.inf, -np.inf], 1)[0]:
                    found, remark = element.giving(value), replay.remark
                    yield from stray_integers(routine, replay, usual, found)
                    is_excused = name in (excused | absorbing if np.isinf(value) else excused)
                    if not is_excused and element.is_hidden(value, found):
                        yield f"{remark}: nothing shows"
            with replay.changed(name, places, np.nan):
                yield from stray_integers(routine, replay, usual, replay(f"all of {name} NaN"))


def test_nan_and_inf_show(sweep):
    sweep(hidden_values)
