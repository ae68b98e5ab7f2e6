"""Changes one instruction of an emitted kernel at a time, and asks the prover about each mutant.

Every mutant that it accepts is then assembled and must pass `check`. One that it refuses may still
be right, so the refusals are only counted.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from itertools import zip_longest
from multiprocessing import Pool
from pathlib import Path
from random import Random

from fused.found_curves import FOUND
from limbsmith.api import check, generate, prove
from limbsmith.emit.kernel_files.reader import read_kernels
from limbsmith.isa.reader import Reader
from limbsmith.proof.machine import Machine
from limbsmith.proof.routines import Listing, prove_routine
from limbsmith.proof.walker import Line, Summary
from limbsmith.verify.building.toolchain import BuildError, emulated_platform, find_toolchain
from mutations import mutants
from shared_folders import spec_file

TARGETS = (
    "x86-64",
    "x86-64-base",
    "armv5",
    "armv7-a",
    "cortex-m4f",
    "cortex-m0plus",
    "cortex-m0plus-mac",
)
# Short fields keep a proof quick, and still have every part: Karatsuba, folds, full top limbs.
FIELDS = (
    ("prio_field128", "montgomery"),
    ("bn158_p", "montgomery"),
    ("poly1305", "sparse"),
    ("secp160r1", "barrett"),
)
# A fused file has many routines, so this curve gets a smaller sample of each.
CURVE, _FUSED_SHARE = "found_bn_64_D", 10
COLUMNS = ("mutants", "refused", "accepted", "unencodable", "passed check", "FAILED check")


def text_of(instruction, isa, symbol):
    text = isa.text(instruction).replace("CONSTANT(", f"CONSTANT({symbol}, ")
    return f"{text} /* {instruction.tags} */" if instruction.tags else text


def accepted_mutants(listing, kernels, callees, limit, random, counts):
    """Return (line number, new text) for each mutant of this routine that is proved.

    A private routine joins `callees`. Its mutants must keep to what its callers were told of it.
    """
    (routine,) = (
        x.lowered.routine
        for x in (*kernels.helpers, *kernels.kernels)
        if x.contract.name == listing.name
    )
    isa = kernels.isa

    def proof(lines):
        machine = Machine(routine.contract, isa, kernels.field.p, callees)
        return prove_routine(Listing(listing.name, 0, lines), routine.public, machine)

    summary = proof(listing.lines)
    assert isinstance(summary, Summary), (listing.name, summary)
    if not routine.public:
        callees[listing.name] = summary
    code, reader = [line.instruction for line in listing.lines], Reader(isa)
    constants = set(re.findall(r"CONSTANT\(\w+\)", " ".join(map(isa.text, code))))
    every = list(mutants(code, isa, kernels.target.registers, random))
    accepted = []
    for position, new in random.sample(every, min(limit, len(every))):
        texts = [text_of(x, isa, f"x_{listing.name}") for x in new]
        if not all(reader.read(text.partition(" /*")[0]) for text in texts):
            continue
        number = listing.lines[position].number
        lines = [
            *listing.lines[:position],
            *(Line(number, x) for x in new),
            *listing.lines[position + 1 :],
        ]
        outcome = proof(lines)
        proved = isinstance(outcome, Summary)
        proved = proved and (routine.public or outcome.overwrites <= summary.overwrites)
        counts.update(["mutants", "accepted" if proved else "refused"])
        if proved and not constants.issuperset(
            re.findall(r"CONSTANT\(\w+\)", " ".join(map(isa.text, new)))
        ):
            counts["unencodable"] += 1  # it reads a constant that the file does not have
        elif proved:
            accepted.append((number, "\n".join(texts)))
    return accepted


def run(job):
    target, (prime, reduction), limit = job
    counts, problems = Counter(), []
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        folder = Path(scratch, "x")
        options = {"name": "x", "target": target, "reduction": reduction, "output": folder}
        if prime in FOUND:
            spec = spec_file(FOUND[prime].entry(), Path(scratch))
            kernels = generate("toy", spec=spec, **options).kernels.fused
        else:
            kernels = generate(prime, field_only=True, **options).kernels
        source, random = folder / f"x_{kernels.file.stem}_kernels.S", Random(f"{target} {prime}")
        original = source.read_text()
        toolchain = find_toolchain(emulated_platform(kernels.target))

        def assembles(edits):
            lines = original.split("\n")
            for number, text in edits:
                lines[number - 1] = text
            source.write_text("\n".join(lines))
            try:
                toolchain.compile(source, Path(scratch, "mutant.o"), [])
            except BuildError:
                return False
            return True

        listings = read_kernels(original, "x", kernels.file, kernels.target, kernels.isa)
        callees = {}
        by_kernel = [accepted_mutants(x, kernels, callees, limit, random, counts) for x in listings]
        # Each mutant keeps its routine's contract, so one folder can carry a mutant of each.
        for row in zip_longest(*by_kernel):
            edits = list(filter(None, row))
            if not assembles(edits):
                encodable = [edit for edit in edits if assembles([edit])]
                counts["unencodable"] += len(edits) - len(encodable)
                edits = encodable
                assembles(edits)
            failures = [*prove(folder).failures, *check(folder, cases=400).failures]
            counts["FAILED check" if failures else "passed check"] += len(edits)
            problems += [f"{target} {prime} with the edits {edits}:\n{x}" for x in failures]
    return target, counts, problems


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS)
    parser.add_argument("--each", type=int, default=40, help="mutants of each kernel (40)")
    parser.add_argument("--fused", action="store_true", help="only the fused kernels of a curve")
    options = parser.parse_args()
    samples = [(field, options.each) for field in FIELDS if not options.fused]
    samples.append(((CURVE, "montgomery"), -(-options.each // _FUSED_SHARE)))
    jobs = [(target, *sample) for target in options.targets for sample in samples]
    totals, problems = {target: Counter() for target in options.targets}, []
    with Pool(2) as pool:
        for done, (target, counts, found) in enumerate(pool.imap(run, jobs), 1):
            totals[target] += counts
            problems += found
            print(f"[{done}/{len(jobs)}] {target}", file=sys.stderr)
    print(f"| target | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for target, counts in totals.items():
        print(f"| `{target}` | {' | '.join(f'{counts[x]:,}' for x in COLUMNS)} |")
    print(*problems, sep="\n", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
