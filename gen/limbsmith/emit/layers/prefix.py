"""The one rule that gives the hand-written runtime a folder's names.

The runtime is written with stand-in prefixes, in code, comments and file names alike:

    lib_x, LIB_X, lib.h    belong to the folder:  NAME_x,     NAME_X,     NAME.h
    fp, fp_x, FP_X         belong to one field:   NAME_fp,    NAME_fp_x,  NAME_FP_X

fr, fp2, fp6 and fp12 work as fp does. A stand-in may also be given another meaning, so that one
source serves twice: fp="fr" gives the scalar field, and ec="g2", fq="fp2" the group of points ec
with coordinates in fq.
"""

import re
from functools import cache

_TYPES = ("fp", "fr", "fp2", "fp6", "fp12")


def with_prefix(text: str, name: str, **meanings: str) -> str:
    """Replace the stand-ins in one pass, so that a name which looks like one is left alone."""
    types = {x: x for x in _TYPES} | meanings
    prefixes = {"lib": name} | {stand_in: f"{name}_{x}" for stand_in, x in types.items()}
    prefixes |= {stand_in.upper(): prefix.upper() for stand_in, prefix in prefixes.items()}
    return _stand_ins(*types).sub(lambda match: prefixes[match[0]], text)


@cache
def _stand_ins(*types: str) -> re.Pattern[str]:
    lower = "|".join(types)
    return re.compile(rf"\b(?:lib(?=_|\.h)|(?:{lower})(?=_|\b)|(?:LIB|{lower.upper()})(?=_))")
