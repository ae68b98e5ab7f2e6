"""`limbsmith curve` for isogenies, and what it, `gen` and `list` say of a wrong or weak entry."""

import re
from pathlib import Path

import pytest

from cli.own_spec import write_spec
from known_answers import read_vectors
from limbsmith import derive_curve, list_curves
from limbsmith.emit.manifest import read_manifest

TOY = read_vectors("sidh_toy")
P, Q, DIFFERENCE = TOY["basis_a"].values()
SIDH = {"family": "sidh", "p": TOY["p"]}
ON_TOY = {**SIDH, "A": TOY["A"]}
FIELD_ONLY = ("--field-only", "--target", "c64")
BROKEN = "broken in 2022: it is a workload, and gives no protection"


@pytest.mark.parametrize("form", [(), ("--json",)])
@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ({"family": "SIDH", "prime": "2^13*3^7-1", "ea": 11}, "p ea eb A basis_a basis_b"),
        ({"family": "sidh", "bits": 64}, "p ea eb A basis_a basis_b"),
        ({"family": "isogeny", "prime": "2^127-1"}, "p"),
        ({"family": "csidh", "ells": "7,3,5"}, "p ells"),
        ({"family": "csidh", "prime": 419}, "p ells"),
        ({"family": "csidh", "bits": 200}, "p ells"),
    ],
)
def test_the_printed_spec_is_complete_and_reads_back(limbsmith, options, keys, form) -> None:
    words = (word for option, value in options.items() for word in (f"--{option}", value))
    printed = limbsmith("curve", *words, "--name", "mine", *form).out
    Path("mine.yaml").write_text(printed)

    assert all(re.search(rf'\b{key}"?:', printed) for key in keys.split())
    assert derive_curve("mine", spec="mine.yaml") == derive_curve(**options, name="mine")


@pytest.mark.parametrize(
    ("options", "p", "ells"),
    [
        ({"ells": [3]}, 11, (3,)),
        ({"ells": (7, 3, 5)}, 419, (7, 3, 5)),
        ({"prime": 1259}, 1259, (3, 5, 7)),  # the cofactor, 12, repeats an ell
        ({"prime": 839, "ells": "5, 3, 7"}, 839, (5, 3, 7)),
        ({"prime": 4 * 3 * 5 * 7 * 11 * 17 - 1, "ells": [17, 11, 7]}, 78539, (17, 11, 7)),
    ],
)
def test_p_and_ells_supply_each_other(options, p: int, ells) -> None:
    curve = derive_curve(family="csidh", **options)
    assert (curve.p, curve.ells) == (p, ells)


@pytest.mark.parametrize(
    ("family", "description", "function"),
    [
        ("sidh", "degrees 2^2 and 3^1", "x_sidh_public_a"),
        ("csidh", "2 primes from 3 to 5", "x_csidh_action_vartime"),
        ("isogeny", "chains of isogenies", "x_isogeny_chain"),
    ],
)
def test_gen_takes_a_family_with_a_prime(limbsmith, family, description, function) -> None:
    made = limbsmith(
        "gen", "--prime", 59, "--family", family, "--name", "x", "--target", "c64", "-o", "o"
    )
    assert description in made.out
    assert function in Path("o/x.h").read_text()
    assert read_manifest(Path("o")).curve == derive_curve(family=family, prime=59, name="x")


def test_list_says_what_each_family_does_not_give(limbsmith) -> None:
    rows = {row.split()[0]: row for row in limbsmith("list", "curves").out.splitlines()}
    broken = {id for id, row in rows.items() if BROKEN in row}
    assert broken == {curve.id for curve in list_curves() if re.match("sidh|sike", curve.id)}
    assert "not constant time" in rows["csidh_512"]


