"""Generates the ternary eta-T pairing, finds a point on its curve, and runs eta_batch.c.

Usage: python examples/eta_batch.py FOLDER
"""

import subprocess
import sys
from pathlib import Path

from search_to_program import TARGET

import limbsmith
from limbsmith.maths.gf.reference_eta import Eta
from limbsmith.verify.building.toolchain import HOST, HOST_IS_X86_64, find_toolchain, run_tool


def main(folder: Path) -> int:
    simd, compiler = "vertical" if HOST_IS_X86_64 else "none", find_toolchain(HOST)
    print(f"$ limbsmith gen eta3_509 --name x --target {TARGET} --simd {simd} -o {folder}/x")
    manifest = limbsmith.generate(
        "eta3_509", name="x", target=TARGET, simd=simd, output=folder / "x"
    ).manifest
    assert manifest.eta
    eta = Eta(manifest.eta)
    point = ",".join(map(str, eta.to_bytes(eta.point_from(eta.gf.x))))
    sources = [Path(__file__).with_suffix(".c"), *(folder / "x" / x for x in manifest.sources)]
    flags = [*compiler.flags, "-O2", f"-I{folder / 'x'}", f"-DPOINT={point}"]
    run_tool([*compiler.driver, *flags, *sources, "-o", folder / "eta_batch"])
    print(f"$ {folder / 'eta_batch'}", flush=True)
    return subprocess.run([(folder / "eta_batch").absolute()], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
