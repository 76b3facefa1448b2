"""The signature that each ABI gives to a routine."""

from dataclasses import dataclass, replace
from typing import Iterator

from .model import WORK_ARRAYS, Entry, Parameter, Routine, Work, is_complex

# For each CBLAS option: its enumeration, the first value, and the letters in order.
CBLAS_OPTIONS = {
    "tran": ("CBLAS_TRANSPOSE", 111, "NTC"),
    "uplo": ("CBLAS_UPLO", 121, "UL"),
    "diag": ("CBLAS_DIAG", 131, "NU"),
    "side": ("CBLAS_SIDE", 141, "LR"),
}


@dataclass
class Argument:
    """One argument of a public symbol.

    Its role is layout, parameter, work, info, length (of a string) or result (CBLAS's _sub).
    Its type is one of the entries' own, or Int, Int64, int, size_t, or a CBLAS enumeration.
    """

    name: str
    role: str
    type: str
    pointer: bool = False
    const: bool = False


@dataclass
class Signature:
    entry: Entry
    routine: Routine
    precision: str
    form: str  # fortran, cblas, lapacke or lapacke_work
    symbol: str
    returns: str
    arguments: list[Argument]
    is_twin: bool = False

    @property
    def twin(self) -> "Signature":
        """The same with 64-bit integers."""
        widened = [replace(a, type="Int64") if a.type == "Int" else a for a in self.arguments]
        symbol = self.symbol + ("64_" if self.form == "fortran" else "_64")
        returns = "Int64" if self.returns == "Int" else self.returns
        return replace(self, symbol=symbol, returns=returns, arguments=widened, is_twin=True)

    @property
    def work(self) -> list[Work]:
        """The work arguments that this form has."""
        return work_of(self.entry, self.routine, self.precision, self.form)

    def lengths(self) -> Iterator[tuple[Work, str]]:
        """Each work array that has a length argument, with that argument's name."""
        names = {item.name for item in self.work}
        for item in self.work:
            if item.name in WORK_ARRAYS and WORK_ARRAYS[item.name][1] in names:
                yield item, WORK_ARRAYS[item.name][1]


def work_of(entry: Entry, routine: Routine, precision: str, form: str) -> list[Work]:
    if form == "lapacke" and "keepwork" not in entry.flags:
        return []
    return [item for item in routine.work if precision in item.precisions]


def abi_type(name: str) -> str:
    renamed = {"Index": "Int", "bool": "Int", "Integers": "Int", "Text": "char"}
    return {**renamed, "Selector": "Select", "PencilSelector": "PencilSelect"}.get(name, name)


def parameter_argument(parameter: Parameter, form: str, precision: str) -> Argument:
    kind = abi_type(parameter.type)
    if parameter.by_reference:
        writes = [use for use in parameter.uses if use.direction != "in"]
        real_writes = parameter.type == "Integers" and all(
            "!IS_COMPLEX" in u.condition for u in writes
        )
        const = parameter.const or (real_writes and is_complex(precision))
        return Argument(parameter.name, "parameter", kind, True, const)
    if kind in ("Select", "PencilSelect"):
        return Argument(parameter.name, "parameter", kind)
    if form == "cblas" and kind == "char":
        kind = CBLAS_OPTIONS[parameter.name[:4]][0]
    indirect = form == "fortran" or (form == "cblas" and kind == "Scalar" and is_complex(precision))
    return Argument(parameter.name, "parameter", kind, indirect, indirect)


def work_argument(item: Work, form: str) -> Argument:
    is_size = item.type == "Index"
    indirect = form == "fortran" or not is_size
    return Argument(item.name, "work", abi_type(item.type), indirect, indirect and is_size)


def common_arguments(entry: Entry, routine: Routine, precision: str, form: str) -> list[Argument]:
    work = work_of(entry, routine, precision, form)
    results = {item.result for item in (routine.work if "workonly" in entry.flags else work)}
    hidden = set(routine.bound) | results | {item.name for item in routine.work}
    arguments = []
    for parameter in entry.parameters:
        arguments += [work_argument(item, form) for item in work if item.before == parameter.name]
        if parameter.name not in hidden:
            arguments.append(parameter_argument(parameter, form, precision))
    return arguments + [work_argument(item, form) for item in work if not item.before]


def signature(entry: Entry, routine: Routine, precision: str, form: str) -> Signature:
    name, returns = routine.names[precision], abi_type(entry.returns)
    arguments = common_arguments(entry, routine, precision, form)
    if form == "fortran":
        symbol = name + "_"
        strings = [argument.name for argument in arguments if argument.type == "char"]
        if entry.has_info:
            returns = "void"
            arguments.append(Argument("info", "info", "Int", True))
        arguments += [Argument(f"{string}_length", "length", "size_t") for string in strings]
    elif form == "cblas":
        symbol = "cblas_" + name
        returns = "size_t" if returns == "Int" else returns
        if returns == "Scalar" and is_complex(precision):
            symbol, returns = symbol + "_sub", "void"
            arguments.append(Argument("result", "result", "Scalar", True))
    else:
        symbol = "LAPACKE_" + name + form.removeprefix("lapacke")
        returns = "Int" if returns == "void" else returns
    if form != "fortran" and entry.has_layout:
        arguments.insert(
            0, Argument("layout", "layout", "CBLAS_LAYOUT" if entry.is_blas else "int")
        )
    return Signature(entry, routine, precision, form, symbol, returns, arguments)


def forms(entry: Entry, routine: Routine) -> list[str]:
    c_forms = ["cblas"] if entry.is_blas else ["lapacke", "lapacke_work"]
    return ["fortran"] * routine.has_fortran + c_forms * routine.has_c


def signatures(entries: list[Entry]) -> Iterator[Signature]:
    for entry in entries:
        for routine in entry.routines:
            for precision in routine.names:
                for form in forms(entry, routine):
                    yield signature(entry, routine, precision, form)
