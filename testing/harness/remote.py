"""A library in a process of its own: the client of call_server.c."""

import fcntl
import select
import struct
import subprocess

import numpy as np

from .calls import dtype_of

LOAD, CALL, TIME = range(3)
WORD, FLOAT, INPUT, OUTPUT, RESTORED_OUTPUT = range(5)
SHARED_WORK = 2048  # elements: the head of a work array can hold results


class RemoteLibrary:
    def __init__(self, command, environment=None, packs_complex=False, timeout=None):
        """`packs_complex`: a single-precision complex value takes one register, as on x86-64."""
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
        self.packs_complex, self.timeout, self.outputs = packs_complex, timeout, []
        for stream in (self.process.stdin, self.process.stdout):
            fcntl.fcntl(stream, fcntl.F_SETPIPE_SZ, 1 << 18)

    def send(self, *words):
        self.process.stdin.write(struct.pack(f"{len(words)}q", *words))

    def receive(self, array):
        self.process.stdin.flush()
        if self.process.stdout.readinto(array.view(np.uint8)) != array.nbytes:
            raise ChildProcessError(f"{self.process.args[-1]} ended with {self.process.wait()}")
        return array

    def registers(self, value):
        """A value as the calling convention passes it."""
        if value.dtype.kind in "iu":
            return [struct.pack("2q", WORD, int(value[0]))]
        is_whole = self.packs_complex and value.itemsize == 8
        parts = value if is_whole else value.view(value.real.dtype)
        return [struct.pack("q8s", FLOAT, part.tobytes()) for part in parts]

    def load(self, symbol, arguments, returns_floats=False):
        """Each argument is (kind, array, elements to send, byte offset of the pointer), with the
        kind None for a value. Says whether the library has the symbol."""
        chunks, count, self.outputs = [], 0, []
        for kind, array, shared, offset in arguments:
            if kind is None:
                chunks += (registers := self.registers(array))
                count += len(registers)
                continue
            head = array[:shared]
            chunks += [struct.pack("4q", kind, array.nbytes, head.nbytes, offset), head]
            count += 1
            self.outputs += [head] * (kind != INPUT)
        self.process.stdin.write(
            struct.pack("q64s2q", LOAD, symbol.encode(), returns_floats, count)
        )
        self.process.stdin.writelines(chunks)
        return bool(self.receive(np.zeros(1, np.int64))[0])

    def call(self):
        """Fills the output arrays. Gives the seconds taken, and the two result registers.
        `blamed` is then the position that an error handler was told, 0 if none was, or -1
        if the complaint came from another routine."""
        self.send(CALL)
        self.process.stdin.flush()
        if not select.select([self.process.stdout], [], [], self.timeout)[0]:
            self.process.kill()
        reply = self.receive(np.zeros(4))
        self.blamed = int(reply[3:].view(np.int64)[0])
        for array in self.outputs:
            self.receive(array)
        return float(reply[0]), reply[1:3]

    def time(self, budget):
        """Repeats the last call for `budget` seconds, and gives the best seconds per call."""
        self.process.stdin.write(struct.pack("qd", TIME, budget))
        return float(self.receive(np.zeros(1))[0])

    def orthant_set_num_threads(self, count):
        self.load("orthant_set_num_threads", [(None, np.array([count]), None, 0)])
        self.call()

    def invoke(self, call):
        """Makes the call that an Invocation describes, and gives its result."""
        target, arguments = call.target, []
        parameters = {parameter.name: parameter for parameter in target.entry.parameters}
        for argument in target.arguments:
            if buffer := call.buffers.get(argument.name):
                is_restored = parameters[argument.name].is_read and call.restores_inputs
                kind = RESTORED_OUTPUT if is_restored else OUTPUT
                kind = kind if parameters[argument.name].is_written else INPUT
                offset = buffer.address - buffer.memory.ctypes.data
                arguments.append((kind, buffer.memory, None, offset))
            else:
                kind = (INPUT if argument.const else OUTPUT) if argument.pointer else None
                arguments.append((kind, call.cells[argument.name], SHARED_WORK, 0))
        dtype = np.dtype(dtype_of(target.returns, target.precision))
        if not self.load(target.symbol, arguments, dtype.kind in "fc"):
            raise LookupError(target.symbol)
        self.seconds, registers = self.call()
        if dtype == np.complex64 and not self.packs_complex:
            return complex(*registers.view(np.float32)[::2])
        return registers.view(dtype)[0].item()

    def close(self):
        self.process.kill()
        self.process.wait()
