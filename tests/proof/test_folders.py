"""`prove` on folders as an auditor meets them: untouched, tidied, or edited wrongly."""

import json
import re
import shutil

import pytest

from folder_files import edit
from limbsmith import api
from limbsmith.cli.main import main
from limbsmith.errors import CheckError, InputError
from limbsmith.kernels.arithmetic import Arithmetic

X86, M4, M0 = "x86-64", "cortex-m4", "cortex-m0plus"


@pytest.fixture
def copy(folder, tmp_path):
    def copied(target, prime="bn158_p", **options):
        return shutil.copytree(folder(prime, target, **options), tmp_path / "copy")

    return copied


def edit_routine(path, routine, pattern, replacement, file="x_fp_kernels.S"):
    """Replace the first match after the routine's label, and return its line."""
    label = rf"^(SYMBOL\()?x_{routine}\)?:" if routine else ""
    return edit(path / file, pattern, replacement, after=label)


@pytest.mark.parametrize(
    ("target", "routine", "pattern", "replacement", "reason"),
    [
        (X86, "fp_mul", r"adcq", "addq", "claimed here"),
        (X86, "fp_mul", r"adcxq", "adoxq", "claimed here"),
        (X86, "fp_add", r"cmovcq", "movq", "not shown|no earlier"),
        (X86, "fp_mul", r"\.quad 0x", ".quad 1 + 0x", "expected"),
        (X86, "fp_mul", r"popq %rbx", "popq %rax", "rbx is not restored"),
        (X86, "fp_copy", r"ret", "movq %rax, -8(%rsp)\nret", "below the stack pointer"),
        (X86, "fp_copy", r"ret", "movq %rax, 24(%rdi)\nret", r"r\[3\] is out of bounds"),
        (X86, "fp_copy", r"ret", "movq %rax, (%rsi)\nret", "is an input"),
        (X86, "fp_copy", r"ret", "movq (%rsi), %rax\nret", "may be the same object"),
        (X86, "fp_copy", r"ret", "movq (%rax), %rax\nret", "not hold a fixed address"),
        (X86, "fp_copy", r"ret", "jc 1f\n1: ret", "does not know"),
        (X86, "fp_copy", r"ret", "ENDBR\nret", "does not know"),
        (X86, "fp_copy", r"ENDBR\n", "", "expected `ENDBR`"),
        (X86, "fp_copy", r"ret", "ret\nret", "after the return"),
        (X86, "fp_copy", r"ret", "", "does not return"),
        (X86, "fp_copy", r"ret", ".byte 0x90\nret", "does not know"),
        (X86, "fp_copy", r"ret", "movq %rax, %rax; ret", "does not know"),
        (X86, "fp_copy", r"movq %rax, 8\(%rdi\)", "", "never written"),
        (X86, "fp_less", r"andq \$1", "andq $2", "not shown to be whether"),
        (X86, "fp_select", r"andq \$1", "andq $3", "not shown"),
        (M4, "fp_mul", r"umaal", "umull", "claimed here"),
        (M4, "fp_mul", r"=0x\w", "=0x1", "claimed here"),
        (M4, "fp_sub", r"sbcs", "subs", "claimed here|no earlier"),
        (M4, "fp_mul", r"pc\}", "lr}", "run as code"),
        (M4, "fp_copy", r"bx lr", "mov lr, r0\nbx lr", "not return to the caller"),
        (M4, "fp_copy", r"bx lr", "sub sp, sp, #8\nbx lr", "stack pointer is not restored"),
        (M4, "fp_copy", r"bx lr", "umull r0, r0, r2, r3\nbx lr", "does not know"),
        (M0, "fp_mul", r"adcs (r\d), (r\d)", r"adds \1, \1, \2", "claimed here"),
        (M0, "fp_add", r"adcs", "lsls r7, r3, #1\nadcs", "not defined"),
        (M4, "fp_copy", r"bx lr", "sub sp, sp, #0x40000000\n" * 4 + "bx lr", "frame is larger"),
        (M0, "fp_copy", r"bx lr", "mov s0, r2\nbx lr", "does not know"),
        ("x86-64-base", "fp_copy", r"ret", "mulxq %rax, %rcx, %r8\nret", "does not know"),
        (X86, "fp_add", r"(CONSTANT\(\w+, 0x\w*)\w", r"\1", "not in its table"),
        (M0, "fp_sqr", r"#17", "#16", "claimed here"),
    ],
)
def test_a_wrong_edit_is_refused_with_its_kernel_and_line(
    copy, target, routine, pattern, replacement, reason
):
    path = copy(target)
    line = edit_routine(path, routine, pattern, replacement)
    (gap,) = api.prove(path).failures
    assert (gap.symbol, gap.file) == (f"x_{routine}", "x_fp_kernels.S")
    assert re.search(reason, gap.reason), gap
    assert gap.line >= line - 2


