"""Reads a kernel file back, as it now is. Whatever is not understood is refused, never skipped.

Outside the routines, the file must be what the template writes for those routines, comments and
spacing apart. So no macro, directive or constant can change what the instructions mean.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from limbsmith.emit.kernel_files.source import skeleton
from limbsmith.emit.kernel_files.source_lines import SourceLine, UnreadableError, source_lines
from limbsmith.ir.form import HINT
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.ir.lemmas import LEMMA
from limbsmith.isa.base import Instruction, MachineIsa, Pooled
from limbsmith.isa.reader import Reader
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.proof.routines import Listing
from limbsmith.proof.walker import Line
from limbsmith.spec.target import Target

_CONSTANT = re.compile(r"LABEL\(\w+, ?0x([0-9a-f]{1,16}|[0-9a-f]{32}|[0-9a-f]{64})\):")
_END = re.compile(r"END\(|\.size ")
_LANDING = "ENDBR"  # a macro of the template, which is at most an instruction that changes nothing


def read_kernels(
    text: str, name: str, file: KernelFile, target: Target, isa: MachineIsa
) -> list[Listing]:
    """Return the routines under the names of their contracts, which are those of Fp."""
    label = re.compile(rf"(?:SYMBOL\()?{name}_(\w+)\)?:")
    field = file.field
    private = field.own("")  # what the names of its private routines start with
    public = {field.own(x): x for x in file.contracts}
    reader, cache = Reader(isa, isinstance(field, GaloisField)), dict[str, Instruction | None]()
    listings: list[Listing] = []
    constants: list[list[Pooled]] = []
    outside: list[tuple[str, SourceLine]] = []
    lines = source_lines(text)
    for line in lines:
        if not line.code:
            continue
        owner = listings[-1].name if listings else ""
        if match := label.fullmatch(line.code):
            outside.append((match[1], line))
            start, rest = line.number, lines
            first = next(lines, line)
            if first.code == _LANDING:
                outside.append((match[1], first))
            elif first is not line:
                rest = chain([first], lines)
            body, line = _body(rest, match[1], f"{name}_{private}", isa, reader, cache)
            listings.append(Listing(match[1], start, body))
            constants.append([])
            owner = match[1]
        elif (match := _CONSTANT.match(line.code)) and constants:
            digits = len(match[1])
            constants[-1].append(Pooled(int(match[1], 16), 4 * digits if digits > 16 else 0))
        outside.append((owner, line))

    if not isa.pool_reach:
        for listing, values in zip(listings, constants, strict=True):
            _require_in_table(listing, set(values))
    # A routine under another field's name does not get it back from the skeleton.
    listings = [replace(x, name=public.get(x.name, x.name.removeprefix(private))) for x in listings]
    routines = [(x.name, values) for x, values in zip(listings, constants, strict=True)]
    guarded = any(line.code.startswith("#error") for _, line in outside)
    _require_skeleton(
        outside, skeleton(name, file, target, routines, guarded), text.count("\n") + 1
    )
    return listings


def _require_in_table(listing: Listing, table: set[Pooled]) -> None:
    for number, instruction in listing.lines:
        if any(isinstance(x, Pooled) and x not in table for x in instruction.inputs):
            raise UnreadableError(listing.name, number, "this constant is not in its table")


def _require_skeleton(outside: list[tuple[str, SourceLine]], wanted_text: str, end: int) -> None:
    """`outside` has the lines that are not instructions, each after its routine's name."""
    expected = [x.code for x in source_lines(wanted_text) if x.code]
    ending = ("", SourceLine(end, "the end of the file", ""))
    for found, wanted in zip_longest(outside, expected):
        owner, line = found or ending
        if line.code.replace(", ", ",") != (wanted or "").replace(", ", ","):
            raise UnreadableError(owner, line.number, f"expected `{wanted or 'nothing more'}` here")


def _body(
    lines: Iterator[SourceLine],
    routine: str,
    prefix: str,
    isa: MachineIsa,
    reader: Reader,
    cache: dict[str, Instruction | None],
) -> tuple[list[Line], SourceLine]:
    """Return a routine's instructions and hints, and the line that ends it."""
    body = []
    island = isa.pool_island.syntax.split("\n") if isa.pool_reach else [""]
    for line in lines:
        number, code, comment = line
        if not code:
            if comment.startswith(("let ", LEMMA)):
                body.append(Line(number, Instruction(HINT, (), (), comment)))
            continue
        if _END.match(code):
            return body, line
        if code == island[0] and all(next(lines, line).code == x for x in island[1:]):
            body.append(Line(number, Instruction(isa.pool_island, (), ())))
            continue
        if code not in cache:
            cache[code] = reader.read(code) if code.isascii() and code.isprintable() else None
        read = cache[code]
        if read is None or (read.label and not read.label.startswith(prefix)):
            raise UnreadableError(routine, number, "the prover does not know this instruction")
        label = read.label.removeprefix(prefix)
        body.append(Line(number, Instruction(read.form, read.inputs, read.outputs, label, comment)))
    raise UnreadableError(routine, body[-1].number if body else 0, "the routine has no end")
