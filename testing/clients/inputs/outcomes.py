"""A pytest plugin: prints a line for each test, and runs only those listed in the file $ONLY."""

import os
from pathlib import Path
from typing import Any


def pytest_collection_modifyitems(items: list[Any]) -> None:
    if only := set(Path(os.environ["ONLY"]).read_text().splitlines()):
        items[:] = [item for item in items if item.nodeid in only]


def pytest_runtest_logreport(report: Any) -> None:
    if report.when == "call" or not report.passed:
        print(f"\noutcome {report.outcome} {report.nodeid}")


def pytest_collectreport(report: Any) -> None:
    if report.failed:
        print(f"\noutcome uncollected {report.nodeid}")