def test_a_dropped_carry_is_traced_to_its_instruction(copy, capsys):
    path = copy(X86)
    line = edit_routine(path, "fp_mul_wide", r"adcq", "addq")
    assert main(["prove", str(path)]) == 1
    message = capsys.readouterr().err
    assert "x_fp_mul_wide is not proved" in message
    assert line - 2 <= int(re.search(r"accounted for is on line (\d+)", message)[1]) <= line


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r"(let r\d+ = [^;]*; r\d+ = )[^/]*\*/", r"\1 0 */"),  # a false equation
        (r"let (t\d+) = [^;]*; .*\*/", r"let \1 = 0 */"),  # a name for other words
        (r"/\* let (t\d+)", r"/* let a = 0 */\n/* let b = 0 */\n/* let \1"),  # the inputs renamed
        (r"/\* let (t\d+) = ", r"/* let \1 = w[0:999999] + "),
        (r"/\* let (t\d+) = ", r"/* let \1 = 2^99999*((( + "),
        (r"/\* let [^/]*\*/", ""),
        (r"/\* let ", "/* let q = a[0]; q = 2^99999*a*b */\n/* let "),
        (r"/\* let ", "/* let q = a[0]; q = a*a*b*a*b */\n/* let "),
        (r"/\* let ", "/* let q = a[0:3]*b[0:3]*a[0:3] */\n/* let "),
    ],
)
def test_a_hint_is_checked_and_never_believed(copy, pattern, replacement):
    path = copy(X86)
    edit_routine(path, "fp_add", pattern, replacement)
    assert [gap.symbol for gap in api.prove(path).failures] == ["x_fp_add"]


def test_true_hints_about_the_wrong_job_prove_nothing(copy):
    """Every hint of fp_add holds, but the name says what the contract is."""
    path = copy(X86)
    source = path / "x_fp_kernels.S"
    names = {"x_fp_add": "x_fp_sub", "x_fp_sub": "x_fp_add"}
    source.write_text(re.sub(r"\bx_fp_(add|sub)\b", lambda m: names[m[0]], source.read_text()))
    gaps = api.prove(path).failures
    assert {gap.symbol for gap in gaps} == set(names)
    assert all("mod p` is not shown" in gap.reason for gap in gaps)


@pytest.mark.parametrize(
    "added", ["#define adcq addq", ".macro adcq a, b\n.endm", '#include "other.h"', "/* a *\\\n/"]
)
def test_nothing_outside_the_routines_can_change_their_meaning(copy, added):
    path = copy(X86)
    line = edit_routine(path, "", r"#define CONSTANT\(", added.replace("\\", "\\\\") + "\n\\g<0>")
    (gap,) = api.prove(path).failures
    assert gap.line == line


def test_a_comment_cannot_pull_a_line_into_a_macro(copy):
    path = copy(X86)
    line = edit_routine(path, "", r"(#define END\(name\).*)\n", r"\1 /*\n*/ ")
    assert [gap.line for gap in api.prove(path).failures] == [line + 1]


def test_open_comments_and_stacked_masks_do_not_stall_the_prover(copy):
    path = copy(M4)
    masks = "ldr r2, [r1]\nldr r3, [r1, #4]\n"
    masks += "subs r12, r3, #5\nsbc r12, r12, r12\neor r2, r2, r12\n" * 60
    edit_routine(path, "fp_copy", r":\n", ":\n" + masks)
    assert api.prove(path).ok
    with (path / "x_fp_kernels.S").open("a") as source:
        source.write("/* a\n" * 100_000)
    assert "never closed" in api.prove(path).failures[0].reason


def test_a_missing_kernel_is_named(copy):
    path = copy(M4)
    edit_routine(path, "", r"(?s)\.section \.text\.x_fp_copy,.*?\. - x_fp_copy", "")
    assert [gap.symbol for gap in api.prove(path).failures] == ["x_fp_copy"]


@pytest.mark.parametrize(
    ("routine", "pattern", "replacement", "reason"),
    [
        ("fp_mul", r"bl x_product_\d+", "bl x_fp_copy", "not a private routine"),
        ("fp_mul", r"bl x_product_\d+", "bl memcpy", "does not know"),
        ("fp_mul_wide", r"bl x_", "mov r1, r0\nbl x_", "may overlap"),
        ("fp_mul_wide", r"bl x_", "add r1, r1, #4\nbl x_", "out of bounds"),
        ("fp_mul_wide", r"\{r4, ((?:.*\n)*?.*pop.*)\{r4, ", r"{\1{", "r4 is not restored"),
    ],
)
def test_calls_are_held_to_their_contracts(copy, routine, pattern, replacement, reason):
    path = copy(M4, "p521", profile="small", reduction="montgomery")
    edit_routine(path, routine, pattern, replacement)
    (gap,) = api.prove(path).failures
    assert gap.symbol == f"x_{routine}"
    assert reason in gap.reason


