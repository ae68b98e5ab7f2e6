"""Primes for isogenies that are not built in, each of which takes other branches of the runtime."""

from known_answers import read_vectors
from runtime.curve_program import program_of
from runtime.isogeny_program import Isogenies
from runtime.isogeny_vectors import BASIS


def _with_p_above_the_origin():
    """sidh_toy with P and Q exchanged, so that every even secret has (0, 0) in its kernel."""
    toy = read_vectors("sidh_toy")
    p, q, difference = (toy["basis_a"][x] for x in BASIS)
    return {"family": "sidh", "p": toy["p"], "A": toy["A"], "basis_a": [q, p, difference]}


PRIMES = {
    "sidh_p_11": {"family": "sidh", "p": 11},
    "sidh_a_2": {"family": "sidh", "p": "11 * 2^2 * 3^9 - 1"},
    "sidh_b_1": {"family": "sidh", "p": "5 * 2^17 * 3 - 1"},
    "sidh_f_42": {"family": "sidh", "p": "42 * 2^15 * 3^9 - 1", "ea": 15, "eb": 9},
    "sidh_p_above_origin": _with_p_above_the_origin(),
    "sidh_two_spare_bits": {"family": "sidh", "p": "115 * 2^12 * 3^7 - 1"},
    "sidh_full_32": {"family": "sidh", "p": "427 * 2^12 * 3^7 - 1"},
    "sidh_full_64": {"family": "sidh", "p": "257 * 2^29 * 3^17 - 1"},
    "sidh_full_128": {"family": "sidh", "p": "263 * 2^61 * 3^37 - 1"},
    "chains_5_7": {"family": "isogeny", "p": "2540597 * 2^8 * 3^3 * 5^6 * 7^5 - 1"},
    "chains_mersenne": {"family": "isogeny", "p": "2^61 - 1"},
    "csidh_p_11": {"family": "csidh", "ells": [3]},
    "csidh_p_419": {"family": "csidh", "ells": [3, 5, 7]},
    "csidh_7_mod_8": {"family": "csidh", "p": 839, "ells": [7, 3, 5]},
    "csidh_ell_twice": {"family": "csidh", "p": 179, "ells": [3, 5]},
    "csidh_f_12": {"family": "csidh", "p": "12 * 3 * 5 * 7 * 11 * 13 - 1"},
}


_libraries = {}


def library_of(name, request, target="c64", flags=("-O0",), **options):
    """Return one library of the C for all the tests that ask for it."""
    key = name, target, flags, *options.items()
    if key not in _libraries:
        work = request.getfixturevalue("tmp_path_factory").mktemp(name)
        options = {"prove": False, "fuse": False, **options}
        folder = request.getfixturevalue("folder")(PRIMES.get(name, name), target, **options)
        _libraries[key] = Isogenies(program_of(folder, work, flags=flags))
    return _libraries[key]
