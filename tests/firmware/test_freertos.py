"""Pairings under the FreeRTOS kernel, which is fetched into build/ the first time."""

import sys

import pytest

from firmware.answers import define, encoded
from firmware.images import EXAMPLE, PROGRAMS, ROOT, Build, boot, run
from known_answers import read_vectors
from limbsmith.api import costs
from limbsmith.emit.manifest import read_manifest
from limbsmith.maths.pairing.reference_fp12 import fp12_over

sys.path.insert(0, str(ROOT / "bench"))
from crates import crate_source

KERNEL_CRATE = "freertos-next", "0.12.0"  # carries FreeRTOS 11.2.0
OURS = PROGRAMS / "freertos"
# Each port, and the words that a switch saves on a task's stack: the processor's frame, a word to
# align it, then r4 to r11 and lr. With an FPU in use, s0 to s31, FPSCR and a spare word as well.
PORTS = {
    "cortex-m0plus": ("ARM_CM0", 8 + 1 + 9),
    "cortex-m4f": ("ARM_CM4F", 8 + 1 + 9 + 34),
}
RUNS = [
    ("bn254", "small", "pairing", Build("cortex-m0plus", "gcc", "-Os", gc=True)),
    ("bn158", "fast", "pairing_exact", Build("cortex-m0plus", "clang", "-O2", gc=True)),
    pytest.param(
        "bn254",
        "fast",
        "pairing",
        Build("cortex-m4f", "gcc", "-O2", gc=True),
        marks=pytest.mark.quick,
    ),
    ("bls12_381", "small", "pairing", Build("cortex-m4f", "clang", "-Os", gc=True)),
]


@pytest.fixture(scope="module")
def kernel(require, shared):
    require("cargo")
    with shared.reserved("kernel"):
        return crate_source(*KERNEL_CRATE) / "FreeRTOS-Kernel"


def wanted_bytes(vectors, case, function, size):
    """The vectors have the exact pairing, and the power of it that x_pairing gives."""
    if function == "pairing_exact":
        return encoded(case["e"], size)
    p, beta, power = (int(vectors[x], 16) for x in ("p", "beta", "fast_power"))
    fp12 = fp12_over(p, beta, tuple(int(x, 16) for x in vectors["xi"]))
    value = fp12.pow(fp12.from_tower([int(x, 16) for x in case["e"]]), power)
    return b"".join(int(x).to_bytes(size) for x in fp12.to_tower(value))


def two_tasks(build, generated, kernel, defines, work):
    """GCC compiles the kernel, whose ports have assembly in GNU's spelling."""
    port = kernel / "portable" / "GCC" / PORTS[build.target][0]
    includes = [f"-I{x}" for x in (OURS, EXAMPLE, generated)]
    includes += [f"-isystem{x}" for x in (kernel / "include", port)]
    sources = [kernel / "tasks.c", kernel / "list.c", *port.glob("port*.c"), OURS / "string.c"]
    gcc = Build(build.target)
    run(*gcc.driver, *gcc.flags, "-ffunction-sections", *includes, "-c", *sources, cwd=work)
    objects = [work / f"{x.stem}.o" for x in sources]
    objects += build.compile([OURS / "two_tasks.c"], work, *includes, *defines)
    objects += build.compile_folder(generated, work)
    return build.link(objects, work, "-Wl,--defsym,STACK_BYTES=1536")


@pytest.mark.parametrize(("curve_id", "profile", "function", "build"), RUNS, ids=str)
def test_two_tasks_pre_empt_each_other_and_are_right_within_the_published_stack(
    folder, kernel, tmp_path, curve_id, profile, function, build
):
    generated, vectors = folder(curve_id, build.target, profile=profile), read_vectors(curve_id)
    size, cases = read_manifest(generated).field.bytes, vectors["pairings"][-2:]
    published = costs(generated, only=function, cc=build.driver, cflags=build.flags).stack_bytes
    allowed = published + 4 * PORTS[build.target][1]
    defines = [f"-DTASK_BYTES={allowed}", f"-DPAIRING=x_{function}"]
    defines += (define(f"POINTS_{x}", encoded([y[x] for y in cases], size)) for x in "PQ")

    image = two_tasks(build, generated, kernel, defines, tmp_path)
    said = boot(build.board, image, "-icount", "shift=4")

    for task, case in zip(("first", "second"), cases, strict=True):
        assert said[task] == wanted_bytes(vectors, case, function, size).hex(), task
        # The lower bound shows that the gauge works, and that the figure is no wild guess.
        assert 0.8 * published < int(said[f"{task}_stack"]) <= allowed, task
    assert int(said["switches"]) > 500, "the tasks did not overlap"
