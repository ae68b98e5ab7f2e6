"""Names and prose on their way into generated files."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbsmith.emit.layers.prefix import with_prefix
from limbsmith.emit.text import comment, markdown


@given(st.text(alphabet="*/?\\ \n\r\0a\u202e", max_size=250))
def test_no_text_escapes_a_comment_or_draws_a_warning(text: str) -> None:
    lines = comment([text]).split("\n")
    assert all(line.isprintable() for line in lines)
    assert not any(re.search(r"\*/|/\*|\?\?|\\$", line) for line in lines)


def test_markdown_keeps_formulas_and_defuses_markup() -> None:
    assert markdown("bn254_p = 5 * 2^248 - 1") == "bn254_p = 5 * 2^248 - 1"
    assert markdown("# <b>*x*\n[y](z)") == r"\# \<b\>\*x\* \[y\](z)"


@pytest.mark.parametrize(
    ("name", "field", "expected"),
    [
        ("Ed", "fp", '"Ed.h" Ed_limb Ed_fp_mul(Ed_fp *a) ED_FP_BITS ED_CODE a library'),
        ("Ed", "fr", '"Ed.h" Ed_limb Ed_fr_mul(Ed_fr *a) ED_FR_BITS ED_CODE a library'),
        ("fp", "fp", '"fp.h" fp_limb fp_fp_mul(fp_fp *a) FP_FP_BITS FP_CODE a library'),
    ],
)
def test_stand_ins_get_the_name_once(name: str, field: str, expected: str) -> None:
    source = '"lib.h" lib_limb fp_mul(fp *a) FP_BITS LIB_CODE a library'
    assert with_prefix(source, name, fp=field) == expected


def test_every_macro_and_file_starts_with_the_name(folder) -> None:
    fixed = ("README.md", "LICENSE", "manifest.json", "CMakeLists.txt", "module.yml", "Kconfig")
    for path in folder(3329, "c32", name="Kem").iterdir():
        assert path.is_file() and (path.name.startswith("Kem") or path.name in fixed)
        if path.suffix == ".h":
            assert not re.findall(r"#define (?!KEM_)\w+", path.read_text())
