"""Runs a sweep in another process, where it may crash or hang: on a small stack, with a limit on
its CPU time, and with heap_probe.c in place of the allocator."""

import ctypes
import mmap
import os
import pickle
import select
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np

from .library import orthant_library
from .routines import Routine

# A sanitized library, and the run-time libraries that must be loaded before it.
SANITIZED = os.environ.get("ORTHANT_TEST_SANITIZED")
RUNTIMES = os.environ.get("ORTHANT_TEST_RUNTIMES", "")

STACK, STACK_GUARD = (8 << 20 if SANITIZED else 256 << 10), 8 << 20
CPU_SECONDS_PER_CALL, SECONDS_PER_SWEEP = 60 if SANITIZED else 3, 600
NOTICE_BYTES = 1000

notice = bytearray(NOTICE_BYTES)  # in the sandbox, memory that it shares with its parent


def announce(text):
    """Says what is about to be called, in case it does not return."""
    notice[:] = text.encode()[:NOTICE_BYTES].ljust(NOTICE_BYTES)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_PER_CALL)


class Sandbox:
    def __init__(self, **settings):
        library = Path(os.environ["ORTHANT_LIBRARY"]).absolute()
        self.process, self.environment = None, {
            **os.environ,
            **settings,
            "ORTHANT_LIBRARY": SANITIZED or str(library),
            "PYTHONPATH": os.pathsep.join(sys.path),
            "LD_PRELOAD": f"{library.parent}/testing/libheap_probe.so {RUNTIMES}",
        }
        self.label = " ".join(f"{name}={value}" for name, value in settings.items())

    def start(self):
        self.notice, self.log = tempfile.TemporaryFile(), tempfile.TemporaryFile()
        self.notice.truncate(NOTICE_BYTES)
        program = f"from harness import sandbox; sandbox.serve({self.notice.fileno()})"
        self.process = subprocess.Popen(
            [sys.executable, "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            env=self.environment,
            pass_fds=[self.notice.fileno()],
        )

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        self.process = None

    def faults(self, sweep, name, effort):
        """What sweep(routine) yields."""
        if not self.process:
            self.start()
        logged = self.log.seek(0, os.SEEK_END)
        pickle.dump((sweep, name, effort, self.label), self.process.stdin)
        self.process.stdin.flush()
        if not select.select([self.process.stdout], [], [], SECONDS_PER_SWEEP)[0]:
            self.process.kill()
        try:
            return [f"{self.label} {fault}" for fault in pickle.load(self.process.stdout)]
        except EOFError:
            status, self.process = self.process.wait(), None
        ending = {-signal.SIGPROF: "a hang", -signal.SIGKILL: "a deadlock"}.get(status)
        ending = ending or (signal.strsignal(-status) if status < 0 else f"exit({status})")
        self.log.seek(logged)
        lines = self.log.read().decode().splitlines()
        report = "\n".join([line for line in lines if not line.startswith("orthant:")][:60])
        call = os.pread(self.notice.fileno(), NOTICE_BYTES, 0).decode().strip()
        return [f"{self.label} {call}: {ending}\n{report}"]


def on_small_stack(function):
    """The guard is wide, so that a large frame cannot step over it."""
    libc, attributes, thread = ctypes.CDLL(None), (ctypes.c_long * 16)(), ctypes.c_void_p()
    libc.pthread_attr_init(attributes)
    libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(STACK))
    libc.pthread_attr_setguardsize(attributes, ctypes.c_size_t(STACK_GUARD))
    start = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _: function())
    assert libc.pthread_create(ctypes.byref(thread), attributes, start, None) == 0
    libc.pthread_join(thread, None)


def answer_requests():
    np.seterr(all="ignore")
    while sys.stdin.buffer.peek(1):
        sweep, name, effort, label = pickle.load(sys.stdin.buffer)
        faults = []
        try:
            routine = Routine(name, effort, sweep.__name__ + label)
            # A sanitized build may lack the second precision of a mixed routine.
            if not SANITIZED or hasattr(orthant_library(), routine.target.symbol):
                faults.extend(sweep(routine))
        except Exception:
            faults.append(f"{notice[:].decode().strip()}: {traceback.format_exc(-1)}")
        signal.setitimer(signal.ITIMER_PROF, 0)
        pickle.dump(faults, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def serve(notice_file):
    global notice
    notice = mmap.mmap(notice_file, NOTICE_BYTES)
    on_small_stack(answer_requests)
