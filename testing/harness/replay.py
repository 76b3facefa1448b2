"""A recorded call that is laid out once and made many times, in a sandbox."""

import ctypes
import mmap
from contextlib import contextmanager
from functools import cache

import numpy as np
from interface.model import FLOATING_TYPES

from .calls import Invocation, dtype_of
from .library import orthant_library
from .sandbox import announce
from .storage import LIBC, Fenced

UNWRITTEN = -7777  # what an output holds before the call


class HeapProbe(ctypes.Structure):
    _fields_ = [
        (name, ctypes.c_long) for name in "requests refused_from refused_to filling".split()
    ]


@cache
def heap():
    return HeapProbe.in_dll(LIBC, "heap_probe")


@cache
def unused_work(dtype, name):
    """WORK is never used, so whatever length is claimed for it, a guard page follows."""
    pages = Fenced(0)
    return pages, pages.bytes.view(dtype)[-1:]


def parts(array):
    """A complex array as real and imaginary parts."""
    return array.view(array.real.dtype)


def places_of_parts(array, places):
    return (2 * places[:, None] + [0, 1]).ravel() if array.dtype.kind == "c" else places


def describe(call):
    plain = (f"{k}={v}" for k, v in call.values.items() if np.isscalar(v) and k != "layout")
    return " ".join([call.target.symbol, *["row-major"] * call.row_major, *plain])


class Replay(Invocation):
    """replay() makes the call, checks that it wrote only to its outputs, and puts them back as they
    were. It gives each output's elements as a vector of real numbers or integers."""

    def __init__(self, target, given, row_major=False, unwritten=UNWRITTEN, work=None, **placement):
        super().__init__(target, given, row_major, **{"position": "last", **placement})
        self.given, self.row_major, self.padding = given, row_major, placement.get("padding", 0)
        self.description, self.threads = describe(self), 1
        self.inputs, self.outputs = {}, {}
        for name, buffer in self.buffers.items():
            self.lay_out(name, buffer, unwritten)
        self.values.update({length: -1 for _, length in target.lengths()})
        self.make_cells()
        self.function, self.passed = self.bind(orthant_library())
        for parameter in target.entry.parameters:
            if parameter.type in FLOATING_TYPES and parameter.name in self.cells:
                cell = parts(self.cells[parameter.name])
                self.inputs[parameter.name] = cell, np.arange(cell.size)
        if any(target.lengths()):
            self("its query")
            for item, length in target.lengths():
                self.cells[length][0] = work or self.cells[item.name][0].real

    def lay_out(self, name, buffer, unwritten):
        read, written = buffer.inputs, buffer.places(buffer.layout.written)
        if buffer.memory.dtype.kind in "fc":
            buffer.before[buffer.places(buffer.layout.written & ~buffer.layout.read)] = (
                unwritten * (1 + 1j) if buffer.memory.dtype.kind == "c" else unwritten
            )
            if read.size:
                self.inputs[name] = parts(buffer.before), places_of_parts(buffer.before, read)
        if written.size:
            self.outputs[name] = places_of_parts(buffer.before, written)

        buffer.memory[:] = buffer.before

    def cell(self, argument, dtype):
        if argument.role == "work" and argument.pointer and not argument.const:
            is_used = any(w.name == argument.name and w.result for w in self.target.work)
            return np.zeros(self.ample, dtype) if is_used else unused_work(dtype, argument.name)[1]
        return super().cell(argument, dtype)

    def work_results(self):
        """Each output that lies in a work array: its buffer's elements, and their places there."""
        for item in self.target.work:
            if item.result:
                buffer = self.buffers[item.result]
                own = buffer.memory[buffer.start :][: buffer.layout.size]
                yield own, self.cells[item.name][item.offset :][: own.size]

    def invoke(self):
        return self.function(*self.passed)

    def __call__(self, remark=""):
        self.remark = f"{self.description} with {remark}" if remark else self.description
        announce(self.remark)
        orthant_library().orthant_set_num_threads(self.threads)
        for buffer in self.buffers.values():
            if buffer.memory.flags.writeable:
                buffer.memory[:] = buffer.before
        for own, in_work in self.work_results():
            in_work[:] = own.real if in_work.dtype.kind != "c" else own
        heap().requests = 0
        self.returned = self.invoke()
        for own, in_work in self.work_results():
            own[:] = in_work.real if own.dtype.kind != "c" else in_work
        return self.collect()

    def collect(self):
        found = {}
        for name, buffer in self.buffers.items():
            if (places := self.outputs.get(name)) is not None:
                memory = parts(buffer.memory)
                found[name] = memory[places]
                memory[places] = parts(buffer.before)[places]
            is_kept = buffer.memory.tobytes() == buffer.before.tobytes()
            assert is_kept, f"{name} changed outside its shape"
        entry = self.target.entry
        if entry.has_info:
            found["info"] = np.array([self.info])
        elif entry.returns != "void":
            value = self.cells["result"][0] if "result" in self.cells else self.returned
            value = complex(value.re, value.im) if hasattr(value, "re") else value
            found["result"] = parts(
                np.array([value], dtype_of(entry.returns, self.target.precision))
            )
        return found

    def results(self, found):
        """The names of the outputs that hold numbers, and are not just destroyed input."""
        destroyed = [name for name, buffer in self.buffers.items() if buffer.layout.is_destroyed]
        return [k for k, values in found.items() if values.dtype.kind == "f" and k not in destroyed]

    @contextmanager
    def changed(self, name, places, values):
        array = self.inputs[name][0]
        kept, array[places] = array[places], values
        yield
        array[places] = kept

    @contextmanager
    def inputs_read_only(self):
        buffers = [buffer for name, buffer in self.buffers.items() if name not in self.outputs]

        def allow(writing):
            for buffer in buffers:
                pages, access = buffer.pages.bytes, mmap.PROT_READ | mmap.PROT_WRITE * writing
                assert LIBC.mprotect(pages.ctypes, ctypes.c_size_t(pages.size), access) == 0
                buffer.memory.flags.writeable = writing

        allow(False)
        try:
            yield
        finally:
            allow(True)


def replays(routine):
    """Some of the routine's calls, each through some interface, and what they give."""
    for given in routine.some_calls():
        target, row_major = routine.some_interface(given)
        replay = Replay(target, given, row_major, padding=int(routine.random.choice([0, 2, 5])))
        usual = replay()
        if replay.info:  # a suite may have made this call through the Fortran symbol alone
            replay = Replay(routine.target, given)
            usual = replay()
        yield replay, usual


def differing(first, second):
    """The outputs whose bits differ, where the first call wrote to them."""

    def agree(a, b):
        if a.tobytes() == b.tobytes():
            return True
        is_same = (a == b) & (np.signbit(a) == np.signbit(b))
        return (is_same | (a == UNWRITTEN) | (a != a) & (b != b)).all()

    return [name for name in first if not agree(first[name], second[name])]
