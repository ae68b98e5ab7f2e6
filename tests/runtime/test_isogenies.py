"""The C of isogenies on this machine. `make test-curves ARGS=isogeny` has the long runs."""

import pytest

from known_answers import public_file
from runtime.isogeny_exchanges import check_against_velu, check_csidh_refusals, check_sidh_refusals
from runtime.isogeny_primes import library_of
from runtime.isogeny_vectors import match_isogeny_vectors, match_sike_answers


@pytest.mark.parametrize(
    ("name", "target", "flag", "options"),
    [
        ("sidh_p_11", "c32", "", {}),
        ("sidh_p_above_origin", "c32", "-DX_CHAIN_SAVED=1", {"reduction": "barrett"}),
        ("chains_5_7", "c64", "-DX_CHAIN_SAVED=2", {}),
        ("csidh_7_mod_8", "c64", "", {"profile": "small"}),
    ],
)
def test_a_new_prime_agrees_with_velu_and_refuses_bad_input(request, name, target, flag, options):
    flags = ("-O0", "-DX_CHECK_BOUNDS", *flag.split())
    assert check_against_velu(library_of(name, request, target, flags, **options)) > 3


def test_the_vectors_of_sike_p434_are_matched_and_bad_keys_are_refused(request):
    library = library_of("sike_p434", request, "x86-64-base")
    assert match_isogeny_vectors(library, "sike_p434") == 6
    check_sidh_refusals(library)


def test_an_action_of_csidh_512_is_matched_and_bad_keys_are_refused(request):
    library = library_of("csidh_512", request, "x86-64-base")
    assert match_isogeny_vectors(library, "csidh_512", slice(-1, None)) == 2
    check_csidh_refusals(library)


@pytest.mark.parametrize(
    "id",
    ["sike_p434", *(pytest.param(f"sike_p{x}", marks=pytest.mark.long) for x in (503, 610, 751))],
)
def test_the_known_answers_of_sike_are_reproduced(request, id):
    path = public_file(f"sike/{id}_kat_first3.rsp")
    # The small profile is the quickest to generate. sike_p434 is built already.
    options = {} if id == "sike_p434" else {"profile": "small"}
    assert match_sike_answers(library_of(id, request, "x86-64-base", **options), path) == 3
