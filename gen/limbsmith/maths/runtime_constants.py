"""Everything that the hand-written field runtime needs to know about one field."""

from dataclasses import dataclass

from limbsmith.maths.chains import Chain, addition_chain
from limbsmith.maths.divsteps import divsteps_needed
from limbsmith.maths.field import Field
from limbsmith.maths.roots import root_exponent, root_levels, root_of_unity, two_adicity

NO_FACTOR = 255  # in a chain's table, for a step that only squares

# The stack that one function's table may take. 32-bit cores often run tasks on 2 KB in all.
_TABLE_BYTES_SMALL = 192
_TABLE_BYTES_FAST = {32: 512, 64: 8192}
# A window of 2 bits needs 4 slots; past 32, a larger table saves under 3%.
_FEWEST_SLOTS, _MOST_SLOTS = 4, 32
# A level of the square root's stack costs 2h products and saves h^2 / 4, so it pays above h = 8.
# A small build does more products, to save two levels of stack.
_ROOT_DIRECT_FAST, _ROOT_DIRECT_SMALL = 8, 32


@dataclass(frozen=True)
class RuntimeConstants:
    """Elements are in stored form."""

    field: Field
    stored_one: int
    factor_squared: int
    negated_inverse: int  # -1/p modulo a word
    divsteps: int
    inverse_chain: Chain | None  # None: invert by divsteps
    two_adicity: int
    root_of_unity: int
    root_chain: Chain
    root_direct: int
    root_levels: int
    table_slots: int

    @property
    def chains(self) -> tuple[Chain, ...]:
        return (self.root_chain, *([self.inverse_chain] if self.inverse_chain else []))

    @property
    def chain_slots(self) -> int:
        return max(chain.slots for chain in self.chains)


def table_slots(field: Field, small: bool) -> int:
    """Return how many elements a function may keep in a table on the stack."""
    table_bytes = _TABLE_BYTES_SMALL if small else _TABLE_BYTES_FAST[field.word_bits]
    slots = table_bytes * 8 // (field.limbs * field.word_bits)
    return max(_FEWEST_SLOTS, min(slots, _MOST_SLOTS))


def runtime_constants(field: Field, small: bool, by_divsteps: bool = False) -> RuntimeConstants:
    """The small profile inverts by a chain, unless it is told to do so `by_divsteps`."""
    p, word, slots = field.p, 1 << field.word_bits, table_slots(field, small)
    direct = _ROOT_DIRECT_SMALL if small else _ROOT_DIRECT_FAST
    return RuntimeConstants(
        field=field,
        stored_one=field.stored(1),
        factor_squared=field.stored(field.factor),
        negated_inverse=pow(-p, -1, word),
        divsteps=divsteps_needed(p.bit_length()),
        inverse_chain=addition_chain(p - 2, slots) if small and not by_divsteps else None,
        two_adicity=two_adicity(p),
        root_of_unity=field.stored(root_of_unity(p)),
        root_chain=addition_chain(root_exponent(p), slots),
        root_direct=direct,
        root_levels=root_levels(p, direct),
        table_slots=slots,
    )
