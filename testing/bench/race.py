"""Times one heat: each library makes the call once to be checked, then they take turns."""

import zlib
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, Callable, Iterator

import numpy as np
from harness.calls import Invocation, dtype_of
from harness.expressions import evaluate
from harness.library import routine_named
from harness.numbers import Numbers
from harness.storage import mask_of
from interface.model import Parameter
from interface.signatures import Signature, forms, signature

from .case import Problem
from .plan import Heat
from .racers import PEERS, Racers

MOST_ROUNDS, SECONDS_PER_TURN = 5, 0.0015
FREE_OUTPUTS = "ferr berr rcond equed iter isuppz".split()  # estimates, and choices
FULL_SHAPES = ("general", "triangle", "trapezoid", "hessenberg")


@dataclass
class Result:
    heat: Heat
    flops: float
    seconds: dict[str, float] = field(default_factory=dict)
    wrong: list[str] = field(default_factory=list)
    digest: list[float] = field(default_factory=list)  # of the first peer's outputs

    @property
    def ratio(self) -> float:
        peers = [time for name, time in self.seconds.items() if name.split("-")[0] in PEERS]
        others = peers or [time for name, time in self.seconds.items() if name != "orthant"]
        return min(others, default=np.nan) / self.seconds["orthant"]


class WholeMatrix:
    """Stands in for the harness's Buffer, whose element-by-element care is slow at these sizes."""

    def __init__(self, shape: tuple[int, int], dtype: Any, row_major: bool, padding: int) -> None:
        lines, length = shape if row_major else shape[::-1]
        self.layout = SimpleNamespace(
            ld=max(length, 1) + padding, ld_name="", stride_name="", shape=shape
        )
        self.kept: Callable[[], Any] = lambda: True
        self.memory = np.zeros(lines * self.layout.ld, dtype)
        self.address = self.memory.ctypes.data
        stored = self.memory.reshape(lines, self.layout.ld)[:, :length]
        self.matrix = stored if row_major else stored.T

    def result(self) -> Any:
        return np.where(self.kept(), self.matrix, 0)


class TimedCall(Invocation):  # type: ignore[misc]
    def place(self, parameter: Parameter, sizes: Any, value: Any, *placement: Any) -> Any:
        uses = [u for u in parameter.uses if not u.condition or evaluate(u.condition, sizes)]
        if not uses or any(use.batch or use.shape not in FULL_SHAPES for use in uses):
            return super().place(parameter, sizes, value, *placement)
        rows = max(evaluate(use.sizes.get("m", use.sizes["n"]), sizes) for use in uses)
        cols = max(evaluate(use.sizes["n"], sizes) for use in uses)
        dtype = dtype_of(parameter.type, self.target.precision)
        buffer = WholeMatrix((rows, cols), dtype, *placement[:2])
        buffer.layout.ld_name = uses[0].sizes["ld"]
        if len(uses) == 1 and uses[0].shape != "general":
            buffer.kept = lambda: mask_of(uses[0], sizes)
        if value is not None:
            given = value.reshape(len(value), -1)[:rows, :cols]
            buffer.matrix[: given.shape[0], : given.shape[1]] = given
        return buffer

    def run_with_best_work(self, library: Any) -> Any:
        """Gives the outputs, which last until the next run."""
        for name, memory in self.originals.items():
            self.buffers[name].memory[:] = memory
        if lengths := [pair for pair in self.target.lengths() if pair[1] not in self.fixed]:
            self.values.update({length: -1 for _, length in lengths})
            self.run(library)
            for item, length in lengths:  # with room for a length rounded down to single precision
                self.values[length] = int(float(self.cells[item.name][0].real) * (1 + 2**-22))
        self.run(library)
        for buffer in self.buffers.values():  # a peer may use more than its outputs
            buffer.before = buffer.memory
        return self.outcome()

    def keep_inputs(self, repeatable: bool) -> None:
        written = [p.name for p in self.target.entry.parameters if p.is_written]
        largest = max(v for v in self.values.values() if isinstance(v, int))
        for buffer in self.buffers.values():  # the peers' LAPACKE checks more than it uses
            if buffer.memory.dtype.kind in "fc":
                np.nan_to_num(buffer.memory, copy=False)
            if buffer.layout.ld_name and 0 in buffer.layout.shape:
                self.values[buffer.layout.ld_name] = largest
        self.originals = {name: self.buffers[name].memory.copy() for name in written}
        self.restores_inputs, self.fixed = not repeatable, set(self.values)


