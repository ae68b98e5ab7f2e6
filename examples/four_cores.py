"""Generates, proves and checks one field for each instruction set, and prints a product's cost.

Usage: python examples/four_cores.py [FOLDER]
"""

import sys
from pathlib import Path

import limbsmith
from limbsmith.errors import LimbsmithError

PRIME = "bn254_p"
TARGETS = ("x86-64", "armv5", "cortex-m4f", "cortex-m0plus")
ROW = "{:<15}{:>18}{:>8}{:>8}  {}"


def main(output: Path) -> int:
    print(ROW.format("target", "fp_mul", "bytes", "stack", "result"))
    failures = []
    for target in TARGETS:
        folder = output / f"{PRIME}-{target}"
        made = limbsmith.generate(PRIME, target=target, output=folder)
        score = next(x.score for x in made.kernels.kernels if x.contract.name == "fp_mul")
        report = limbsmith.check(folder)
        failures += report.failures
        calls = sum(operation.cases for operation in report.operations)
        verdict = f"proved; {'passed' if report.ok else 'FAILED'} {calls:,} calls, run {report.ran}"
        cost = f"{score.cost:,.0f} cycles"
        print(ROW.format(target, cost, score.code_bytes, score.stack_bytes, verdict), flush=True)
    print(f"\nCycles are modelled, not measured. The folders are in {output}/.")
    for failure in failures:
        print(failure, file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else "out")))
    except LimbsmithError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
