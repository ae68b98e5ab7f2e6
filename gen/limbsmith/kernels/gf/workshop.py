"""How the kernels of GF(2^m) and GF(3^m) ask for candidates to be compared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Pointer, Routine
from limbsmith.isa.base import Isa
from limbsmith.kernels.gf.choice import GfChoice
from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.scalar_words import ScalarWords
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.workshop import Judge, Plan, best_plan
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.target import Target

# Returns the exact product of two elements, as 2 * field.words digits. It may leave a word in
# either factor's memory unread until a digit is used.
Multiply = Callable[[Words, Pointer, Pointer], Poly]
# The private routine, with the parameters of fp_mul_wide, under which products competed.
WHOLE_PRODUCT = "whole_product"
COMB = "comb"  # stands in its place under `--multiplication comb`


def new_words(field: GaloisField, contract: Contract, isa: Isa) -> Words:
    if field.simd == "none":
        return ScalarWords(contract, isa)
    return VectorWords(contract, isa, field.lane_bits, field.lanes * field.lane_bits)


def in_pairs(field: GaloisField) -> GaloisField:
    """Return a scalar field as PCLMULQDQ sees the same memory: two limbs to a word."""
    return replace(field, simd="horizontal", lane_bits=2 * field.word_bits, least_words=1)


@dataclass(frozen=True)
class GfWorkshop:
    field: GaloisField
    target: Target
    isa: Isa
    choice: GfChoice
    judge: Judge
    small: bool
    straight_bytes: float  # the most that one straight-line routine should take

    def compete(
        self,
        contract: Contract,
        plans: Iterable[tuple[str, Plan]],
        write: Callable[[Words, Plan], None],
        public: bool = True,
    ) -> Plan | None:
        """Offer each described plan that is new, and return the best of them all."""

        def written(plan: Plan) -> Routine:
            k = new_words(self.field, contract, self.isa)
            write(k, plan)
            return k.finish(public)

        return best_plan(self.judge, contract.name, plans, written)