def target_of(heat: Heat) -> Signature | None:
    try:
        rows = routine_named(heat.variant.routine, heat.precision)
    except AttributeError:
        return None
    wanted = ["fortran"] if heat.interface == "fortran" else ["cblas", "lapacke"]
    found = [(e, r, form) for e, r in rows for form in forms(e, r) if form in wanted]
    return signature(found[0][0], found[0][1], heat.precision, found[0][2]) if found else None


def digest_of(outputs: Any, target: Signature, problem: Problem) -> list[float]:
    """Weighted sums of the outputs' magnitudes, which a free choice of sign does not change."""
    names = [p.name for p in target.entry.parameters if p.is_written] + ["result"]
    digest = []
    unique = [getattr(outputs, name, 0) for name in names if name not in FREE_OUTPUTS]
    for array in problem.unique(outputs) if problem.unique else unique:
        values = np.abs(np.atleast_1d(array))
        while values.ndim:
            values = np.einsum("...i,i", values, 2 + np.cos(np.arange(values.shape[-1])))
        digest.append(float(values))
    return digest


def is_right(outputs: Any, target: Signature, problem: Problem, result: Result, eps: float) -> bool:
    if np.any(getattr(outputs, "info", 0)):
        return False
    if problem.check:
        try:
            problem.check(outputs)
        except AssertionError:
            return False
        return True
    digest = digest_of(outputs, target, problem)
    result.digest = result.digest or digest
    return bool(np.allclose(digest, result.digest, rtol=eps**0.5, atol=0))


@contextmanager
def turn(racers: Racers, name: str, result: Result) -> Iterator[Any]:
    """A peer that crashes is out of this heat, and starts afresh in the next."""
    try:
        with racers.turn(name, result.heat.threads) as library:
            yield library
    except (ChildProcessError, BrokenPipeError):
        if name == "orthant":
            raise
        result.wrong.append(name)
        result.seconds.pop(name, None)


def race(heat: Heat, racers: Racers, budget: float, known: dict[str, Any]) -> Result | None:
    """None if Orthant lacks the routine. `known` holds peers' results that need no repeating."""
    target, variant = target_of(heat), heat.variant
    num = Numbers(heat.precision, np.random.default_rng(zlib.crc32(heat.shape.encode())))
    sizes = dict(zip(variant.dimensions, heat.size * len(variant.dimensions)))
    if not target or not (problem := variant.build(num, **sizes, **variant.options)):
        return None
    row_major = heat.interface == "row" and target.entry.has_layout
    call = TimedCall(target, problem.arguments, row_major, heat.padding)
    call.keep_inputs(problem.repeatable)

    result = Result(heat, problem.flops * (4 if num.is_complex else 1))
    result.digest = known.get("digest", [])
    result.seconds = {name: known[name] for name in racers.names if name in known}
    active = []
    for name in [name for name in racers.names if name not in known]:
        with suppress(LookupError), turn(racers, name, result) as library:
            outputs = call.run_with_best_work(library)
            if name != "orthant" and np.any(getattr(outputs, "info", 0)):
                result.wrong.append(name)  # a refusal is not a time
            else:
                result.seconds[name] = library.seconds
                active.append(name)
                result.wrong += [name] * (not is_right(outputs, target, problem, result, num.eps))
    if "orthant" not in active:
        return None

    for _ in range(MOST_ROUNDS):
        for name in active:
            with turn(racers, name, result) as library:
                # It is not positive if the restoring of the inputs was disturbed.
                if (seconds := library.time(SECONDS_PER_TURN)) > 0:
                    result.seconds[name] = min(result.seconds[name], seconds)
        active = [name for name in active if name in result.seconds]
        # A slow call of a library that is far behind the best peer cannot change the ratio.
        behind = max(0.02, 1.5 * result.ratio * result.seconds["orthant"])
        active = [name for name in active if name == "orthant" or result.seconds[name] < behind]
        budget -= sum(result.seconds[name] for name in active)
        if budget < sum(result.seconds[name] for name in active):
            break
    return result
