"""`check` must fail on each kind of fault, name it, and blame nothing else."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import asdict

import pytest

from folder_files import edit
from limbsmith.emit.manifest import read_manifest
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.verify import rig
from limbsmith.verify.check import check_folder

PRIME = 2**94 - 3  # two limbs or three, with room for lazy kernels

# kernel: the kind of failure, words of its message, and what is planted at the kernel's entry
# on x86-64 and on ARM.
PLANTS = {
    "fp_copy": ("register", "restore (rbx|r5)$", "incq %rbx", "adds r5, #1"),
    "fp_neg": (
        "memory",
        "byte -1 of the .* operand r",
        "notb -1(%rdi)",
        "subs r3, r0, #1; ldrb r2, [r3]; adds r2, #1; strb r2, [r3]",
    ),
    "fp_wide_neg": (
        "memory",
        "changes byte 0 of the .* operand a",
        "notb (%rsi)",
        "ldrb r3, [r1]; adds r3, #1; strb r3, [r1]",
    ),
    "fp_neg_lazy": (
        "memory",
        r"x_fp_neg_lazy\+0x\w+ writes byte 0 of the .* operand a",
        "orb $0, (%rsi)",
        "ldr r3, [r1]; str r3, [r1]",
    ),
    "fp_less": ("memory", "reads byte 16 of the", "movq 16(%rdi), %rax", "ldr r3, [r0, #16]"),
    "fp_half": (
        "stack",
        r"x_fp_half\+0x\w+ reaches 8 bytes below sp",
        "movq %rax, -8(%rsp); subq $8, %rsp; addq $8, %rsp",
        "mov r3, sp; subs r3, #8; str r0, [r3]; sub sp, #8; add sp, #8",
    ),
    "fp_wide_add": (
        "stack",
        "uses 400 bytes of stack",
        "subq $400, %rsp; addq $400, %rsp",
        "sub sp, #400; add sp, #400",
    ),
    "fp_add": (
        "trace",
        r"the branch at x_fp_add\+0x[348] ",
        "testb $1, (%rsi); jz 1f; nop; 1:",
        "ldr r3, [r1]; lsrs r3, r3, #1; bcc 1f; nop; 1:",
    ),
    "fp_sub": (
        "trace",
        r"the address used at x_fp_sub\+0x[458] ",
        "movl (%rsi), %eax; andl $1, %eax; movb (%rsi,%rax), %al",
        "ldr r3, [r1]; lsrs r3, r3, #31; ldrb r3, [r1, r3]",
    ),
    "fp_sub_lazy": (  # a table in the program, indexed by a secret
        "trace",
        r"the address used at x_fp_sub_lazy\+0x\w+ ",
        "movl (%rsi), %eax; andl $1, %eax; leaq 0(%rip), %r8; movb (%r8,%rax), %al",
        "ldr r3, [r1]; lsrs r3, r3, #31; add r3, pc; ldrb r3, [r3]",
    ),
    "fp_wide_sub": ("result", "same object", "movq $5, (%rdi)", "movs r3, #5; str r3, [r0]"),
    "fp_is_zero": ("crash", "crashed", "movq 0, %rax", "udf #0"),
    "fp_equal": ("hang", "did not return", "1: jmp 1b", "1: b 1b"),
    # Right for a clean bool, but System V leaves the bits above the eighth undefined.
    "fp_select": ("result", "wrong", "testl %ecx, %ecx; setnz %cl", None),
}


@pytest.fixture
def editable(folder, tmp_path):
    return lambda *args: shutil.copytree(folder(*args, prove=False), tmp_path / "a folder's copy")


def entry_of(kernel):
    return rf"(?m)^(?:SYMBOL\()?x_{kernel}\)?:\n"


@pytest.fixture(scope="module", params=["x86-64", "cortex-m0plus", "armv5"])
def planted(request, folder, tmp_path_factory):
    copy = shutil.copytree(
        folder(PRIME, request.param, prove=False), tmp_path_factory.mktemp("planted") / "x"
    )
    expected = {}
    for kernel, (kind, words, x86, arm) in PLANTS.items():
        if code := x86 if request.param == "x86-64" else arm:
            edit(copy / "x_fp_kernels.S", entry_of(kernel), rf"\g<0>{code}\n")
            expected[f"x_{kernel}"] = kind, words
    return check_folder(copy, cases=60), expected


def test_each_fault_is_reported_as_what_it_is(planted):
    report, expected = planted
    assert {x.operation: x.kind for x in report.failures} == {
        symbol: kind for symbol, (kind, _) in expected.items()
    }
    for failure in report.failures:
        assert re.search(expected[failure.operation][1], str(failure), re.M)


def test_a_failed_report_is_json_and_marks_the_operations(planted):
    report, expected = planted
    data = json.loads(json.dumps(asdict(report)))
    assert data["ok"] is False
    assert {f"x_{x['name']}" for x in data["operations"] if not x["ok"]} == set(expected)


def test_a_leak_is_shrunk_to_the_bit_that_it_follows(planted):
    (leak,) = (x for x in planted[0].failures if x.operation == "x_fp_add")
    assert leak.operands == ("a = 0x0", "b = 0x0", "against", "a = 0x1", "b = 0x0")


@pytest.mark.parametrize(
    ("target", "carrying", "plain"),
    [
        ("x86-64", "adcq", "addq"),
        ("armv5", "adcs", "adds"),
        ("cortex-m4", "sbcs", "subs"),
        ("cortex-m0plus", "adcs", "adds"),
    ],
)
@pytest.mark.usefixtures("kernels_alone")
def test_a_dropped_carry_fails_and_the_printed_command_repeats_it(
    editable, target, carrying, plain
):
    copy = editable(PRIME, target)
    edit(copy / "x_fp_kernels.S", rf"(?m)^( +){carrying}", rf"\1{plain}", entry_of("fp_mul"))

    (failure,) = check_folder(copy, cases=100, seed=7).failures

    assert (failure.operation, failure.kind) == ("x_fp_mul", "result")
    operands = {x: int(value, 16) for x, value in (line.split(" = ") for line in failure.operands)}
    got, wanted = (int(x, 16) for x in re.findall(r"r = (0x\w+)", failure.message))
    (output,) = field_contracts(read_manifest(copy).field)["fp_mul"].outputs
    assert output.accepts(wanted, operands)
    assert not output.accepts(got, operands)
    if target == "cortex-m4":
        program, *arguments = shlex.split(failure.repeat[failure.repeat.index("limbsmith") :])
        again = subprocess.run(
            [sys.executable, "-m", program, *arguments], capture_output=True, text=True
        )
        assert again.returncode == 1
        assert all(line in again.stdout + again.stderr for line in failure.operands)


@pytest.mark.usefixtures("kernels_alone")
def test_a_cpu_without_adx_falls_back_to_the_emulator(editable, monkeypatch):
    monkeypatch.setattr(rig, "host_has_adx", lambda: False)
    copy = editable(PRIME, "x86-64")
    edit(copy / "x_fp_kernels.S", r"(?m)^( +)adcq", r"\1addq", entry_of("fp_add"))
    report = check_folder(copy, cases=50)
    assert [x.operation for x in report.failures] == ["x_fp_add"]
    assert report.ran == "in the emulator"
    assert "cannot run x86-64" in report.notes[0]


def wrap(folder, function, wrapper):
    """Put `wrapper` in place of a C function, which becomes `original`."""
    (source,) = (
        x for x in folder.glob("*.c") if re.search(rf"^\w+ {function}\(", x.read_text(), re.M)
    )
    edit(source, rf"(?m)^(\w+) {function}\(", r"__attribute__((noinline)) static \1 original(")
    source.write_text(f"{source.read_text()}\n{wrapper}\n")


def test_faults_in_the_runtime_are_found(editable):
    copy = editable(PRIME, "c64")
    wrap(
        copy,
        "x_fp_is_square",
        "bool x_fp_is_square(const x_fp *a)"
        "{ return (a->limb[0] | a->limb[1]) == 0 || original(a); }",
    )
    wrap(
        copy,
        "x_fp_pow_vartime",
        "void x_fp_pow_vartime(x_fp *r, const x_fp *a, const uint8_t *k, size_t n)"
        "{ if (x_fp_is_zero(a)) x_fp_zero(r); else original(r, a, k, n); }",
    )
    failures = {x.operation: x for x in check_folder(copy, cases=20).failures}
    assert {name: x.kind for name, x in failures.items()} == {
        "x_fp_is_square": "trace",
        "x_fp_pow_vartime": "result",
    }
    assert {"a = 0x0", "k = 0x0"} <= set(failures["x_fp_pow_vartime"].operands)


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("bl memcpy", "symbol", r"memcpy \(in x_fp_kernels.S\)"),
        ("frob r0", "build", r"kernels.S:\d+"),
    ],
)
@pytest.mark.usefixtures("kernels_alone")
def test_a_folder_that_does_not_build_is_a_failed_check(editable, line, kind, words):
    copy = editable(PRIME, "cortex-m4")
    edit(copy / "x_fp_kernels.S", entry_of("fp_add"), rf"\g<0>{line}\n")
    (failure,) = check_folder(copy).failures
    assert failure.kind == kind
    assert re.search(words, failure.message)
