"""The steps that new_curve.py and new_prime.py share: search, generate, compile and run."""

import subprocess
import sys
from pathlib import Path

import limbsmith
from limbsmith.errors import LimbsmithError
from limbsmith.verify.building.toolchain import HOST, HOST_IS_X86_64, find_toolchain, run_tool

TARGET = "x86-64-base" if HOST_IS_X86_64 else "c64"


def search_and_run(family: str, bits: int, source: Path, output: Path) -> int:
    """Print each step as the command that does it, and return the program's exit status."""
    compiler = find_toolchain(HOST)
    spec, folder, program = output / "mine.yaml", output / "mine", output / source.stem

    print(f"$ limbsmith curve --family {family} --bits {bits} --name mine > {spec}", flush=True)
    text = limbsmith.spec_text(limbsmith.derive_curve(family=family, bits=bits, name="mine"))
    output.mkdir(parents=True, exist_ok=True)
    spec.write_text(text, encoding="utf-8")
    print(text)

    print(f"$ limbsmith gen mine --spec {spec} --target {TARGET} -o {folder}", flush=True)
    manifest = limbsmith.generate("mine", spec=spec, target=TARGET, output=folder).manifest

    patterns = " ".join(sorted({f"{folder}/*{Path(x).suffix}" for x in manifest.sources}))
    print(f"$ cc -I{folder} examples/{source.name} {patterns} -o {program}", flush=True)
    sources = [source, *(folder / x for x in manifest.sources)]
    run_tool([*compiler.driver, *compiler.flags, f"-I{folder}", *sources, "-o", program])

    print(f"$ {program}", flush=True)
    return subprocess.run([program.absolute()], check=False).returncode


def main(usage: str | None, family: str, default_bits: int, source_name: str) -> None:
    if len(sys.argv) not in (2, 3) or not all(map(str.isdecimal, sys.argv[2:])):
        sys.exit(usage)
    bits = int(sys.argv[2]) if sys.argv[2:] else default_bits
    source = Path(__file__).with_name(source_name)
    try:
        sys.exit(search_and_run(family, bits, source, Path(sys.argv[1])))
    except LimbsmithError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
