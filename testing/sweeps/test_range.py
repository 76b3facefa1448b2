"""Input that is scaled towards either end of the range gives the scaled answer.

No list says what scales how. Each set of inputs is multiplied by 16, and if every output element is
then multiplied by a power of 4, that law must also hold for factors that take the operands into the
subnormal numbers, or to within HEADROOM of overflow."""

import itertools
from contextlib import ExitStack
from functools import cached_property, partial

import numpy as np
from harness.replay import UNWRITTEN, replays
from harness.routines import STEPS

HEADROOM = 4  # bits above the Euclidean norm of an operand or result
MOST_SETS, MOST_SHAKES = 32, 40

# The inputs that are not scaled, and why.
UNSCALED = {
    f"{STEPS}: *": "their drivers have scaled their input",
    "gebak ggbak: scale lscale rscale": "they hold indices",
    "gemqr sytrs_aa_2stage: t tb": "they start with block sizes",
    "lacn2* lacon*: *": "they hold the routine's own state",
    "*rfs: *": "x must nearly solve the system; the expert drivers keep it so",
    "triangular_entry tfsm: alpha": "alpha B is formed first, by their definition",
    "steqr stedc pteqr: z": "it must be unitary",
    "orbdb* unbdb* orcsd* uncsd*: *": "they must have orthonormal columns",
    "[gpsh]?con*: *": "anorm must be the factored matrix's norm; the expert drivers keep it so",
    "geequ gbequ poequ syequb: *": "the factors are clamped to a safe range",
    "laqge laqgb laqsy laqsp laqsb: *": "they act when amax is near an end of the range",
    "disna: d": "no gap is given as less than the safe minimum",
    "getc2: a": "it replaces pivots under a fixed threshold, and says so in info",
    "rotmg: *": "it keeps d1 and d2 within a fixed range",
    "gebal ggbal: *": "the factors stop short of underflow",
}
# The results of which only the magnitude is compared, and why.
ROUGH = {
    "*: rcond rcondv sep dif": "estimates",
    "gees* gges* ggev*: a b vs vs[lr] alpha* beta": "they depend on the eigenvalues' order",
    "sbgst: ab x": "they are unique only up to a unitary similarity",
    "syev_batch: a": "an extreme member takes another path, and its vectors other phases",
}
# The results that are not compared, and why.
UNCOMPARED = {
    "*: ferr berr": "bounds, to which LAPACK's formula adds an allowance for underflow",
    "lassq tgsy2: scale sumsq rdsum rdscal": "only the scaled sum of squares is defined",
    "gesvj gejsv: sva stat": "only the values times the scale in stat are defined",
    "gelsy gelsx gesvdq: a": "the part that is left over keeps the routine's own scaling",
    "tgsja ggsvd*: alpha beta": "cosines and sines, which level off if one matrix is scaled",
    "mixed_*: a": "it is factored only when single precision cannot hold it",
}


def scaled(values, exponent):
    return np.ldexp(values.astype(np.float64), exponent)


def giving(replay, names, exponent, noise=None):
    with ExitStack() as changes:
        for name in names:
            array, places = replay.inputs[name]
            values = scaled(array[places], exponent)
            if noise:
                values += noise(places.size) * abs(values).max() * (values != 0)
            changes.enter_context(replay.changed(name, places, values))
        return replay(f"{', '.join(names)} times 2^{exponent}")


def error_in(found, expected):
    """Signs and order are left open by many contracts, so they do not count."""
    distance = abs(found - expected).max()
    if distance > 0:
        distance = min(distance, abs(np.sort(abs(found)) - np.sort(abs(expected))).max())
    return distance / abs(expected).max()


