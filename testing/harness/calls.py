"""Makes one call of one public symbol."""

import ctypes
from functools import cache
from types import SimpleNamespace

import numpy as np
from interface.model import WORK_LENGTHS, is_complex
from interface.signatures import CBLAS_OPTIONS

from .storage import Buffer, Layout

ROW_MAJOR, COLUMN_MAJOR = 101, 102
DTYPES = {"s": np.float32, "d": np.float64, "c": np.complex64, "z": np.complex128}


def dtype_of(kind, precision):
    same_field = "cz" if is_complex(precision) else "sd"
    letter = {
        "Scalar": precision,
        "Real": "s" if precision in "sc" else "d",
        "SingleScalar": same_field[0],
        "DoubleScalar": same_field[1],
        "float": "s",
        "double": "d",
    }.get(kind)
    others = {"char": np.uint8, "size_t": np.uint64, "Int64": np.int64}
    others |= {"Select": np.uint64, "PencilSelect": np.uint64}
    return DTYPES[letter] if letter else others.get(kind, np.int32)


def callback(chooses, precision, takes_beta):
    """A Select or PencilSelect function in C, for a Python predicate on w, or on alpha and beta."""
    pointer = ctypes.POINTER(ctype_of(dtype_of("Real", precision)))
    if is_complex(precision):
        kind = ctypes.CFUNCTYPE(ctypes.c_int, *[pointer] * (1 + takes_beta))
        return kind(lambda *values: chooses(*(complex(z[0], z[1]) for z in values)))
    kind = ctypes.CFUNCTYPE(ctypes.c_int, *[pointer] * (2 + takes_beta))
    return kind(lambda x, y, *beta: chooses(complex(x[0], y[0]), *(b[0] for b in beta)))


def pair_of(part):
    return type("Pair", (ctypes.Structure,), {"_fields_": [("re", part), ("im", part)]})


PAIRS = {np.complex64: pair_of(ctypes.c_float), np.complex128: pair_of(ctypes.c_double)}


@cache
def ctype_of(dtype):
    return PAIRS.get(dtype) or np.ctypeslib.as_ctypes_type(dtype)


def encoded(argument, value):
    if argument.type.startswith("CBLAS_") and isinstance(value, str):
        _, first, letters = CBLAS_OPTIONS[argument.name[:4]]
        return first + letters.find(value.upper())
    return list(value.encode()) if isinstance(value, str) else value


def bound_value(text):
    return int(text) if text.isdigit() else {"true": 1, "false": 0}.get(text, text)


