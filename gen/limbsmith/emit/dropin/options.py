"""Refuses what the drop-in unit cannot do."""

from limbsmith.emit.manifest import has_scalar_field
from limbsmith.emit.request import Request
from limbsmith.errors import InputError
from limbsmith.isa.dropin import MOST_WORDS

_WITHOUT = "cortex-m0plus-mul32 is the same core without the unit"


def check_unit(request: Request) -> None:
    target, curve, method = request.target, request.curve, request.options.reduction
    if not target.has_unit:
        return
    if request.gf:
        raise InputError(
            f"The unit of {target.id} has only prime fields, but {curve.id} has characteristic "
            f"{curve.p}.\n  {_WITHOUT}."
        )
    order = curve.r if has_scalar_field(request.structure) else None
    for what, number in (("p", curve.p), ("the group's order", order or 0)):
        if number.bit_length() > 32 * MOST_WORDS:
            raise InputError(
                f"The unit of {target.id} takes at most {MOST_WORDS} words, or {32 * MOST_WORDS} "
                f"bits, but {what} has {number.bit_length()}.\n  {_WITHOUT}."
            )
    if method not in ("auto", "montgomery"):
        raise InputError(
            f"--reduction {method} does not fit {target.id}, whose unit has only Montgomery's.\n"
            f"  Leave the choice to auto. {_WITHOUT}."
        )
    if target.limits.execute_only:
        raise InputError(
            f"--execute-only does not fit {target.id}: its driver keeps p among its instructions."
        )
