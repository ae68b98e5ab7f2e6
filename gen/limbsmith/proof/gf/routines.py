"""Proves the routines of a file over GF(p^m) in order: for p = 3, only their structure."""

from collections.abc import Iterator, Sequence

from limbsmith.ir.contract import Contract
from limbsmith.ir.gf_contracts import PolynomialOutput, gf_block_contract
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.isa.base import MachineIsa
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.proof.failure import Unproved
from limbsmith.proof.gf.machines import Lane, Outline
from limbsmith.proof.limits import check_limits
from limbsmith.proof.memory import STACK
from limbsmith.proof.routines import Listing, Obstacle, bounded, prove_routine
from limbsmith.proof.walker import Callees, Line, Summary
from limbsmith.spec.target import NO_LIMITS, Limits


def prove_gf_listings(
    listings: Sequence[Listing], file: KernelFile, isa: MachineIsa, limits: Limits = NO_LIMITS
) -> Iterator[tuple[Listing, Contract | None, Obstacle | None]]:
    """A private routine with no contract is part of the proof of each routine that calls it."""
    field, callees = file.field, dict[str, Summary | Sequence[Line]]()
    assert isinstance(field, GaloisField)
    for listing in listings:
        public = listing.name in file.contracts
        try:
            contract = file.contracts[listing.name] if public else _block(listing.name, field)
        except ValueError as error:
            yield listing, None, Obstacle(listing.start, str(error))
            continue
        outcome: Summary | Obstacle | None
        if contract:
            outcome = prove_gf_routine(listing, public, contract, field, isa, callees, limits)
        else:
            outcome = _beyond_limits(listing, isa, limits)
        if not public and not isinstance(outcome, Obstacle):
            callees[listing.name] = outcome if outcome and _gives_r(outcome) else listing.lines
        yield listing, contract, outcome if isinstance(outcome, Obstacle) else None


def prove_gf_routine(
    listing: Listing,
    public: bool,
    contract: Contract,
    field: GaloisField,
    isa: MachineIsa,
    callees: Callees,
    limits: Limits = NO_LIMITS,
) -> Summary | Obstacle:
    for lane in range(field.lanes if field.p == 2 else 1):
        if field.p == 2:
            machine: Outline = Lane(contract, isa, callees, field, lane)
        else:
            machine = Outline(contract, isa, callees)
        outcome = prove_routine(listing, public, machine, limits)
        if isinstance(outcome, Obstacle):
            return Obstacle(outcome.line, f"in lane {lane}, " * bool(lane) + outcome.reason)
        if public and field.simd == "none" and (names := sorted(outcome.aligned - {STACK})):
            return Obstacle(listing.start, f"it needs {names[0]} aligned, but its type is not")
    return outcome


def _block(name: str, field: GaloisField) -> Contract | None:
    contract = gf_block_contract(field, name)
    if contract and field.lanes > 1 and contract.parameters[1].limbs % (field.planes * field.span):
        raise ValueError("its operands do not fill every lane")
    return contract and bounded(contract, field)


def _gives_r(summary: Summary) -> bool:
    """The contract of a root gives only a power of it, so callers run that routine in place."""
    return all(isinstance(x, PolynomialOutput) and x.power == 1 for x in summary.contract.outputs)


def _beyond_limits(listing: Listing, isa: MachineIsa, limits: Limits) -> Obstacle | None:
    for number, instruction in listing.lines:
        try:
            check_limits(instruction, isa, limits)
        except Unproved as failure:
            return Obstacle(number, failure.reason)
    return None
