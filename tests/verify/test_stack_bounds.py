"""The static bound on the stack, against the frames that the compilers themselves report."""

import pytest

from limbsmith.verify.building.compiler import parse_compiler
from limbsmith.verify.building.objects import compile_files
from limbsmith.verify.building.toolchain import X86_64, Platform
from limbsmith.verify.costs.arm_steps import arm_steps
from limbsmith.verify.costs.frames import UnboundedError
from limbsmith.verify.costs.program import Program
from limbsmith.verify.costs.stack import Stacks

SOURCE = """
#define F __attribute__((noinline)) int
#define ROOM(n) volatile char room[n]; room[k] = 1
typedef int step(int);
typedef struct { step *run; } job;

F deep(int k) { ROOM(3000); return room[1]; }
F shallow(int k) { ROOM(200); return room[1]; }
F tail(int k) { return deep(k + 1); }
F rarely(int k) { ROOM(100); return (k == 12345 ? deep(k) : shallow(k)) + room[1]; }
F above(int k) { ROOM(100); if ((unsigned)k > 9) { room[2] = deep(k); } return shallow(k) + 1; }
F cases(int k) {
    ROOM(100);
    switch (k) {
    case 0: return shallow(3) + 1;
    case 1: return shallow(k + room[2]) ^ 2;
    case 2: return room[3] * 3;
    case 3: return deep(room[4]) - 4;
    case 4: return shallow(room[5]) | 5;
    case 5: return room[6] << 6;
    }
    return 0;
}

F apply(step *f, int k) { ROOM(40); return f(k) + room[1]; }
F apply_roomily(step *f, int k) { ROOM(1500); return f(k) + room[1]; }
F either(int k) { return apply(k ? deep : shallow, k) + 1; }
F in_turn(int k) { int first = apply(deep, k); return apply_roomily(shallow, first) + 1; }
F prepare(job *j, step *f) { j->run = f; return 0; }
F perform(job *j, int k) { ROOM(40); return j->run(k) + room[1]; }
F stored(int k) { job j; prepare(&j, deep); return perform(&j, k) + 1; }

F even(int k);
F odd(int k) { ROOM(8); return k ? even(k - 1) + room[1] : 0; }
F even(int k) { ROOM(8); return k ? odd(k - 1) + room[1] : 1; }
F sized(int k) { ROOM(k + 2); return room[1]; }
"""
TABLE = """
static step *const steps[] = {shallow, deep, shallow};
F looked_up(int k) { ROOM(40); return steps[k](k) + room[1]; }
"""
# The deepest chain of calls from each entry.
CHAINS = {
    "deep": ["deep"],
    "rarely": ["rarely", "deep"],
    "above": ["above", "deep"],
    "cases": ["cases", "deep"],
    "either": ["either", "apply", "deep"],
    "in_turn": ["in_turn", "apply", "deep"],  # and not deep beneath apply_roomily
    "stored": ["stored", "perform", "deep"],
}
M0, M4 = Platform("thumb", "cortex-m0plus"), Platform("thumb", "cortex-m4")
ARM9, GCC = Platform("arm", "arm926ej-s"), "arm-none-eabi-gcc"
BUILDS = [
    (M0, GCC, "-O2 -mpure-code"),
    (M0, "clang", "-O0"),
    (M4, GCC, "-O2 -fno-omit-frame-pointer"),
    (M4, "clang", "-Os"),
    (ARM9, GCC, "-O2"),
    (X86_64, "gcc", "-O0 -mno-red-zone"),
    (X86_64, "clang", "-O2 -mno-red-zone -fPIE"),
]


def built(source, platform, cc, flags, tmp_path):
    """Return the analysis, and the compiler's figure for each frame."""
    (path := tmp_path / "calls.c").write_text(source)
    flags = [*flags.split(), "-fstack-usage", "-fno-stack-protector"]
    objects = compile_files([path], platform, flags, tmp_path, parse_compiler(cc, None))
    rows = (x.split("\t") for x in next(tmp_path.glob("*.su")).read_text().splitlines())
    frames = {place.rpartition(":")[2]: int(size) for place, size, _ in rows}
    image = objects.link("deep", ["--unresolved-symbols=ignore-all"])
    return Stacks(Program(image)), frames


@pytest.mark.parametrize(("platform", "cc", "flags"), BUILDS)
def test_the_bound_is_the_sum_of_the_frames_on_the_deepest_chain(
    platform, cc, flags, tmp_path, require
):
    stacks, frames = built(SOURCE, platform, require(cc), flags, tmp_path)
    for entry, chain in CHAINS.items():
        total = sum(frames[x] for x in chain)
        if platform == X86_64:  # GCC counts each return address, Clang none, and we all but one
            total += -8 if cc == "gcc" else 8 * (len(chain) - 1)
        assert stacks.worst(entry) == total, entry
    assert stacks.worst("deep") <= stacks.worst("tail") <= stacks.worst("deep") + 32
    with pytest.raises(UnboundedError, match="recursive"):
        stacks.worst("even")
    with pytest.raises(UnboundedError, match="sized moves sp"):
        stacks.worst("sized")


@pytest.mark.parametrize("condition", range(14))
def test_no_conditional_branch_is_taken_for_a_call(condition):
    code = (condition << 28 | 0x0A000000).to_bytes(4, "little")
    ((_, _, step),) = arm_steps(code, 0x100, thumb=False)
    assert (step.flow, step.target, step.conditional) == ("jump", 0x108, True)


def test_a_table_of_functions_counts(tmp_path, require):
    stacks, frames = built(SOURCE + TABLE, M4, require(GCC), "-O2", tmp_path)
    assert stacks.worst("looked_up") == frames["looked_up"] + frames["deep"]


def test_the_red_zone_and_the_loop_that_probes_a_large_frame_count(tmp_path, require):
    source = SOURCE + "F leaf(int k) { ROOM(100); return room[1]; }"
    source += "F huge(int k) { ROOM(100000); return room[1]; }"
    stacks, _ = built(source, X86_64, require("gcc"), "-O2 -fstack-clash-protection", tmp_path)
    assert 100 <= stacks.worst("leaf") <= 128
    assert 100_000 <= stacks.worst("huge") <= 100_200