class Law:
    """How the results follow when some inputs are scaled. It has no groups if they do not."""

    def __init__(self, routine, replay, usual, names):
        self.replay, self.usual, self.names, self.random = replay, usual, names, routine.random
        results = [
            name for name in replay.results(usual) if name not in routine.excused(UNCOMPARED)
        ]
        arrays = [usual[name] for name in results] + [replay.inputs[name][0] for name in names]
        self.eps = max(np.finfo(array.dtype).eps for array in arrays)
        self.rough, self.groups = routine.excused(ROUGH), self.find_groups(results)
        if self.groups and not self.is_general():
            self.groups = []

    def has_usual_integers(self, found):
        return all((v == found[k]).all() for k, v in self.usual.items() if v.dtype.kind != "f")

    def find_groups(self, results):
        """Each is a result's name, some of its elements, and twice their degree."""
        found, groups = giving(self.replay, self.names, 4), []
        for name in results if self.has_usual_integers(found) else []:
            is_written = self.usual[name] != UNWRITTEN
            counted = is_written & (self.usual[name] != 0)
            degrees = np.log2(found[name] / self.usual[name]) / 2
            fits = counted & (abs(degrees - np.round(degrees)) < 1e-3)
            if (counted & ~fits).sum() > counted.sum() // 20:
                return []
            degrees = np.where(fits, np.round(degrees), np.nan)
            kinds = np.unique(degrees[fits])
            zeros = is_written & ~counted & (len(kinds) == 1)  # which may move if the order does
            groups += [(name, (degrees == d) | zeros, int(d)) for d in kinds]
        return groups

    def is_general(self):
        """Not so if it depends on the sizes of the other inputs, or if one of the set is idle."""
        if len(self.replay.inputs) == 1 and self.replay.given.get("diag", "N") in "Nn":
            return True
        past_rounding = 8 - 2 * int(np.log2(self.eps) / 2)

        def holds(names):
            return not any(any(self.errors(names, e)) for e in (past_rounding, -past_rounding))

        smaller = itertools.combinations(self.names, len(self.names) - 1)
        return holds(self.names) and not any(map(holds, smaller))

    def reach(self):
        """The least and the greatest exponent with which everything can still be represented."""
        operands = [(array[at], 2) for array, at in map(self.replay.inputs.get, self.names)]
        operands += [(self.usual[name][at], degree) for name, at, degree in self.groups if degree]
        low, high = -np.inf, np.inf
        for values, _ in operands[: len(self.names)]:  # each element keeps most of its bits
            limits, least = np.finfo(values.dtype), float(abs(values[values != 0]).min())
            low = max(low, limits.minexp - limits.nmant // 3 - np.log2(least))
        for values, degree in operands:
            limits, top = np.finfo(values.dtype), float(abs(values).max())
            length = np.log2(top) + np.log2(((values / top) ** 2).sum()) / 2
            ends = limits.minexp - 1 - np.log2(top), limits.maxexp - HEADROOM - length
            ends = sorted(2 * end / degree for end in ends)
            low, high = max(low, ends[0]), min(high, ends[1])
        # The terms of A x must be representable too.
        unscaled = [
            abs(self.usual[name][at]).max() for name, at, degree in self.groups if not degree
        ]
        high -= np.log2(max([1, *unscaled]))
        return 2 * int(np.ceil(low / 2)), 2 * int(np.floor(high / 2))

    def errors(self, names, exponent, noise=None):
        """The results that break the law, and by how much."""
        found, usual = giving(self.replay, names, exponent, noise), self.usual
        if "info" in found and found["info"][0]:
            yield "info", found["info"][0]
            return
        is_equilibrated = "equed" in found and found["equed"] != usual["equed"]
        for name, at, degree in self.groups:
            if is_equilibrated and name != "x":
                continue
            values = scaled(found[name][at], -degree * exponent // 2)
            if "scale" in found and found["scale"].size == 1 and name not in ("cnorm", "dif"):
                values /= np.float64(found["scale"][0]) / usual["scale"][0]
            tolerance = 0.9 if name in self.rough else self.eps ** (1 / 3)
            if not (error := error_in(values, usual[name][at])) < tolerance / (16 if noise else 1):
                yield name, error

    @cached_property
    def sensitive(self):
        """The results that rounding errors in the input can change, which need only be finite."""
        noise = partial(self.random.normal, 0, 16 * float(self.eps))
        return {name for _ in range(MOST_SHAKES) for name, _ in self.errors(self.names, 0, noise)}

    def faults(self, count):
        low, high = self.reach()
        between = 2 * self.random.integers(low // 2, high // 2 + 1, count) if low < high else []
        for exponent in low, high, low // 10 * 6, high // 10 * 6, *map(int, between):
            errors, remark = list(self.errors(self.names, exponent)), self.replay.remark
            for name, error in errors:
                if not np.isfinite(error) or name not in self.sensitive:
                    yield f"{remark}: {name} is off by {error:.2g}"


def broken_laws(routine):
    excused, ways = routine.excused(UNSCALED), routine.effort.ways
    for replay, usual in replays(routine):
        is_vast = any(not abs(usual[name]).max() < 1e12 for name in replay.results(usual))
        if is_vast or not np.all(usual.get("scale", 1)) or replay.given.get("nzc") == -1:
            continue  # a test of overflow or of a singular matrix, or a query
        peaks = {name: abs(array[at]).max() for name, (array, at) in replay.inputs.items()}
        inputs = [
            name for name, peak in peaks.items() if 1e-12 < peak < 1e12 and name not in excused
        ]
        sets = [s for size in range(len(inputs)) for s in itertools.combinations(inputs, size + 1)]
        laws = (
            Law(routine, replay, usual, names) for names in routine.pick(sets, MOST_SETS * ways)
        )
        for law in itertools.islice((law for law in laws if law.groups), 2 * ways):
            yield from itertools.islice(law.faults(ways), 1)


def test_scaled_input_gives_the_scaled_answer(sweep):
    sweep(broken_laws)
