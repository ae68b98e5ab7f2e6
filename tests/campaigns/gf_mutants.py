"""Changes one instruction of a binary field's kernels at a time, and asks the prover about it.

Each mutant is also run on integers, against the reference. None that is proved may be wrong.
"""

import argparse
import sys
from collections import Counter
from random import Random

from interpreter import Interpreter
from limbsmith.build import Options, build_gf_kernels
from limbsmith.ir.gf_contracts import gf_block_contract
from limbsmith.ir.gf_judge import holds
from limbsmith.kernels.gf.choice import GfChoice, layouts
from limbsmith.proof.gf.routines import prove_gf_listings, prove_gf_routine
from limbsmith.proof.routines import Listing
from limbsmith.proof.walker import Line, Summary
from limbsmith.spec.spelling.polynomials import read_polynomial
from limbsmith.spec.targets import find_target
from mutations import mutants

FORMS = (
    *((x, simd) for x in ("x86-64", "x86-64-base") for simd in ("none", "horizontal", "vertical")),
    *((x, "none") for x in ("armv5", "armv7-a", "cortex-m4f", "cortex-m0plus")),
)
# One word, with a second exponent close to m; and several, which the profile cuts into blocks.
FIELDS = (("x^23 + x^18 + 1", "fast"), ("x^163 + x^7 + x^6 + x^3 + 1", "small"))
COLUMNS = ("mutants", "refused", "refused, but no input fails", "proved", "proved, but WRONG")
_CASES = 24


def built(poly, target, simd="none", profile="fast"):
    core, choice = find_target(target), GfChoice(simd)
    field = layouts(2, read_polynomial(poly, 2), core, choice)[-1]
    return build_gf_kernels(field, core, Options(profile=profile), choice)


def listing_of(name, code):
    return Listing(name, 0, [Line(i + 1, x) for i, x in enumerate(code)])


def routines_of(kernels):
    return {x.contract.name: x.lowered.code for x in (*kernels.helpers, *kernels.kernels)}


def obstacles(kernels, routines, file=None):
    """Return why each routine is not proved, by its name."""
    listings = [listing_of(*x) for x in routines.items()]
    found = prove_gf_listings(listings, file or kernels.file, kernels.isa)
    return {listing.name: obstacle.reason for listing, _, obstacle in found if obstacle}


def is_right(kernels, routines, contract, random):
    """Dense inputs make the most carries. Every other run writes r over an operand."""
    field, machine = kernels.field, Interpreter(kernels.isa, routines)
    result, *given = contract.parameters
    twins = [x.name for x in given if contract.may_alias(result, x)]

    def drawn(x, case):
        def lane():
            first, second = (random.randrange(x.requires.below) for _ in range(2))
            return (x.requires.below - 1 if case < 2 else first | second * (case % 3 == 0),)

        return field.pack([lane() for _ in range(field.lanes)], x.limbs // field.span)

    for case in range(_CASES):
        inputs = {x.name: drawn(x, case) for x in given}
        aliases = ("r", random.choice(twins)) if twins and case % 2 else ()
        try:
            outputs, _ = machine.call(contract, inputs, aliases)
        except (KeyError, AssertionError):
            return False
        if not holds(contract, field, inputs, outputs["r"]):
            return False
    return True


def campaign(kernels, each, names=None):
    """Return counts by column. A block's mutant is judged through the kernels that call it."""
    field, isa, public = kernels.field, kernels.isa, kernels.file.contracts
    routines, callees, counts, random = routines_of(kernels), {}, Counter(), Random(1)
    for name, code in routines.items():
        contract = public.get(name) or gf_block_contract(field, name)

        def proof(code, name=name, contract=contract):
            listing = listing_of(name, code)
            return prove_gf_routine(listing, name in public, contract, field, isa, callees)

        if name not in public:
            callees[name] = proof(code) if contract else listing_of(name, code).lines
        if names and name in public and name not in names:
            continue
        every = list(mutants(code, isa, kernels.target.registers, random))
        for position, new in random.sample(every, min(each, len(every))):
            changed = [*code[:position], *new, *code[position + 1 :]]
            mutant = routines | {name: changed}
            if name in public:
                proved, judges = isinstance(proof(changed), Summary), [contract]
            else:
                proved = (not contract or isinstance(proof(changed), Summary)) and not obstacles(
                    kernels, mutant
                )
                judges = public.values()
            right = all(is_right(kernels, mutant, x, random) for x in judges)
            counts.update(["mutants", "proved" if proved else "refused"])
            counts["proved, but WRONG"] += proved and not right
            counts["refused, but no input fails"] += right and not proved
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*")
    parser.add_argument("--each", type=int, default=12, help="mutants of each routine (12)")
    options, wrong = parser.parse_args(), 0
    print(f"| target | form | {' | '.join(COLUMNS)} |\n|---|---|{'--:|' * len(COLUMNS)}")
    for target, simd in (x for x in FORMS if x[0] in options.targets or not options.targets):
        sets = (built(poly, target, simd, profile) for poly, profile in FIELDS)
        counts = sum((campaign(x, options.each) for x in sets), Counter())
        figures = " | ".join(f"{counts[x]:,}" for x in COLUMNS)
        print(f"| `{target}` | {simd} | {figures} |", flush=True)
        wrong += counts["proved, but WRONG"]
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