@pytest.mark.parametrize(
    ("file", "pattern", "replacement", "symbol"),
    [
        ("x_fp_constants.c", r"(modulus = \{\{\s*0x)\w", r"\g<1>f", "x_fp_modulus"),
        (
            "x_fp_constants.c",
            r"(factor_squared = \{\{\s*0x\w*)\w",
            r"\g<1>f",
            "x_fp_factor_squared",
        ),
        ("x_fp_constants.c", r"(root_of_unity = \{\{\s*0x\w*)\w", r"\g<1>f", "x_fp_root_of_unity"),
        ("x_fp_constants.c", r"const x_fp x_fp_modulus", r"#if 0\n\g<0>", "x_fp_modulus"),
        ("x_fp_constants.c", r"stored_one = \{\{", r"\g<0> // \\", "x_fp_stored_one"),
        ("x.h", r"limb\[2 \* ", "limb[", "x_limb"),
        ("x.h", r"X_FP_LAZY_BOUND 2", "X_FP_LAZY_BOUND 4", "X_FP_LAZY_BOUND"),
        ("x.h", r"X_FP_MONTGOMERY 1", "X_FP_MONTGOMERY 0", "x_fp_mul"),
    ],
)
def test_the_constants_of_the_c_files_are_checked(copy, file, pattern, replacement, symbol):
    path = copy(X86)
    edit_routine(path, "", pattern, replacement, file)
    assert symbol in [gap.symbol for gap in api.prove(path).failures]


def test_harmless_edits_and_stale_hashes_do_not_matter(copy):
    path = copy(M4)
    edit_routine(path, "fp_copy", r"bx lr", "// a note\n\tmov   r3,r2 /* another */\n\tbx  lr")
    source = path / "x_fp_kernels.S"
    source.write_bytes(b"\xef\xbb\xbf" + source.read_bytes().replace(b"\n", b"\r\n"))
    assert api.prove(path).ok


@pytest.mark.parametrize("target", [X86, M0])
def test_a_file_from_before_the_guard_and_cet_is_still_proved(copy, target):
    source = copy(target) / "x_fp_kernels.S"
    later = [
        r"#if !\(.*?#endif\n#endif\n",
        r"#if [^\n]*__CET__.*?#endif\n",
        r"    ENDBR\n",
        r"#if [^\n]*\n    \.arch armv6\n#else\n|(?<=armv6-m\n)#endif\n",
    ]
    source.write_text(re.sub("|".join(later), "", source.read_text(), flags=re.DOTALL))
    assert "#error" not in source.read_text() and api.prove(source.parent).ok


def test_the_prime_is_printed_and_can_be_pinned(copy, capsys):
    path = str(copy(X86, "poly1305"))
    assert main(["prove", path]) == 0
    assert "p = 2^130 - 5" in capsys.readouterr().out
    assert main(["prove", path, "--prime", "2^130-5", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["p"] == hex(2**130 - 5)
    assert main(["prove", path, "--prime", "2^130 + 169"]) == 1
    assert "x_fp_mul is not proved" in capsys.readouterr().err
    assert main(["prove", path, "--prime", "2^130"]) == 2


def test_portable_c_is_said_to_be_only_tested(folder):
    path = folder("mersenne61", "c32")
    assert not json.loads((path / "manifest.json").read_text())["proved"]
    with pytest.raises(InputError, match="portable C"):
        api.prove(path)


def test_a_kernel_that_is_not_proved_is_written_only_on_request(tmp_path, monkeypatch):
    add_words = Arithmetic.add_words

    def forgetful(self, x, y, carry=None, known=None):
        total, out = add_words(self, x, y, carry, known)
        return total, None if self.contract.name == "fp_wide_add" else out

    monkeypatch.setattr(Arithmetic, "add_words", forgetful)
    path = tmp_path / "f"
    with pytest.raises(CheckError, match=r"nothing was written\.\n.*fp_wide_add is not proved"):
        api.generate("mersenne127", output=path)
    assert not path.exists()

    assert main(["gen", "mersenne127", "-o", str(path), "--no-prove"]) == 0
    manifest = json.loads((path / "manifest.json").read_text())
    assert not manifest["proved"] and "--no-prove" in manifest["command"]
    assert not any(kernel["proved"] for kernel in manifest["kernels"])
    assert "proved    no" in (path / "mersenne127_fp_kernels.S").read_text()
    assert [gap.symbol for gap in api.prove(path).failures] == ["mersenne127_fp_wide_add"]
