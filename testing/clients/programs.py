"""The clients. Each runs its own tests, or at least those in `only`, and says which passed."""

import os
import re
import sys
from pathlib import Path
from typing import Callable

from .hosts import INPUTS, Host

Outcomes = dict[str, str]  # passed, failed or skipped
PACKAGES = dict(
    numpy="python3-numpy python3-hypothesis python3-pytest python3-pytest-xdist",
    scipy="python3-scipy python3-pooch python3-pytest python3-pytest-xdist",
    octave="octave",
    r="r-base-core",
    espresso="quantum-espresso quantum-espresso-data",
)
SITE = "/usr/lib/python3/dist-packages"
OCTAVE_BUILT_INS = """chol det dot eig givens gsvd hess inv kron lu matrix_type mgorth ordqz
    ordschur pinv qr qz rcond schur sqrtm svd sylvester CMatrix dMatrix fCMatrix fMatrix""".split()
OCTAVE_SCRIPTS = "eigs svds polyeig polyfit roots lsqnonneg qp sqp".split()
OCTAVE_MARKS = {"!!!!!": "failed", "-----": "skipped"}
R_TOPICS = """solve chol chol2inv backsolve qr qr.X eigen svd det kappa norm crossprod
    lm lm.fit lm.influence prcomp cancor cmdscale""".split()


def pytest(host: Host, log: str, only: set[str], *options: str) -> Outcomes:
    listed = host.folder / "only"
    listed.write_text("\n".join(only))
    # Workers, so that a crash fails one test and not the rest.
    command = ["/usr/bin/python3", "-B", "-m", "pytest", "-q", "--tb=short", f"-n{os.cpu_count()}"]
    command += ["-p", "outcomes", "-p", "no:cacheprovider", "-c", "/dev/null", f"--rootdir={SITE}"]
    text = host.run(log, [*command, *options], ONLY=str(listed), PYTHONPATH=str(INPUTS))
    found = re.findall(r"^outcome (\w+) (.*)", text, re.M)
    if not found or any(outcome == "uncollected" for outcome, _ in found):
        sys.exit(f"the tests could not be loaded: see {host.folder}/{log}.log")
    return {name: outcome for outcome, name in found}


def numpy(host: Host, only: set[str]) -> Outcomes:
    files = [f"{SITE}/numpy/core/tests/test_{name}.py" for name in ("multiarray", "numeric")]
    files += [f"{SITE}/numpy/linalg", f"{SITE}/numpy/matrixlib/tests/test_matrix_linalg.py"]
    return pytest(host, "numpy", only, *files, "-k", "linalg or dot or matmul or inner")


def scipy(host: Host, only: set[str]) -> Outcomes:
    return pytest(host, "scipy", only, f"{SITE}/scipy/linalg", f"{SITE}/scipy/sparse/linalg")


def outcome_of_script(text: str) -> str:
    return "passed" if "end" in text.splitlines() else "failed"


def octave(host: Host, only: set[str]) -> Outcomes:
    (home,) = Path("/usr/share/octave").glob("[0-9]*")
    files = [*home.glob("m/linear-algebra/*.m"), *home.glob("etc/tests/fixed/leftdiv.tst")]
    files += [f for f in home.glob("etc/tests/lib*/*/*.cc-tst") if f.stem in OCTAVE_BUILT_INS]
    files += [f for f in home.glob("m/*/*.m") if f.stem in OCTAVE_SCRIPTS]
    outcomes = {}
    for file in sorted(files):
        if only and not any(name.startswith(f"{file.name}#") for name in only):
            continue
        script = (
            f'rand("state", 1); randn("state", 1); test("{file}", "verbose", stdout); disp("end")'
        )
        text = host.run(f"octave-{file.stem}", ["octave-cli", "--norc", "--eval", script])
        for number, block in enumerate(re.split(r"^\*{5} ", text, flags=re.M)[1:], 1):
            mark = re.search("^(!!!!!|-----) ", block, re.M)
            outcomes[f"{file.name}#{number}"] = OCTAVE_MARKS[mark[1]] if mark else "passed"
        outcomes[f"{file.name}#end"] = outcome_of_script(text)
    return outcomes


def r(host: Host, only: set[str]) -> Outcomes:
    outcomes = {}
    for topic in only or R_TOPICS:
        # Where the help has no such example, R only warns.
        script = f"""stopifnot(length(example({topic}, give.lines=TRUE)) > 0)
            pdf(NULL); set.seed(1); example({topic}, run.donttest=TRUE); writeLines("end")"""
        text = host.run(f"r-{topic}", ["Rscript", "--vanilla", "-e", script.replace("\n", ";")])
        outcomes[topic] = outcome_of_script(text)
    return outcomes


def silicon(host: Host, **settings: str) -> tuple[float, float]:
    """Quantum ESPRESSO's total energy in rydbergs, and its seconds of self-consistent iteration."""
    text = host.run("espresso", ["pw.x", "-in", str(INPUTS / "silicon.in")], **settings)
    found = re.search(
        r"^! +total energy += +(\S+).*^ +electrons +:.*?(\S+)s WALL", text, re.M | re.S
    )
    if not found:
        sys.exit(f"pw.x did not converge: see {host.folder}/espresso.log")
    return float(found[1]), float(found[2])


SUITES: dict[str, Callable[[Host, set[str]], Outcomes]] = dict(
    numpy=numpy, scipy=scipy, octave=octave, r=r
)
