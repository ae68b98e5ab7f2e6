"""For the user's own tests: an assertion about field code, and strategies for Hypothesis.

The assertion needs no test framework. The strategies need `pip install 'limbsmith[testing]'`.
Their keywords are an adapter's keys, such as form="montgomery", limb_bits=[26, 25] or below="2*p".
"""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from limbsmith import api
from limbsmith.diff.adapters.adapter import function_from_keys
from limbsmith.diff.encoding import Encoding
from limbsmith.errors import MissingToolError

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from limbsmith.diff.reporting.report import DiffReport
    from limbsmith.diff.subject import Function

__all__ = ["assert_correct", "elements", "operand_limbs", "operands", "stored_limbs"]


def assert_correct(*files: api.PathLike, **options: Any) -> DiffReport:
    """Run `limbsmith.diff_code`, and raise AssertionError with its failures, if it has any."""
    __tracebackhide__ = True  # pytest then points at the caller
    report = api.diff_code(*files, **options)
    if report.failures:
        repeat = [f"Repeat with: {report.command}"] if report.command else []
        raise AssertionError("\n\n".join([*map(str, report.failures), *repeat]))
    if report.interrupted:
        raise KeyboardInterrupt
    return report


def elements(prime: str | int, **keys: object) -> SearchStrategy[int]:
    """Numbers with patterned limbs, or near a boundary. They are below p unless `keys` differ."""
    function = function_from_keys(prime, "convert", keys)
    return _cases(function, solved=False).map(lambda case: function.inputs[0].number(case[0]))


def stored_limbs(prime: str | int, **keys: object) -> SearchStrategy[list[int]]:
    """As `elements`, but as limbs, lowest first. They are loose or negative if `keys` allow it."""
    function = function_from_keys(prime, "convert", keys)
    return _cases(function, solved=False).map(lambda case: function.inputs[0].limbs(case[0]))


def operands(op: str, prime: str | int, **keys: object) -> SearchStrategy[tuple[int, ...]]:
    """Stored numbers, solved so that the result of `op`, or a value on the way, is patterned."""
    function = function_from_keys(prime, op, keys)
    cases = _cases(function, solved=True)
    return cases.map(lambda case: tuple(map(Encoding.number, function.inputs, case)))


def operand_limbs(
    op: str, prime: str | int, **keys: object
) -> SearchStrategy[tuple[list[int], ...]]:
    """As `operands`, but each as limbs, lowest first."""
    function = function_from_keys(prime, op, keys)
    cases = _cases(function, solved=True)
    return cases.map(lambda case: tuple(map(Encoding.limbs, function.inputs, case)))


def _cases(function: Function, solved: bool) -> SearchStrategy[tuple[bytes, ...]]:
    if not find_spec("hypothesis"):
        raise MissingToolError(
            "The strategies need Hypothesis.\n  Install it: pip install 'limbsmith[testing]'"
        )
    from limbsmith.diff.strategies import stored_cases

    return stored_cases(function, solved)
