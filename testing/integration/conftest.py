"""These tests use the library as a user would: installed, from a folder outside the checkout."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest


class User:
    """A shell, in a folder with a copy of programs/. $PREFIX is where the library is installed."""

    def __init__(self, folder):
        self.folder, self.prefix = folder, folder / "prefix"
        shutil.copytree(Path(__file__).with_name("programs"), folder, dirs_exist_ok=True)
        build = Path(os.environ["ORTHANT_LIBRARY"]).absolute().parent
        self.run(f"cmake --install {shlex.quote(str(build))} --prefix $PREFIX")

    def run(self, command, **settings):
        environment = dict(PATH=os.environ["PATH"], PREFIX=str(self.prefix), **settings)
        environment.update(PKG_CONFIG_PATH=f"{self.prefix}/lib/pkgconfig")
        options = dict(cwd=self.folder, env=environment, capture_output=True, text=True)
        done = subprocess.run(command, shell=True, timeout=300, **options)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done

    def build(self, source, flags=""):
        self.run(f"cc -Wall -Wextra -Werror {flags} {source} $(pkg-config --cflags --libs orthant)")


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    return User(tmp_path_factory.mktemp("user"))
