"""The .deb, which is only ever installed in a scratch root; FetchContent; and the conda recipe."""

import json
import os
import re
from pathlib import Path

import pytest
from harness.library import NETLIB_FOLDER
from interface.parse import ROOT

SYSTEM = str(NETLIB_FOLDER)
AS_ROOT = "PATH=$PATH:/usr/sbin:/sbin " + "unshare --map-root-user" * (os.geteuid() != 0)
DPKG = (
    f"{AS_ROOT} dpkg --root=$PWD/root --log=$PWD/dpkg.log --force-script-chrootless --force-depends"
)
LDCONFIG = f"{AS_ROOT} ldconfig -r root"  # which libc-bin's trigger runs on a whole system
INSIDE = f"{AS_ROOT} chroot root"


def make_root_with_netlib(user):
    user.run("mkdir -p root/etc/alternatives root/var/log root/var/lib/dpkg/alternatives root/tmp")
    user.run("touch root/var/lib/dpkg/status")
    user.run("cp -r --parents /etc/ld.so.conf /etc/ld.so.conf.d/*-linux-gnu.conf root")
    user.run(f"mkdir -p root{SYSTEM} && ln -s usr/lib root/lib")
    user.run("cc drivers.c -Wl,--no-as-needed -llapacke -llapack -lblas -o root/tmp/drivers")
    needed = re.findall(r"(/\S+) \(", user.run("ldd root/tmp/drivers").stdout)
    user.run(f"cp --parents {' '.join(f for f in needed if not re.search('blas|lapack', f))} root")
    user.run(f"cp -P {SYSTEM}/liblapacke.so.3* root{SYSTEM}")
    for name in ("blas", "lapack"):
        link, netlibs = f"lib{name}.so.3", f"{SYSTEM}/{name}/lib{name}.so.3"
        user.run(f"cp --parents {netlibs} root")
        offer = f"{SYSTEM}/{link} {link}-{Path(SYSTEM).name} {netlibs} 10"
        user.run(f"update-alternatives --root $PWD/root --install {offer}")
    user.run(LDCONFIG)


def state_of_root(user):
    """Each file, less dpkg's own records and any empty folder that it leaves."""
    places = "root/etc root/usr root/var/lib/dpkg/alternatives"
    listing = f"find {places} ! -type d -printf '%p %l %s\\n'; find root/usr -name '*orthant*'"
    return sorted(user.run(listing).stdout.splitlines())


def answered_by_orthant(user):
    done = user.run(f"ORTHANT_VERBOSE=1 {INSIDE} /tmp/drivers")
    assert done.stdout == "right\n"
    return set(re.findall(r"orthant: (\w*(?:gesv|GESV|GEMM))", done.stderr))


@pytest.mark.precisions("z")  # Netlib's LAPACKE and LAPACK bind every precision
def test_debian_package(user, precision):
    user.run('cpack --config "$BUILD/CPackConfig.cmake" -B deb')
    make_root_with_netlib(user)
    before = state_of_root(user)
    assert answered_by_orthant(user) == set()

    for _ in ("install", "upgrade"):
        user.run(f"{DPKG} --install deb/orthant_*.deb && {LDCONFIG}")
        assert answered_by_orthant(user) == {"LAPACKE_dgesv"}
    chosen = user.run("update-alternatives --root $PWD/root --get-selections").stdout
    assert re.findall(r"auto +/usr/lib/orthant/as-(\w+)", chosen) == ["blas", "lapack", "lapacke"]
    flags = "$(PKG_CONFIG_PATH=root/usr/lib/pkgconfig pkg-config --cflags --libs orthant)"
    user.check_examples(f"gfortran $FILE {flags} -o root/tmp/$NAME && {INSIDE} /tmp/$NAME")

    choose = f"update-alternatives --root $PWD/root --set liblapacke.so.3-{Path(SYSTEM).name}"
    user.run(f"{choose} {SYSTEM}/liblapacke.so.3 && {LDCONFIG}")
    assert answered_by_orthant(user) == {"DGESV"}

    user.run(f"{DPKG} --remove orthant && {LDCONFIG}")
    assert state_of_root(user) == before
    assert answered_by_orthant(user) == set()


def fetch(user):
    """From a repository of the checkout's files as they are now, committed or not."""
    git = "git -c user.name=test -c user.email=test@localhost --git-dir=$PWD/orthant.git"
    files = "CMakeLists.txt LICENSE cmake gpu include packaging src"
    user.run("git init -q --bare -b main orthant.git")
    user.run(f'{git} -C "$SOURCE" --work-tree=. add {files}')
    user.run(f'{git} -C "$SOURCE" --work-tree=. commit -q -m Snapshot')
    options = "-DURL=file://$PWD/orthant.git -DTAG=main -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
    user.run(f"cmake -S fetch_content -B fetched {options} -DORTHANT_PRECISIONS=d")


def test_fetch_content_optimizes_and_leaves_the_parent_alone(user):
    fetch(user)
    commands = json.loads((user.folder / "fetched/compile_commands.json").read_text())
    library = [item["command"] for item in commands if "orthant-src/src/" in item["file"]]
    assert library and all(" -O2 " in command for command in library)
    cache = (user.folder / "fetched/CMakeCache.txt").read_text()
    assert "CMAKE_BUILD_TYPE:STRING=\n" in cache and not re.search(
        "BUILD_TESTING|CPACK_BINARY", cache
    )


@pytest.mark.long
def test_fetch_content_runs_the_examples(user):
    fetch(user)
    user.run("cmake --build fetched --parallel $(nproc)")
    user.check_examples("fetched/$NAME")


def test_the_conda_recipe_has_this_version(user):
    version = user.run("pkg-config --modversion orthant").stdout.strip()
    assert f"  version: {version}\n" in (ROOT / "packaging/conda/recipe.yaml").read_text()
