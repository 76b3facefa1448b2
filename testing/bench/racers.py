"""The libraries of a race, each in a process that is stopped except in its own turn."""

import os
import platform
import shutil
import signal
import subprocess
import sys
import zlib
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from harness.library import NETLIB_FOLDER
from harness.remote import RemoteLibrary
from interface.parse import ROOT

IS_X86 = platform.machine() == "x86_64"
PEERS = ["mkl", "openblas"] if IS_X86 else ["openblas"]
PACKAGES = {"mkl": "mkl", "openblas": "libopenblas=*=*pthreads*"}
FILES = {"mkl": "libmkl_rt.so", "openblas": "libopenblas.so.0"}
NETLIB_FILES = ["blas/libblas.so.3", "lapack/liblapack.so.3", "liblapacke.so.3"]
HELD_TO_AVX2 = dict(
    ORTHANT_ISA="avx2",
    MKL_ENABLE_INSTRUCTIONS="AVX2",
    OPENBLAS_CORETYPE="Haswell",
    OPENBLAS_L2_SIZE="512",  # its Haswell kernels crash on the blocks that a larger cache gives
)


def library_files(name: str, orthant: Path, cache: Path) -> list[Path]:
    if name == "orthant":
        return [orthant]
    if name == "netlib":
        return [Path(NETLIB_FOLDER, file) for file in NETLIB_FILES]
    if name.endswith("-loop"):
        loops = compiled("testing/bench/loops.c", cache, "-shared", "-fPIC")
        return [loops, *library_files(name.removesuffix("-loop"), orthant, cache)]
    path = cache / "peers/lib" / FILES[name]
    if not path.exists():
        if not shutil.which("micromamba"):
            sys.exit(f"{path} is missing, and fetching it from conda-forge needs micromamba")
        action = "install" if (cache / "peers/conda-meta").exists() else "create"
        options = ["-y", "-p", str(cache / "peers"), "--override-channels", "-c", "conda-forge"]
        subprocess.run(["micromamba", action, *options, PACKAGES[name]], check=True)
    return [path]


def compiled(file: str, cache: Path, *flags: str) -> Path:
    source = ROOT / file
    program = cache / f"{source.stem}_{zlib.crc32(source.read_bytes()):08x}"
    if not program.exists():
        unfinished = program.with_suffix(f".{os.getpid()}")
        subprocess.run(["cc", "-O2", source, "-o", unfinished, *flags], check=True)
        unfinished.rename(program)
    return program


def environment(threads: int, isa: str) -> dict[str, str]:
    foreign = ("OPENBLAS_", "MKL_", "OMP_", "KMP_", "GOTO_", "ORTHANT_ISA", "ORTHANT_TEST_")
    settings = {k: v for k, v in os.environ.items() if not k.startswith(foreign)}
    for prefix in ("ORTHANT", "MKL", "OPENBLAS", "OMP"):
        settings[prefix + "_NUM_THREADS"] = str(threads)
    settings["MKL_DYNAMIC"] = "FALSE"  # or it counts two hardware threads of a core as one
    return {**settings, **(HELD_TO_AVX2 if isa == "avx2" else {})}


class Racers:
    """Starts each library's process when it is first needed."""

    def __init__(self, names: list[str], orthant: Path, cache: Path, isa: str) -> None:
        self.names, self.isa = names, isa
        self.server = compiled("testing/harness/call_server.c", cache, "-ldl", "-lm")
        self.files = {name: library_files(name, orthant, cache) for name in names}
        self.running: dict[tuple[str, int], Any] = {}

    @contextmanager
    def turn(self, name: str, threads: int) -> Iterator[Any]:
        if (name, threads) not in self.running:
            command = [self.server, *self.files[name]]
            started = RemoteLibrary(command, environment(threads, self.isa), packs_complex=IS_X86)
            self.running[name, threads] = started
        library = self.running[name, threads]
        library.process.send_signal(signal.SIGCONT)
        try:
            yield library
        except (ChildProcessError, BrokenPipeError):
            del self.running[name, threads]
            raise
        finally:
            library.process.send_signal(signal.SIGSTOP)  # its idle threads may spin

    def close(self) -> None:
        for library in self.running.values():
            library.close()
