import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbsmith.errors import InputError
from limbsmith.spec.curves import load_curves
from limbsmith.spec.names import check_name


def test_identifiers_and_built_in_ids_are_kept_as_they_are() -> None:
    for name in ("x", "MyField", "Int", "a" * 64, *load_curves()):
        assert check_name(name) == name


@pytest.mark.parametrize(
    ("name", "cause", "suggestion"),
    [
        ("my-field", "not a C identifier", "my_field"),
        ("25519", "not a C identifier", "fp_25519"),
        ("../up", "not a C identifier", "up"),
        ("café", "not a C identifier", "cafe"),
        ("x\n", "not a C identifier", "x"),
        ("", "not a C identifier", "field"),
        ("int", "keyword", "fp_int"),
        ("class", "keyword", "fp_class"),
        ("_Field", "reserves", "Field"),
        ("a__b", "reserves", "a_b"),
        ("a_", "reserves", "a"),
        ("StdInt", "<stdint.h>", "fp_StdInt"),
        ("AUX", "Windows", "fp_AUX"),
        ("a" * 65, "too long", "a" * 64),
    ],
)
def test_unsafe_names_are_refused_with_a_suggestion(name: str, cause: str, suggestion: str) -> None:
    with pytest.raises(InputError, match=cause) as refusal:
        check_name(name)
    assert str(refusal.value).endswith(f"--name {suggestion}")


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.sampled_from("aZ9_-. é"), max_size=80))
def test_a_suggestion_is_never_refused(text: str) -> None:
    with pytest.raises(InputError) as refusal:
        check_name(f"{text}!")
    check_name(str(refusal.value).rpartition("--name ")[2])
