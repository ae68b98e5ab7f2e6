"""The columns of Unterluggauer and Wenger's table, from a report of `limbsmith bench`."""

from folders import Report
from rows import HARDENED_FUNCTIONS, RAM, ROM, Row

from limbsmith.maths.field import words_for
from limbsmith.spec.curves import find_curve

# Of each function's result and operands: so many elements of Fp, and so many scalars.
_OPERANDS = dict(zip(HARDENED_FUNCTIONS, ((6, 1), (12, 1), (24, 1), (21, 0)), strict=True))


def _ram(row: Row, report: Report) -> tuple[int, str]:
    curve = find_curve(row.id)
    assert curve.r
    element, scalar = 4 * words_for(curve.p, 32), words_for(curve.r, 8)
    stacks = {x["name"]: x["stack_bytes"] for x in report["operations"]}
    operands = {name: n * element + k * scalar for name, (n, k) in _OPERANDS.items()}
    most = max(operands, key=lambda x: stacks[x] + operands[x])
    return stacks[most] + operands[most], f"{most}: stack {stacks[most]}, operands {operands[most]}"


def hardened_figure(row: Row, report: Report) -> tuple[str, int, str]:
    """Return the quantity, its value, and how it came about.

    The report's program also has fp_add, fp_mul and fp_inv, which the four link in any case.
    """
    if row.operation == RAM:
        return "bytes", *_ram(row, report)
    if row.operation == ROM:
        return "bytes", report["costs"]["flash_bytes"], "one program with the four functions"
    cost = next(x["cost"] for x in report["operations"] if x["name"] == row.operation)
    return "modelled cycles", cost, "result checked"
