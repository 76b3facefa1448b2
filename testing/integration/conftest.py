"""These tests use the library as a user would: installed, from a folder outside the checkout."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from interface.parse import ROOT


class User:
    """A shell, in a folder with a copy of programs/ and the examples.

    $PREFIX is where the library is installed, $BUILD where it was built, and $SOURCE the checkout.
    """

    def __init__(self, folder):
        self.folder, self.prefix = folder, folder / "prefix"
        shutil.copytree(Path(__file__).with_name("programs"), folder, dirs_exist_ok=True)
        shutil.copytree(ROOT / "examples", folder / "examples")
        self.run('cmake --install "$BUILD" --prefix $PREFIX')

    def run(self, command, status=0, **settings):
        environment = dict(PATH=os.environ["PATH"], PREFIX=str(self.prefix), **settings)
        environment.update(PKG_CONFIG_PATH=f"{self.prefix}/lib/pkgconfig")
        environment.update(BUILD=Path(os.environ["ORTHANT_LIBRARY"]).absolute().parent, SOURCE=ROOT)
        options = dict(cwd=self.folder, env=environment, capture_output=True, text=True)
        done = subprocess.run(command, shell=True, timeout=2000, **options)
        assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
        return done

    def build(self, source, flags=""):
        self.run(f"cc -Wall -Wextra -Werror {flags} {source} $(pkg-config --cflags --libs orthant)")

    def check_examples(self, command):
        """Runs the command for each example, with its $FILE and $NAME, and checks the answer."""
        listed = (ROOT / "examples/CMakeLists.txt").read_text()
        examples = re.findall(r'add_example\((\w+)(\.\w+) "(.*)"\)', listed)
        assert len(examples) >= 5
        for name, suffix, answer in examples:
            printed = self.run(command, FILE=f"examples/{name}{suffix}", NAME=name).stdout
            assert re.search(answer.replace("\\\\", "\\"), printed, re.S), name


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    return User(tmp_path_factory.mktemp("user"))
