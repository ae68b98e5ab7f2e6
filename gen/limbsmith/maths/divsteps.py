"""How many divsteps invert every element."""

from limbsmith.maths.field import Field
from limbsmith.spec.target import Target

# What fp_inv_divsteps.c does for a step, and for each digit in a batch of steps.
_OPERATIONS_PER_STEP, _PRODUCTS_PER_DIGIT, _OPERATIONS_PER_PRODUCT = 30, 10, 10
_UNIT_PRODUCTS_PER_STEP = 6 / 30


def divsteps_needed(bits: int) -> int:
    """Return a number of steps after which g = 0, from delta = 1/2 and 0 <= g <= f <= 2^bits.

    Any n with 9437 * bits + 1 <= 4096 * n is enough. That is the theorem
    DIVSTEP_ENDTOEND_BITS_SIMPLE in HOL Light's Divstep library, which holds for every size.
    """
    return -(-(9437 * bits + 1) // 4096)


def inverts_on_unit(field: Field, target: Target) -> bool:
    """Whether the drop-in unit applies the matrices. Their entries must be smaller than p."""
    return target.has_unit and field.limbs > 1


def unit_divsteps_cost(bits: int, product: float) -> float:
    """Estimate that inversion from the price of a call of fp_mul."""
    return divsteps_needed(bits) * (_OPERATIONS_PER_STEP + _UNIT_PRODUCTS_PER_STEP * product)


def divsteps_cost(bits: int, target: Target) -> float:
    """Estimate the runtime's inversion from the target's table. It is within about a half."""
    digit_bits = 15 if target.short_products else target.word_bits * 15 // 16
    product = _OPERATIONS_PER_PRODUCT * target.timing.alu + target.timing.multiply_long
    products = _PRODUCTS_PER_DIGIT * (bits // digit_bits + 1) / digit_bits
    return divsteps_needed(bits) * (_OPERATIONS_PER_STEP * target.timing.alu + products * product)
