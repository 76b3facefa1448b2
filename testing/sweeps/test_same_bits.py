"""A result depends on the arguments' values, shapes and layout alone, and a call touches nothing
but its operands. Every replay runs on a small stack, with NaN wherever it may not read."""

import ctypes
import mmap

import numpy as np
from harness.replay import Replay, differing, heap, replays

EXCEPTIONS = {
    "lacon lacon_complex: *": "keeps its state between calls, by its contract",
    "second: *": "is a clock",
}
UNSPREAD = {"*_batch*: *": "its strides would have to follow"}
MAP_NORESERVE = 0x4000


class SpreadOut(Replay):
    """With leading dimensions so large that offsets pass 2^31. Few pages are ever touched."""

    def invoke(self):
        passed, moved = list(self.passed), []
        matrices = [b for b in self.buffers.values() if b.layout.strides and b.layout.size]
        matrices = [buffer for buffer in matrices if buffer.layout.ld_name in self.cells]
        along = {b: int(b.layout.strides[1] > b.layout.strides[0]) for b in matrices}
        lines = max([3] + [buffer.layout.shape[along[buffer]] for buffer in matrices])
        ld = 2**31 // (lines - 1) + 1
        names = [argument.name for argument in self.target.arguments]
        for buffer in matrices:
            near, size = buffer.layout.elements(buffer.memory, buffer.start), buffer.memory.itemsize
            pages = mmap.mmap(-1, lines * ld * size, mmap.MAP_PRIVATE | MAP_NORESERVE)
            pages.madvise(mmap.MADV_NOHUGEPAGE)
            strides = (ld * size, size) if along[buffer] == 0 else (size, ld * size)
            far = np.ndarray(near.shape, near.dtype, pages, 0, strides)
            far[...] = near
            moved.append((near, far))
            passed[names.index(buffer.name)] = ctypes.c_void_p(far.ctypes.data)
            self.cells[buffer.layout.ld_name][0] = ld
        returned = self.function(*passed)
        for near, far in moved:
            near[...] = far
        return returned


def variations(routine, first):
    """A description, the kind of replay, its thread count, its arguments and their placement."""
    given = first.given
    lowered = {k: v.lower() if isinstance(v, str) and len(v) == 1 else v for k, v in given.items()}
    few, many = [2, 3], [7, 16]
    if not routine.effort.is_long:
        few, many = routine.pick(few, 1), routine.pick(many, 1)
    for threads in few:
        placement = dict(position="first", unwritten=np.nan, work=10**9)
        yield "lower case, the most work, after a guard page", Replay, threads, lowered, placement
    for threads in many:
        shift = int(routine.random.integers(1, 16))
        yield f"a shift of {shift}", Replay, threads, given, dict(position=shift)
    # Without padding a row may be contiguous, and take another path.
    if first.padding and not routine.excused(UNSPREAD):
        yield "offsets past 2^31", SpreadOut, 2, given, {}


def changed_bits(routine):
    if routine.excused(EXCEPTIONS):
        return
    for first, usual in replays(routine):
        with first.inputs_read_only():
            heap().filling ^= 0xFF  # scratch memory is now NaN, if it was 0
            if names := differing(usual, first("read-only inputs and other scratch")):
                yield f"{first.remark}: {names} changed"
        for what, kind, threads, given, placement in variations(routine, first):
            replay = kind(first.target, given, first.row_major, padding=first.padding, **placement)
            replay.threads = threads
            if names := differing(usual, replay(f"{threads} threads, {what}")):
                yield f"{replay.remark}: {names} changed"


def test_same_bits(sweep):
    sweep(changed_bits)
