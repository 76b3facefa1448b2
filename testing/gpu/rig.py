"""The controls of the CUDA double, and child processes whose stderr a test must account for."""

import ctypes
import os
import tempfile
import traceback

SETTINGS = "capacity failing_call has_no_device refuses_memory spoils_pivots fails_to_converge"
SETTINGS += " largest_eigenproblem ordinal"
COUNTS = "calls kernels sent received live_objects device_bytes peak_bytes last_error"
COUNTS += " overlapped_uploads overlapped_downloads"


class Double(ctypes.Structure):
    """Controls, of double/double.h."""

    _fields_ = (
        [(name, ctypes.c_long) for name in SETTINGS.split()]
        + [(name, ctypes.c_double) for name in ("link_rate", "device_rate", "cpu_seconds")]
        + [(name, ctypes.c_long) for name in COUNTS.split()]
    )

    @classmethod
    def load(cls):
        return cls.in_dll(ctypes.CDLL(os.environ["ORTHANT_GPU_MODULE"]), "cuda_double")


def messages():
    """In a child: the lines on stderr since the last time."""
    text = os.pread(2, 1 << 20, 0).decode()
    os.ftruncate(2, 0)
    os.lseek(2, 0, os.SEEK_SET)
    return text.splitlines()


def in_child(action):
    """Gives the action's result, as text. It must leave no line on stderr unread."""
    with tempfile.TemporaryFile("w+") as errors, tempfile.TemporaryFile("w+") as result:
        if (child := os.fork()) == 0:
            try:
                os.dup2(errors.fileno(), 2)
                print(action(), file=result, flush=True)
            except BaseException:
                os.write(2, traceback.format_exc().encode())
            finally:
                os._exit(0)
        status = os.waitpid(child, 0)[1]
        errors.seek(0)
        result.seek(0)
        text = errors.read()
        assert status == 0 and not text, f"status {status}\n{text}"
        return result.read()
