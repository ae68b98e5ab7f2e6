"""Proves a file of the drop-in driver's programs from its text."""

from limbsmith.emit.dropin.source import read_programs
from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.kernel_files.source_lines import UnreadableError
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.proof.dropin import program_flaw
from limbsmith.spec.target import Target
from limbsmith.verify.proving.files import quoted_line
from limbsmith.verify.proving.report import Gap, RoutineResult


def prove_programs(
    text: str, name: str, kernels: KernelFile, target: Target
) -> tuple[list[RoutineResult], list[Gap]]:
    field, lines = kernels.field, text.split("\n")

    def gap(own: str, line: int, reason: str) -> Gap:
        file = kernel_file_name(name, kernels.stem, target)
        return Gap(own and f"{name}_{own}", file, line, reason, (quoted_line(lines, line),))

    try:
        programs = read_programs(text, name, kernels, target)
    except UnreadableError as error:
        return [], [gap(error.symbol, error.line, error.reason)]
    routines, gaps = [], []
    for kernel, (program, numbers) in programs.items():
        contract, own = kernels.contracts[kernel], field.own(kernel)
        if flaw := program_flaw(program, contract, field):
            gaps.append(gap(own, numbers[flaw.step], flaw.reason))
        summary = contract.summary.replace("mod p", "mod order" if field.stem == "fr" else "mod p")
        routines.append(RoutineResult(own, summary, len(numbers), not flaw, is_program=True))
    return routines, gaps
