"""Which calls a run times: sizes, named sets, and the heats that they give."""

import math
import random
from dataclasses import dataclass, replace
from typing import Iterator

from .case import Variant


@dataclass(frozen=True)
class Plan:
    patterns: str = "*"
    sizes: str = "8,32,128"
    precisions: str = "d"
    threads: str = "1"
    interface: str = "fortran"
    goal: str = ""


SMALL = Plan("gesv potrf gels syev", "3-128", goal="2.0, no case under 1.2")
SETS = {
    "level3": Plan("gemm syrk trsm", "500-3000", "sdcz", "1,2", goal="0.97, no case under 0.9"),
    "drivers": Plan("gesv potrf gels syev", "3-3000"),
    "small": SMALL,
    "small-row-major": replace(SMALL, interface="row", goal="2.0, no case under 1.1"),
    "small-scz": replace(SMALL, precisions="scz", goal="1.8, no case under 1.0"),
    "eigen": Plan("syev", "129-2000", "dz", "1,2", goal="2.0, no case under 1.3"),
    "eigen-drivers": Plan(
        "syevd syevr sygv sygvd", "4-2000", "dz", "1,2", goal="2.0, no case under 1.2"
    ),
    "spectra": Plan("syev_spectra", "129-2000", goal="2.0, no case under 1.3"),
    "svd": Plan("gesdd gesvd gelsd", "4-2000", "dz", "1,2", goal="2.0, no case under 1.2"),
    "cosine-sine": Plan("orcsd ggsvd3", "4-300", "dz", goal="2.0, no case under 1.0"),
    "tall": Plan("gels", "2000-200000x5-250", "d", "1,2", goal="2.0, no case under 1.3"),
    "large": Plan("gesv potrf gels", "129-4000", "d", "1,2", goal="1.15, no case under 0.97"),
    "small-gemm": Plan("gemm", "2-128", goal="1.2, no case under 0.95"),
    "sweep": Plan(
        "*",
        "tiny,middling,large",
        "sdcz",
        "1,2",
        "fortran,fortran,column,row",
        goal="1.5 for LAPACK and 1.1 for BLAS, no case under 0.9, none slower than Netlib",
    ),
    "batches": Plan("*_batch", "2-16", goal="3.0 for each case"),
    "solvers": Plan(
        "sysv getri potri trtri geqrf orgqr ormqr geqp3 gelsy gesvx gbsv pbsv gtsv ppsv",
        "8-2000",
        goal="1.5, no case under 0.97",
    ),
}


@dataclass
class Heat:
    """One call, which every library is to make."""

    variant: Variant
    precision: str
    size: tuple[int, ...]
    padding: int
    threads: int
    interface: str

    @property
    def label(self) -> str:
        return f"{self.precision} {self.variant.label}"

    @property
    def shape(self) -> str:
        return "x".join(map(str, self.size)) + f"+{self.padding}" * bool(self.padding)


def drawn(span: str, count: int, draw: random.Random) -> list[int]:
    """One size from each of `count` parts of "low-high", equal on a logarithmic scale. About one
    in four is a power of two."""
    low, high = (int(end) for end in (span.split("-") * 2)[:2])
    sizes = []
    for part in range(count):
        size = round(low * (high / low) ** ((part + draw.random()) / count))
        power = 2 ** round(math.log2(size))
        sizes.append(power if low <= power <= high and draw.random() < 0.25 else size)
    return sizes


def shapes(sizes: str, count: int, seed: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each size of a list such as "8,64+3,100-200,5000x10-20", with its padding."""
    for item in sizes.split(","):
        draw = random.Random(f"{seed} {item}")
        spans, _, padding = item.partition("+")
        is_range = "-" in spans
        columns = [drawn(span, count if is_range else 1, draw) for span in spans.split("x")]
        for column in columns[1:]:
            draw.shuffle(column)
        for size in dict.fromkeys(zip(*columns)):
            yield size, int(padding or (draw.choice([0, 0, 0, 1, 3, 8]) if is_range else 0))


def heats(plan: Plan, variants: list[Variant], count: int, seed: int) -> list[Heat]:
    chosen = [v for v in variants if any(map(v.matches, plan.patterns.split()))]
    return [
        Heat(variant, precision, size, padding, int(threads), plan.interface)
        for threads in plan.threads.split(",")
        for precision in plan.precisions
        for variant in chosen
        for size, padding in shapes(plan.sizes, count, seed)
        if len(size) in (1, len(variant.dimensions))
    ]
