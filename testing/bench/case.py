"""How a routine is added to the benchmark. In any file of cases/:

    @case("potrf", uplo="LU")
    def potrf(num: Numbers, n: int, uplo: str) -> Problem:
        return Problem(dict(uplo=uplo, n=n, a=num.definite(n)), flops=n**3 / 3)

The function's name is the case's. Its sizes are those of m, n and k that it takes, and each
combination of the options is a variant: potrf:L and potrf:U. It may return None where a variant
makes no sense. Arguments are named as in the tests.
"""

import importlib
import inspect
import itertools
import pkgutil
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, Callable, Sequence

from harness.numbers import Numbers

from . import cases

__all__ = ["Numbers", "Problem", "case"]


@dataclass
class Problem:
    arguments: dict[str, Any]
    # Asserts that the outputs are right, in O(n^2). Without it they must match the first peer's.
    check: Callable[[Any], object] | None = None
    flops: float = 0  # in real arithmetic
    repeatable: bool = False  # the call can be repeated on its own output
    unique: Callable[[Any], list[Any]] | None = None  # the outputs to match, if not all of them


Builder = Callable[..., Problem | None]


@dataclass
class Variant:
    routine: str
    build: Builder
    options: dict[str, Any]

    @property
    def name(self) -> str:
        return self.build.__name__

    @property
    def label(self) -> str:
        return self.name + ":" * bool(self.options) + ",".join(map(str, self.options.values()))

    @property
    def dimensions(self) -> list[str]:
        return [
            name for name in inspect.signature(self.build).parameters if name in "m n k".split()
        ]

    def matches(self, pattern: str) -> bool:
        return fnmatchcase(self.name, pattern) or fnmatchcase(self.label + ",", pattern + ",*")


VARIANTS: list[Variant] = []


def case(routine: str, **options: Sequence[Any]) -> Callable[[Builder], Builder]:
    def register(build: Builder) -> Builder:
        for values in itertools.product(*options.values()):
            VARIANTS.append(Variant(routine, build, dict(zip(options, values))))
        return build

    return register


def all_variants() -> list[Variant]:
    for module in pkgutil.iter_modules(cases.__path__):
        importlib.import_module(f"{cases.__name__}.{module.name}")
    return VARIANTS
