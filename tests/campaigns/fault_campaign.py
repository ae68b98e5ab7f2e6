"""Injects single faults into a hardened function and its plain twin, on an emulated Cortex-M0+."""

import argparse
import sys
import tempfile
from pathlib import Path

from hardened.campaign import OUTCOMES, OVER_TIME, SPREADS, UNDEFINED, WRONG, Campaign
from limbsmith.api import generate
from limbsmith.errors import InputError, LimbsmithError
from limbsmith.verify.rig import build_rig
from limbsmith.verify.suites import suite_of

PLAIN, DROP_IN = TARGETS = "cortex-m0plus", "cortex-m0plus-dropin"
MOST_WRONG = 0.01  # of the faults that are spread over a hardened function's time


def tallies(names, options):
    """Return the compiler's name, and each function's tally for each spread."""
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        asked = {"target": options.target, "profile": "small", "hardened": True, "prove": False}
        manifest = generate(options.curve, name="x", output=scratch, **asked).manifest
        with build_rig(Path(scratch), manifest) as rig:
            calls = {x.name: x for x in suite_of(manifest, rig, options.seed).usual_calls()}
    if names[0] not in calls:
        known = [x for x in calls if f"{x}_hardened" in calls]
        raise InputError(f"{options.curve} has no {names[0]}. Try {', '.join(known)}.")
    core = manifest.target.emulator
    campaigns = (Campaign(rig.image, "x", calls[x], options.seed, core) for x in names)
    return rig.compiler, [{x: each.run(options.faults, x) for x in SPREADS} for each in campaigns]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("function", nargs="?", default="g1_mul", help="the plain one (g1_mul)")
    parser.add_argument("--curve", default="bn158", help="a built-in curve (bn158)")
    parser.add_argument("--target", choices=TARGETS, default=PLAIN)
    parser.add_argument("--faults", type=int, default=1000, help="for each row (1000)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    plain = options.function.removesuffix("_hardened")
    names = f"{plain}_hardened", plain
    try:
        compiler, (hardened, unhardened) = tallies(names, options)
    except LimbsmithError as error:
        print(error, file=sys.stderr)
        return error.exit_status

    outcomes = [*OUTCOMES, *[UNDEFINED] * (options.target == DROP_IN)]
    print(f"| function | faults spread over its | {' | '.join(outcomes)} |")
    print("|---|---|" + "--:|" * len(outcomes))
    for spread in SPREADS:
        for name, found in zip(names, (hardened, unhardened), strict=True):
            counts = " | ".join(f"{found[spread].counts[x]:,}" for x in outcomes)
            print(f"| `x_{name}` | {spread} | {counts} |")
    print(f"\n{options.curve}, {options.target}, profile small, seed {options.seed}, {compiler}.")
    for spread, tally in hardened.items():
        for line in tally.wrong:
            print(f"Silently wrong, over {spread}: {line}")
    return int(hardened[OVER_TIME].counts[WRONG] > MOST_WRONG * options.faults)


if __name__ == "__main__":
    sys.exit(main())
