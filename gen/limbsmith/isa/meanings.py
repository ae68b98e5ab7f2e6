"""What instructions compute, where instruction sets agree. See Alu for the domain."""

from limbsmith.ir.form import Alu, Meaning, V


def add(alu: Alu[V], /, *terms: V) -> tuple[V, ...]:
    """The sum of the words and of any carry flag; and the carry."""
    return alu.split(sum(terms[1:], terms[0]), alu.word_bits)


def add_low(alu: Alu[V], /, *terms: V) -> tuple[V, ...]:
    return add(alu, *terms)[:1]


def subtract(alu: Alu[V], /, *terms: V) -> tuple[V, ...]:
    """The first word less the second and any borrow flag; and the borrow."""
    low, high = alu.split(terms[0] - sum(terms[2:], terms[1]), alu.word_bits)
    return low, high * -1


def subtract_low(alu: Alu[V], /, *terms: V) -> tuple[V, ...]:
    return subtract(alu, *terms)[:1]


def subtract_inverted(alu: Alu[V], /, *terms: V) -> tuple[V, ...]:
    """The same where, as on ARM, the flag is set when there is no borrow."""
    one = alu.constant(1)
    low, borrow = subtract(alu, *terms[:2], *(one - carry for carry in terms[2:]))
    return low, one - borrow


def borrow_mask(alu: Alu[V], /, *borrow: V) -> tuple[V, ...]:
    return (borrow[0] * ((1 << alu.word_bits) - 1),)


def inverted_borrow_mask(alu: Alu[V], /, *carry: V) -> tuple[V, ...]:
    return borrow_mask(alu, alu.constant(1) - carry[0])


def keeping_flag(mask: Meaning) -> Meaning:
    """A register less itself borrows just when a borrow came in, so a chain can run through it."""

    def meaning(alu: Alu[V], /, *flag: V) -> tuple[V, ...]:
        return *mask(alu, *flag), *flag

    return meaning


def multiply(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    """Both words of the product of the first two inputs, plus any others."""
    return alu.split(sum(inputs[2:], inputs[0] * inputs[1]), alu.word_bits)


def multiply_low(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    return multiply(alu, *inputs)[:1]


def bit_and(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    return (alu.bit_and(inputs[0], inputs[1]),)


def bit_xor(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    return (alu.bit_xor(inputs[0], inputs[1]),)


def bit_or(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    return (alu.bit_xor(*bit_xor(alu, *inputs), *bit_and(alu, *inputs)),)


def bit_clear(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    """The bits of the first word that the second does not have."""
    others = alu.bit_xor(inputs[1], alu.constant((1 << alu.word_bits) - 1))
    return (alu.bit_and(inputs[0], others),)


def bit_mask(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    """All ones if the word has the numbered bit, else zero."""
    return borrow_mask(alu, alu.split(shift_right(alu, *inputs)[0], 1)[0])


def sign_mask(alu: Alu[V], /, *x: V) -> tuple[V, ...]:
    return borrow_mask(alu, alu.split(x[0], alu.word_bits - 1)[1])


def on_shifted(operation: Meaning, shift: Meaning) -> Meaning:
    """The operation's second operand is the shift of all inputs but the first."""

    def meaning(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
        return operation(alu, inputs[0], *shift(alu, *inputs[1:]))

    return meaning


def invert(alu: Alu[V], /, *x: V) -> tuple[V, ...]:
    return (alu.constant((1 << alu.word_bits) - 1) - x[0],)


def shift_left(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    count = alu.known(inputs[1])
    return (alu.split(inputs[0], alu.word_bits - count)[0] * (1 << count),)


def shift_right(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    return alu.split(inputs[0], alu.known(inputs[1]))[1:]


def shift_pair_right(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    """The low word of (low, high) shifted right by a count."""
    low, high, count = inputs
    rest = alu.constant(alu.word_bits) - count
    return add_low(alu, *shift_right(alu, low, count), *shift_left(alu, high, rest))


def select_on_borrow(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    """The second word if the flag is set, else the first."""
    return (alu.choose(inputs[2], inputs[0], inputs[1]),)


def select_on_inverted_borrow(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    return (alu.choose(inputs[2], inputs[1], inputs[0]),)
