"""Proves one file of kernels from its text. `gen` does so before it writes the file."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from limbsmith.collector import no_garbage_collection
from limbsmith.emit.kernel_files.reader import read_kernels
from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.kernel_files.source_lines import UnreadableError
from limbsmith.ir.form import Form
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.isa.base import MachineIsa
from limbsmith.isa.lookup import isa_for
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.progress import Progress
from limbsmith.proof.gf.routines import prove_gf_listings
from limbsmith.proof.routines import Listing, Obstacle, prove_listings
from limbsmith.spec.target import Target
from limbsmith.verify.proving.files import quoted_line
from limbsmith.verify.proving.programs import prove_programs
from limbsmith.verify.proving.report import Gap, RoutineResult


@no_garbage_collection()
def prove_kernels(
    text: str,
    name: str,
    kernels: KernelFile,
    target: Target,
    progress: Progress | None = None,
    features: Sequence[str] = (),
) -> tuple[list[RoutineResult], list[Gap]]:
    if kernels.driven:
        return prove_programs(text, name, kernels, target)
    isa, layout = isa_for(target), kernels.field
    assert isinstance(isa, MachineIsa)
    file, quote = (
        kernel_file_name(name, kernels.stem, target),
        partial(quoted_line, text.split("\n")),
    )
    try:
        listings = read_kernels(text, name, kernels, target, isa)
    except UnreadableError as error:
        symbol = error.symbol and f"{name}_{error.symbol}"
        return [], [Gap(symbol, file, error.line, error.reason, (quote(error.line),))]

    routines: list[RoutineResult] = []
    gaps = []
    prove = prove_gf_listings if isinstance(layout, GaloisField) else prove_listings
    absent = _absent_forms(isa, target, features)
    for listing, contract, found in prove(listings, kernels, isa, target.limits):
        beyond = (x.number for x in listing.lines if absent and x.instruction.form in absent)
        obstacle = next((Obstacle(x, "the folder's CPU may lack this") for x in beyond), found)
        own = layout.own(listing.name)
        count = sum(line.instruction.form.timing != "none" for line in listing.lines)
        summary = contract.summary if contract else ""
        if layout.stem == "fr":
            summary = re.sub(r"\bp\b", "order", summary)
        routines.append(
            RoutineResult(own, summary, count, not obstacle, not (contract or obstacle))
        )
        if obstacle:
            context = [quote(obstacle.line)]
            if obstacle.suspect:
                context.append(
                    f"The first result not accounted for is on line {quote(obstacle.suspect)}"
                )
            gaps.append(Gap(f"{name}_{own}", file, obstacle.line, obstacle.reason, tuple(context)))
        if progress:
            progress(f"proving {own}", len(routines), len(listings))
    for kernel, line, reason in _not_defined_once(listings, kernels):
        gaps.append(Gap(f"{name}_{layout.own(kernel)}", file, line, reason))
    return routines, gaps


def _absent_forms(isa: MachineIsa, target: Target, features: Sequence[str]) -> set[Form]:
    """Return those that the reader knows, but that the folder does not ask of a CPU."""
    present = {("pclmulqdq", 128): target.carryless, ("pclmulqdq", 256): "vpclmulqdq" in features}
    named = isa.vectors.named if isa.vectors else {}
    return {named[key] for key, there in present.items() if key in named and not there}


def _not_defined_once(
    listings: Sequence[Listing], kernels: KernelFile
) -> Iterator[tuple[str, int, str]]:
    starts: dict[str, list[int]] = {name: [] for name in kernels.contracts}
    for listing in listings:
        starts.setdefault(listing.name, []).append(listing.start)
    for name, lines in starts.items():
        if len(lines) != 1:
            yield name, max(lines, default=1), f"the file defines it {len(lines)} times"
