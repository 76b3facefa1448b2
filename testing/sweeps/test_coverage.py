import re

from harness import records
from harness.library import ENTRIES, orthant_library
from interface.parse import ROOT
from interface.signatures import signatures


def targets():
    """Every public symbol, except those that a suite calls by hand, by its Fortran name."""
    text = "".join(file.read_text() for file in ROOT.glob("testing/suites/*.py"))
    by_hand = re.findall(r'[."](\w+_)\b', text)
    built = (target for target in signatures(ENTRIES) if hasattr(orthant_library(), target.symbol))
    return [target for target in built if target.symbol not in by_hand]


def test_the_suites_call_every_form_in_every_layout():
    wanted = {
        (symbol, row_major)
        for target in targets()
        for symbol in (target.symbol, target.twin.symbol)
        for row_major in (False, target.form != "fortran" and target.entry.has_layout)
    }
    missed = [
        symbol + " (row-major)" * by_rows for symbol, by_rows in wanted - records.symbols_reached()
    ]
    assert not missed, ", ".join(sorted(missed))


def test_each_routine_that_checks_has_a_small_call_to_sweep():
    names = {
        target.routine.names[target.precision] for target in targets() if target.entry.takes_call
    }
    assert not (missed := names - set(records.names())), ", ".join(sorted(missed))
