"""Runs MPI programs on this machine alone: over shared memory, and connecting only by loopback."""

import os
import subprocess

from interface.parse import ROOT

PARAMETERS = dict(
    plm="isolated",
    pml="ob1",
    btl="self,vader",
    btl_vader_single_copy_mechanism="none",  # containers forbid the others
    oob_tcp_if_include="lo",
    oob_tcp_disable_ipv6_family="1",
    if_base_do_not_resolve="1",
    rmaps_base_oversubscribe="1",
)
SETTINGS = dict(
    {f"OMPI_MCA_{name}": value for name, value in PARAMETERS.items()},
    PMIX_MCA_ptl_tcp_if_include="lo",
    HWLOC_COMPONENTS="-gl,-opencl",  # which look for displays
    OMPI_ALLOW_RUN_AS_ROOT="1",
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
)


def mpirun(ranks, *command, launcher=(), folder=None, yields=True, **settings):
    """`command` may start with options of mpirun, and `launcher` is what starts mpirun itself."""
    environment = dict(SETTINGS, PATH=os.environ["PATH"], **settings)
    environment.update(OMPI_MCA_mpi_yield_when_idle=str(int(yields)))
    whole = [*launcher, "mpirun.openmpi", "--timeout", "300", "-n", str(ranks), *map(str, command)]
    options = dict(stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    return subprocess.run(whole, cwd=folder, env=environment, **options)


def build_example(folder):
    program, source = folder / "distributed", ROOT / "examples/cluster/distributed.c"
    flags = "-std=c17 -O2 -Wall -Wextra -Wshadow -Werror -lscalapack-openmpi -lm".split()
    subprocess.run(["cc", source, "-o", program, *flags], check=True)
    return program
