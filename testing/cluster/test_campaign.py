"""ScaLAPACK's own testers and HPL, with Debian's input files, on four ranks."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness.library import NETLIB_FOLDER
from harness.mpi import mpirun
from interface.parse import ROOT

pytestmark = pytest.mark.long

TESTERS = Path(NETLIB_FOLDER, "scalapack/openmpi-tests")
ON_NETLIB = f"{NETLIB_FOLDER}/blas:{NETLIB_FOLDER}/lapack"
REAL_ONLY, COMPLEX_ONLY = ["syevr"], ["heevr", "evc"]
FAMILIES = "lu llt qr sep gsep nep".split() + REAL_ONLY + COMPLEX_ONLY


@pytest.fixture(scope="module", autouse=True)
def packages():
    subprocess.run([ROOT / "tools/need", "scalapack-mpi-test", "hpcc"], check=True)


def pytest_generate_tests(metafunc):
    if "tester" in metafunc.fixturenames:
        absent = dict(s=COMPLEX_ONLY, d=COMPLEX_ONLY, c=REAL_ONLY, z=REAL_ONLY)
        testers = [
            f"x{p}{family}" for p in "sdcz" for family in FAMILIES if family not in absent[p]
        ]
        metafunc.parametrize("tester", testers)


def tally(done):
    """The testers exit with 0 whatever happens."""
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    counts = re.findall(r"(\d+) tests (?:completed and )?(\w+)", done.stdout)
    return {outcome: int(count) for count, outcome in counts}


def test_passes_as_on_netlib(orthant_run, tmp_path, tester):
    for path in TESTERS.glob("*.dat"):
        shutil.copy(path, tmp_path)
    # On Netlib too, ranks often part ways in p?lacon under p?porfs, and then wait for ever.
    cholesky = tmp_path / "LLT.dat"
    cholesky.write_text(re.sub(r"(?m)^T(?=\s+\(T or F\))", "F", cholesky.read_text()))
    ours = mpirun(4, orthant_run, TESTERS / tester, folder=tmp_path, ORTHANT_VERBOSE="summary")
    netlibs = mpirun(4, TESTERS / tester, folder=tmp_path, LD_LIBRARY_PATH=ON_NETLIB)
    print(tester, tally(ours), "on Netlib:", tally(netlibs))
    assert "orthant: version" in ours.stderr
    assert tally(ours)["passed"] >= tally(netlibs)["passed"] > 0
    assert tally(ours)["failed"] <= tally(netlibs)["failed"]


def test_hpl_residual(orthant_run, tmp_path):
    shutil.copy("/usr/share/doc/hpcc/examples/_hpccinf.txt", tmp_path / "hpccinf.txt")
    done = mpirun(4, orthant_run, "hpcc", folder=tmp_path, ORTHANT_VERBOSE="summary")
    assert done.returncode == 0 and "orthant: dgemm " in done.stderr, done.stderr
    report = (tmp_path / "hpccoutf.txt").read_text()
    (residual,) = re.findall(r"\|\|Ax-b\|\|_oo/.*= *(\S+) \.+ PASSED", report)
    print("HPL's scaled residual:", residual)
    assert "Success=1" in report and "FAILED" not in report