class Invocation:
    """A call whose arguments lie in memory. `values` may be changed before run()."""

    restores_inputs = False  # before each repetition that a call server times

    def __init__(self, target, given, row_major=False, padding=0, position=0):
        self.target, self.buffers = target, {}
        known = {p.name for p in target.entry.parameters} | {w.name for w in target.routine.work}
        assert set(given) <= known, f"{target.symbol} has no argument {set(given) - known}"
        self.values = {**given, "layout": ROW_MAJOR if row_major else COLUMN_MAJOR}
        row_major = row_major or given.get(target.entry.row_major_option) in ("T", "t")
        sizes = {"IS_COMPLEX": is_complex(target.precision), **given}
        sizes.update({k: bound_value(v) for k, v in target.routine.bound.items()})
        self.is_logical = {p.name for p in target.entry.parameters if p.type == "bool"}
        for parameter in target.entry.parameters:
            if not parameter.by_reference:
                continue
            value = given.get(parameter.name)
            value = list(value.encode()) if isinstance(value, str) else value
            buffer = self.place(parameter, sizes, value, row_major, padding, position)
            self.buffers[parameter.name], layout = buffer, buffer.layout
            if layout.ld_name and layout.ld_name.isidentifier():
                self.values[layout.ld_name] = sizes[layout.ld_name] = layout.ld
            if layout.stride_name:
                self.values[layout.stride_name] = layout.stride
        # The oracle does use its work arrays; pages that it does not touch cost nothing.
        largest = max([v for v in given.values() if isinstance(v, (int, np.integer))] + [0])
        self.ample = min(8 * (int(largest) + 16) ** 2, 1 << 25)

    def place(self, parameter, sizes, value, row_major, padding, position):
        layout = Layout(parameter, sizes, row_major, self.target.entry.is_blas, padding)
        dtype = dtype_of(parameter.type, self.target.precision)
        dtype = np.int64 if dtype == np.int32 and self.target.is_twin else dtype
        return Buffer(parameter.name, layout, value, dtype, position)

    def make_cells(self):
        self.cells = {
            argument.name: self.cell(argument, dtype_of(argument.type, self.target.precision))
            for argument in self.target.arguments
            if argument.name not in self.buffers
        }

    def run(self, library):
        self.make_cells()
        is_loaded = isinstance(library, ctypes.CDLL)
        self.returned = self.call(library) if is_loaded else library.invoke(self)
        return self

    def bind(self, library):
        """The function, and arguments for it that refer to the buffers and cells."""
        target, passed = self.target, []
        for argument in target.arguments:
            if argument.name in self.buffers:
                passed.append(ctypes.c_void_p(self.buffers[argument.name].address))
            elif argument.pointer:
                passed.append(ctypes.c_void_p(self.cells[argument.name].ctypes.data))
            else:
                cell = self.cells[argument.name]
                passed.append(ctype_of(cell.dtype.type).from_buffer(cell))
        function = library[target.symbol]
        returns = dtype_of(target.returns, target.precision)
        function.restype = None if target.returns == "void" else ctype_of(returns)
        return function, passed

    def call(self, library):
        function, passed = self.bind(library)
        result = function(*passed)
        return complex(result.re, result.im) if type(result) in PAIRS.values() else result

    def cell(self, argument, dtype):
        name = argument.name
        if argument.role == "length":
            return np.full(1, len(self.values.get(name.removesuffix("_length"), " ")), dtype)
        if argument.role in ("info", "result"):
            return np.full(1, -7777, dtype)
        if argument.type in ("Select", "PencilSelect"):
            chooses, takes_beta = self.values.get(name), argument.type == "PencilSelect"
            self.callback = chooses and callback(chooses, self.target.precision, takes_beta)
            return np.full(1, ctypes.cast(self.callback, ctypes.c_void_p).value or 0, dtype)
        if argument.role == "work" and name not in self.values:
            if argument.const or not argument.pointer:  # a length or a leading dimension
                return np.full(
                    1, self.ample if name in WORK_LENGTHS else int(self.ample**0.5), dtype
                )
            length = {item.name: length for item, length in self.target.lengths()}.get(name)
            return np.zeros(max(self.values.get(length, self.ample), 2), dtype)  # gesvdq tells two
        assert name in self.values, f"{self.target.symbol} needs {name}"
        return np.array(encoded(argument, self.values[name]), dtype, ndmin=1)

    @property
    def info(self):
        if each := self.buffers.get("info"):  # of a batch: the first that is not 0
            values = each.layout.elements(each.memory, each.start)
            return int(values[np.argmax(values != 0)]) if values.size else None
        if not self.target.entry.has_info:
            return None
        return int(self.cells["info"][0]) if self.target.form == "fortran" else self.returned

    def outcome(self):
        target = self.target
        results = {name: buffer.result() for name, buffer in self.buffers.items()}
        for item in target.work:
            if item.result:
                wanted = results[item.result]
                found = self.cells[item.name][item.offset :][: np.size(wanted)]
                results[item.result] = found if np.ndim(wanted) else found[0]
        for parameter in target.entry.parameters:
            if parameter.pointer and parameter.type == "char":
                results[parameter.name] = chr(results[parameter.name])
        if target.entry.has_info:
            results["info"] = self.info
        elif target.entry.returns != "void":
            is_cblas_index = target.returns == "size_t"
            value = self.cells["result"][0] if "_sub" in target.symbol else self.returned
            results["result"] = value + (is_cblas_index and self.values["n"] > 0)
        return SimpleNamespace(**results)
