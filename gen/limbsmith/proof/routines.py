"""Proves the routines of a file in order, each against the contract that its name stands for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from limbsmith.ir.block_contracts import block_contract
from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.isa.base import Instruction, MachineIsa
from limbsmith.maths.field import Field
from limbsmith.proof.failure import Unproved
from limbsmith.proof.machine import Machine, Summary


class Line(NamedTuple):
    number: int
    instruction: Instruction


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
    listings: Sequence[Listing], field: Field, isa: MachineIsa
) -> Iterator[tuple[Listing, Contract | None, Obstacle | None]]:
    kernels, proved = field_contracts(field), dict[str, Summary]()
    for listing in listings:
        public = listing.name in kernels
        contract = kernels[listing.name] if public else block_contract(field, listing.name)
        if contract is None:
            yield listing, None, Obstacle(listing.start, "no contract goes with this name")
            continue
        outcome = prove_routine(listing, public, Machine(contract, isa, field.p, proved))
        if isinstance(outcome, Summary) and not public:
            proved[listing.name] = outcome
        yield listing, contract, outcome if isinstance(outcome, Obstacle) else None


def prove_routine(listing: Listing, public: bool, machine: Machine) -> Summary | Obstacle:
    number = last = listing.start
    try:
        for number, instruction in listing.lines:
            machine.run(instruction, number)
            last = last if instruction.form.timing == "none" else number
        number = last
        return machine.finish(public)
    except Unproved as failure:
        return Obstacle(number, failure.reason, failure.suspect)
