"""Runs a program on a chosen BLAS and LAPACK, and checks from the loader's log that it did."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from bench.racers import library_files

INPUTS = Path(__file__).with_name("inputs")
IMPLEMENTATION = re.compile(r"lib(orthant|c?blas|lapack|openblas|mkl_rt|blis|atlas|flexiblas)")
# One process with no daemon and no network, and gfortran's way of returning complex numbers.
SETTINGS = dict(
    OMPI_MCA_ess_singleton_isolated="1",
    OMPI_MCA_pml="ob1",
    OMPI_MCA_btl="self",
    MKL_INTERFACE_LAYER="LP64,GNU",
    MKL_THREADING_LAYER="GNU",
)


@dataclass
class Host:
    name: str
    files: list[Path]
    folder: Path  # in which programs run, and leave their logs

    @classmethod
    def named(cls, name: str, orthant: Path, cache: Path, logs: Path) -> "Host":
        (logs / name).mkdir(parents=True, exist_ok=True)
        return cls(name, library_files(name, orthant, cache), logs / name)

    def run(self, log: str, command: list[str], **settings: str) -> str:
        """Returns what the program printed, whether or not it succeeded."""
        environment = {**os.environ, **SETTINGS, **settings}
        environment.update(LD_DEBUG="files", LD_DEBUG_OUTPUT=str(self.folder / "loader"))
        if self.name == "orthant":
            command = [str(self.files[0].parent / "orthant/orthant-run"), *command]
        elif self.name == "netlib":
            environment["LD_LIBRARY_PATH"] = ":".join(str(file.parent) for file in self.files)
        else:
            environment["LD_PRELOAD"] = str(self.files[0])
        path = self.folder / f"{log}.log"
        with path.open("w") as output:
            subprocess.run(
                command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=3600,
            )
        self.check_what_was_mapped(path)
        return path.read_text(errors="replace")

    def check_what_was_mapped(self, log: Path) -> None:
        mapped = set()
        for trace in self.folder.glob("loader.*"):
            names = re.findall(r"calling init: (.*)", trace.read_text())
            mapped |= {Path(n).resolve() for n in names if IMPLEMENTATION.match(Path(n).name)}
            trace.unlink()
        wanted = {file.resolve() for file in self.files}
        is_preloaded_peer = self.name not in ("orthant", "netlib")
        if not mapped & wanted or (mapped - wanted and not is_preloaded_peer):
            sys.exit(f"{log} should have run on {self.name}, but mapped {sorted(map(str, mapped))}")
