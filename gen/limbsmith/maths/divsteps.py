"""How many divsteps invert every element."""


def divsteps_needed(bits: int) -> int:
    """Return a number of steps after which g = 0, from delta = 1/2 and 0 <= g <= f <= 2^bits.

    Any n with 9437 * bits + 1 <= 4096 * n is enough. That is the theorem
    DIVSTEP_ENDTOEND_BITS_SIMPLE in HOL Light's Divstep library, which holds for every size.
    """
    return -(-(9437 * bits + 1) // 4096)
