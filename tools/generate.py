#!/usr/bin/env python3
"""Writes the public symbols, prototypes and reference pages from the annotated entries."""

import argparse
import sys
from pathlib import Path

from interface import headers, reference, symbols
from interface.parse import ROOT, AnnotationError, read_entries

OUTPUT_FOLDERS = ("src/generated", "include/generated", "docs/reference")


def outputs() -> dict[Path, str]:
    entries = read_entries()
    files = {**symbols.files(entries), **headers.files(entries), **reference.files(entries)}
    return {ROOT / name: text for name, text in files.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only report what is out of date")
    check = parser.parse_args().check
    try:
        wanted = outputs()
    except AnnotationError as error:
        print(error, file=sys.stderr)
        return 1

    present = {path for folder in OUTPUT_FOLDERS for path in (ROOT / folder).glob("*")}
    stale = [
        path
        for path in sorted(present | set(wanted))
        if path not in present or path.read_text() != wanted.get(path)
    ]
    for path in stale:
        if check:
            print(f"{path.relative_to(ROOT)} is out of date: run tools/generate.py")
        elif path in wanted:
            path.parent.mkdir(exist_ok=True)
            path.write_text(wanted[path])
        else:
            path.unlink()
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
