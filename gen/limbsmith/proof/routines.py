"""Proves the routines of a file in order, each against its contract.

A contract comes from the routine's name, but a private block of the fused kernels states its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from limbsmith.ir.block_contracts import block_contract
from limbsmith.ir.contract import Contract
from limbsmith.ir.form import HINT, V
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.ir.lemmas import LEMMA, read_lemma
from limbsmith.isa.base import MachineIsa
from limbsmith.maths.field import Field
from limbsmith.proof.failure import Unproved
from limbsmith.proof.limits import check_limits
from limbsmith.proof.machine import Machine
from limbsmith.proof.walker import Line, Summary, Walker
from limbsmith.spec.target import NO_LIMITS, Limits

# No public kernel has such a name, so a report never shows one beside a contract of the file's own.
_BLOCK_PREFIX = "fused_"


@dataclass(frozen=True)
class Listing:
    name: str  # without the folder's prefix, as in the labels of calls
    start: int  # the line of its label
    lines: Sequence[Line]


@dataclass(frozen=True)
class Obstacle:
    """Why a routine is not proved. That alone does not show that it is wrong."""

    line: int
    reason: str
    suspect: int = 0  # an earlier line that is likely to be the cause


def prove_listings(
    listings: Sequence[Listing], file: KernelFile, isa: MachineIsa, limits: Limits = NO_LIMITS
) -> Iterator[tuple[Listing, Contract | None, Obstacle | None]]:
    field, proved = file.field, dict[str, Summary]()
    for listing in listings:
        public = listing.name in file.contracts
        try:
            contract = file.contracts[listing.name] if public else _private_contract(listing, field)
        except ValueError as error:
            yield listing, None, Obstacle(listing.start, str(error))
            continue
        outcome = prove_routine(listing, public, Machine(contract, isa, field.p, proved), limits)
        if isinstance(outcome, Summary) and not public:
            proved[listing.name] = outcome
        yield listing, contract, outcome if isinstance(outcome, Obstacle) else None


def _private_contract(listing: Listing, field: Field) -> Contract:
    """Raises ValueError where there is none."""
    if listing.name.startswith(_BLOCK_PREFIX):
        hints = (x.label for _, x in listing.lines if x.form is HINT)
        lemma = [text for text in hints if text.startswith(LEMMA)]
        try:
            contract = read_lemma(listing.name, lemma, field.p, field.word_bits)
        except ValueError as error:
            raise ValueError(f"its lemma cannot be read: {error}") from None
    elif named := block_contract(field, listing.name):
        contract = named
    else:
        raise ValueError("no contract goes with this name")
    return bounded(contract, field)


def bounded(contract: Contract, field: Field) -> Contract:
    """A product has twice the limbs of an element, and a few more. Time grows with their square."""
    if max(x.limbs for x in contract.parameters) > 4 * field.limbs + 4:
        raise ValueError("an operand has more limbs than this field can use")
    return contract


def prove_routine(
    listing: Listing, public: bool, machine: Walker[V], limits: Limits = NO_LIMITS
) -> Summary | Obstacle:
    number = last = listing.start
    try:
        for number, instruction in listing.lines:
            check_limits(instruction, machine.isa, limits)
            machine.run(instruction, number)
            last = last if instruction.form.timing == "none" else number
        number = last
        return machine.finish(public)
    except Unproved as failure:
        return Obstacle(number, failure.reason, failure.suspect)
