"""The jobs of `make test-curves` for hardened functions. How deep a wipe must go depends on the
compiler and its flags, so these take as many builds as they can, on small curves."""

import itertools
import shutil
import subprocess

from limbsmith.emit.manifest import read_manifest
from limbsmith.verify.building.compiler import parse_compiler
from limbsmith.verify.examine import Examination
from limbsmith.verify.plan import Effort
from limbsmith.verify.rig import build_rig
from limbsmith.verify.suites import suite_of

_STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror")
_BUILDS = {
    ("bn158", "cortex-m0plus", "small"): ("gcc -Os", "clang -Oz", "gcc -Og"),
    ("large_xi", "cortex-m4", "small"): ("clang -Os", "gcc -O3"),
    ("imaginary_xi", "x86-64-base", "small"): ("gcc -Os", "clang -Os"),
    ("exact_sums", "armv5", "small"): ("gcc -Os -fno-omit-frame-pointer",),
    ("usual", "cortex-m4f", "fast"): ("clang -O2", "gcc -O0"),
    ("bn254", "x86-64", "fast"): ("clang -O3",),
    ("full_limb", "c32", "fast"): ("gcc -O2", "clang -O0"),
    ("bls12_381", "c64", "small"): ("gcc -O0",),
    ("secp160r1", "cortex-m0plus", "small"): ("clang -Os",),
    ("secp256r1", "x86-64-base", "fast"): ("gcc -O3",),
    ("secp256k1", "cortex-m4", "small"): ("gcc -Os",),
    ("curve25519", "cortex-m0plus", "small"): ("gcc -Os",),
    ("curve25519", "cortex-m4f", "fast"): ("clang -O2",),
    ("curve25519", "c64", "fast"): ("gcc -O1",),
}


def builds(job, folder, work):
    """Values, refusals, branches, and a stack that holds the same after any secrets."""
    manifest, command = read_manifest(folder), job.compiler
    if manifest.target.cpu and command == "gcc":
        command = "arm-none-eabi-gcc"
    flags, calls = [*job.flags.split(), *_STRICT], 0
    with build_rig(folder, manifest, flags, parse_compiler(command, None)) as rig:
        operations = suite_of(manifest, rig, 1).layers()["hardened functions"]()
        # Each function's usual call comes first, and then its refusal.
        for _, same in itertools.groupby(
            sorted(operations, key=lambda x: x.name), lambda x: x.name
        ):
            for operation in itertools.islice(same, 2):
                examination = Examination(operation, rig)
                finding = examination.run(Effort(4, 0, branch_traces=4), seed=1)
                assert finding is None, f"{operation.name}: {finding.fault.message}"
                calls += examination.cases
    return f"{calls} calls"


def self_test(job, folder, work):
    """It calls each hardened function, so the sanitizers see them, and a wrong one fails it."""
    (work / "main.c").write_text('#include "x.h"\nint main(void) { return !x_selftest(); }\n')

    def passes(sources, *flags):
        command = [job.compiler, *flags, "-I", sources, *sources.glob("*.[cS]"), work / "main.c"]
        subprocess.run([*command, "-o", work / "main"], check=True)
        return subprocess.run([work / "main"], check=False).returncode == 0

    assert passes(folder, "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
    file = shutil.copytree(folder, work / "wrong") / "x_hardened.c"
    file.write_text(file.read_text().replace("while (n-- > 0)", "while (n-- > 1)"))
    assert not passes(work / "wrong")
    return "sanitized, and a planted fault is found"


KINDS = {x.__name__: x for x in (builds, self_test)}


def hardened_jobs():
    for (curve, target, profile), each in _BUILDS.items():
        yield from (("builds", curve, target, *x.split(" ", 1), profile) for x in each)
    yield "self_test", "usual", "x86-64-base", "gcc", ""
    yield "self_test", "curve25519", "c32", "gcc", ""
