"""Hands a field's products to the unit, and builds a program for each fused kernel."""

from dataclasses import replace

from limbsmith.contest.kernel_set import DrivenKernel, Kernel, KernelSet, Score
from limbsmith.ir.contract import Contract
from limbsmith.ir.fused_contracts import Structure, fusable, fused_contract
from limbsmith.ir.kernel_file import fused_file, split_for_unit
from limbsmith.isa.base import Memory
from limbsmith.isa.dropin import CALLED, MOST_FRAME
from limbsmith.kernels.dropin.catalogue import Candidate, field_program, fused_programs
from limbsmith.kernels.dropin.driver import Driver
from limbsmith.kernels.dropin.schedule import Prices
from limbsmith.kernels.dropin.thumb import Work, code_bytes
from limbsmith.progress import Progress

# The core adds sooner than the driver can be called.
_LINEAR = ("fp2_add", "fp2_sub", "fp2_neg", "fp2_mul_xi")
# Their C over fp6_mul has a third of the bytes, and less stack.
_LARGE = ("fp12_mul", "fp12_sqr")


def with_unit(
    built: KernelSet, fuse: Structure | None, small: bool, progress: Progress | None
) -> KernelSet:
    """`built` has every kernel of the field, for the core alone."""
    field, by_name = built.field, {x.contract.name: x for x in built.kernels}
    left_in_c = _LINEAR + _LARGE * small
    names = [x for x in fusable(fuse, unit=True) if x not in left_in_c] if fuse else []
    own, driven = split_for_unit(built.file, names, small)
    driver = Driver(field, built.target, "", bool(names))

    def kernel(contract: Contract, candidates: list[Candidate]) -> DrivenKernel:
        scores = tuple(_score(x, driver, by_name) for x in candidates)
        return DrivenKernel(contract, scores[0], scores, candidates[0].program)

    empty = replace(built, kernels=(), helpers=(), reasons=())
    products = tuple(kernel(x, [field_program(x, driver)]) for x in driven.contracts.values())
    reasons = [
        f"Montgomery form in {field.limbs} x 32 bits, as the unit has it.",
        f"The unit runs {', '.join(map(field.own, driven.contracts))}; the core runs the rest.",
    ]
    built = replace(built.without(list(map(field.own, driven.contracts))), file=own)
    built = replace(built, driven=replace(empty, file=driven, programs=products))
    if fuse and names:
        called = {x: _work(by_name[x]) for x in CALLED.values()}
        prices, programs = Prices(field.limbs, driver.fetch_work, driver.core_work(called)), []
        for done, name in enumerate(names):
            if progress:
                progress(name, done, len(names))
            contract = fused_contract(name, fuse, field)
            candidates = fused_programs(contract, fuse, driver, prices, small)
            if candidates[0].program.frame <= MOST_FRAME:
                programs.append(kernel(contract, candidates))
        file = fused_file((x.contract.name for x in programs), fuse, field, driven=True)
        built = replace(built, fused=replace(empty, file=file, programs=tuple(programs)))
        reasons.append(f"Fused, as programs of the driver: {', '.join(file.contracts)}.")
    return replace(built, reasons=tuple(reasons))


def _work(kernel: Kernel) -> Work:
    accesses = 0
    for x in kernel.lowered.code:
        in_memory = any(isinstance(y, Memory) for y in (*x.inputs, *x.outputs))
        accesses += len(x.inputs) if x.form.timing == "transfer" else in_memory
    return Work(round(kernel.score.cost), accesses)


def _score(candidate: Candidate, driver: Driver, kernels: dict[str, Kernel]) -> Score:
    """As for any kernel, with all that it calls."""
    program = candidate.program
    called = [kernels[x].score for x in CALLED.values() if driver.computes]
    size = sum(map(code_bytes, [driver.stub(program, ""), *driver.routines().values()]))
    size += 4 * (len(program.steps) + len(program.constants) * driver.field.limbs)
    size += sum(x.code_bytes or 0 for x in called)
    stack = driver.stack_bytes(program) + max((x.stack_bytes or 0 for x in called), default=0)
    return Score(candidate.method, candidate.cycles, size, stack)