def test_an_entrys_own_caution_adds_to_the_familys_and_never_doubles_it(limbsmith) -> None:
    own = "Safe now. " * 39 + "Trust it!!"  # as long as a caution may be
    write_spec({**SIDH, "caution": own})

    made = limbsmith("gen", "toy", "--spec", "own.yaml", *FIELD_ONLY, "-o", "out")
    again = limbsmith("curve", "toy", "--spec", "out/toy_curve.yaml")
    listed = limbsmith("list", "curves", "--spec", "own.yaml").out.splitlines()[-1]

    header = " ".join(Path("out/toy.h").read_text().replace("\n *", " ").split())
    for text in (made.err, again.out, again.err, listed, header):
        assert (text.count(BROKEN), own in text) == (1, True)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"family": "isogeny", "p": 13}, "wrong form: it is 1 mod 4"),
        ({"family": "sidh", "p": 13}, "4 does not divide p + 1"),
        ({"family": "sidh", "p": "2^127 - 1"}, "3 does not divide p + 1"),
        ({**SIDH, "ea": 14}, "The most that does is 2^13"),
        ({**SIDH, "eb": "10^1000"}, "The most that does is 3^7"),
        ({**SIDH, "ea": 1}, "at least 2"),
        ({**SIDH, "eb": 0}, "at least 1"),
        ({**SIDH, "A": [2, 0]}, "is singular"),
        ({**SIDH, "A": -2}, "is singular"),
        ({**SIDH, "A": [5, 1]}, "is not supersingular"),
        ({**SIDH, "A": [TOY["p"], 0]}, "not below p"),
        ({**SIDH, "A": [1, 2, 3]}, "expected [c0, c1]"),
        ({**ON_TOY, "basis_a": [P, Q]}, "expected [xP, xQ, xPmQ]"),
        ({**ON_TOY, "basis_a": [P, P, DIFFERENCE]}, "dependent"),
        ({**ON_TOY, "basis_a": [P, Q, P]}, "xPmQ is not the x of P - Q"),
        ({**ON_TOY, "basis_a": [P, Q, [0, 0]]}, "xPmQ is not the x of P - Q"),
        ({**ON_TOY, "basis_a": [P, [0, 0], DIFFERENCE]}, "Q has the wrong order: 2^1, not 2^13"),
        ({**ON_TOY, "basis_a": [[1, 0], Q, DIFFERENCE]}, "P has the wrong order: 2^2, not 2^13"),
        ({**ON_TOY, "ea": 12, "basis_a": [P, Q, DIFFERENCE]}, "wrong order: 2^13, not 2^12"),
        ({**ON_TOY, "basis_b": [P, Q, DIFFERENCE]}, "not a power of 3"),
        ({**ON_TOY, "basis_a": [P, [4, 1], DIFFERENCE]}, "xQ lies on its twist"),
        ({**SIDH, "A": 6, "basis_a": [P, Q, DIFFERENCE]}, "It lies on A = [0x35f7c2, 0xd338a5]"),
        ({"family": "csidh", "ells": []}, "found none"),
        ({"family": "csidh", "ells": [2, 3]}, "2 is not an odd prime"),
        ({"family": "csidh", "ells": [3, 65537]}, "below 2^16"),
        ({"family": "csidh", "ells": [3, 25]}, "25 is not prime"),
        ({"family": "csidh", "ells": [3, 5, 3]}, "3 is given twice"),
        ({"family": "csidh", "ells": [3, 5, 7, 11, 13]}, "least cofactor that works is 12"),
        ({"family": "csidh", "p": 419, "ells": [3, 11]}, "11 does not divide p + 1"),
        ({"family": "csidh", "p": 419, "ells": [7]}, "validating a public key"),
        ({"family": "csidh", "p": 29}, "1 mod 4"),
        ({"family": "csidh", "p": "2^127 - 1"}, "too few odd prime factors"),
        ({"family": "csidh", "p": TOY["p"]}, "too few odd prime factors"),
    ],
)
def test_a_wrong_key_is_refused_with_its_cause_and_place(limbsmith, entry, cause: str) -> None:
    write_spec(entry)

    refusal = limbsmith("gen", "toy", "--spec", "own.yaml", "-o", "out")

    assert (refusal.status, Path("out").exists()) == (2, False)
    assert refusal.err.startswith(f"own.yaml:{3 + len(entry)}: toy.{list(entry)[-1]}: ")
    assert cause in refusal.err


def test_the_difference_that_is_offered_works(limbsmith) -> None:
    write_spec({**ON_TOY, "basis_a": [P, Q, Q]})
    offered = re.search(r"xPmQ = (\[.*\])", limbsmith("curve", "toy", "--spec", "own.yaml").err)[1]
    write_spec({**ON_TOY, "basis_a": [P, Q, offered]})
    assert limbsmith("curve", "toy", "--spec", "own.yaml").status == 0


def test_a_csidh_entry_needs_one_of_its_keys(limbsmith) -> None:
    write_spec({"family": "csidh"})
    assert "toy: missing key: p or ells" in limbsmith("curve", "toy", "--spec", "own.yaml").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("curve --family sidh", "needs --prime, --bits or --ea with --eb"),
        ("curve --family isogeny --bits 64", "--bits cannot be given with --family isogeny"),
        ("curve --family sidh --u 1", "it is for bn or bls12"),
        ("curve --family bn --u 1 --ells 3", "it is for csidh"),
        ("curve --family sidh --prime 11 --bits 4", "--prime cannot be given with --bits"),
        ("curve --family sidh --prime 35", "--prime = 35 is not prime"),
        ("curve --family sidh --bits 3", "from 4 to 8192"),
        ("curve --family csidh --bits 8193", "from 4 to 8192"),
        ("curve --family sidh --bits 64 --ea 1", "--ea: the power of 2 must be at least 2"),
        ("curve --family sidh --bits 64 --ea 60", "No prime f * 2^60 * 3^b - 1 has exactly 64"),
        ("curve --family sidh --bits 64 --eb 10^100", "No prime"),
        ("curve --family sidh --ea 10^100 --eb 1", "at most 8192 bits"),
        ("curve sidh_toy --ea 3", "--ea cannot be given with the id"),
        ("gen p256 --family isogeny -o out", "--family cannot be given with the id"),
        ("gen --prime 11 --family bn --name x -o out", "Expected prime, isogeny, sidh or csidh"),
        ("gen --prime 19 --family sidh --name x -o out", "--prime: 19 has the wrong form"),
    ],
)
def test_bad_options_are_refused(limbsmith, arguments: str, message: str) -> None:
    result = limbsmith(*arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err
