"""Finds a BN curve, generates its code, and runs bilinear.c on it.

Usage: python examples/new_curve.py FOLDER [BITS]
"""

import subprocess
import sys
from pathlib import Path

import limbsmith
from limbsmith.errors import LimbsmithError
from limbsmith.verify.toolchain import HOST, HOST_IS_X86_64, find_toolchain, run_tool

PROGRAM = Path(__file__).with_name("bilinear.c")
TARGET = "x86-64-base" if HOST_IS_X86_64 else "c64"


def main(output: Path, bits: int = 382) -> int:
    compiler = find_toolchain(HOST)
    spec, folder, program = output / "mine.yaml", output / "mine", output / "bilinear"

    print(f"$ limbsmith curve --family bn --bits {bits} --name mine > {spec}", flush=True)
    text = limbsmith.spec_text(limbsmith.derive_curve(family="bn", bits=bits, name="mine"))
    output.mkdir(parents=True, exist_ok=True)
    spec.write_text(text, encoding="utf-8")
    print(text)

    print(f"$ limbsmith gen mine --spec {spec} --target {TARGET} -o {folder}", flush=True)
    manifest = limbsmith.generate("mine", spec=spec, target=TARGET, output=folder).manifest

    patterns = " ".join(sorted({f"{folder}/*{Path(x).suffix}" for x in manifest.sources}))
    print(f"$ cc -I{folder} examples/{PROGRAM.name} {patterns} -o {program}", flush=True)
    sources = [PROGRAM, *(folder / x for x in manifest.sources)]
    run_tool([*compiler.driver, *compiler.flags, f"-I{folder}", *sources, "-o", program])

    print(f"$ {program}", flush=True)
    return subprocess.run([program.absolute()], check=False).returncode


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or not all(map(str.isdecimal, sys.argv[2:])):
        sys.exit(__doc__)
    try:
        sys.exit(main(Path(sys.argv[1]), *map(int, sys.argv[2:])))
    except LimbsmithError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
