"""The one rule that gives the hand-written runtime a folder's names.

The runtime is written with two stand-in prefixes, in code, comments and file names alike:

    lib_x, LIB_X, lib.h    belong to the folder:  NAME_x,     NAME_X,     NAME.h
    fp, fp_x, FP_X         belong to one field:   NAME_fp,    NAME_fp_x,  NAME_FP_X

Copying the same files with another `field` gives a second field in the same folder.
"""

import re

_STAND_IN = re.compile(r"\b(?:lib(?=_|\.h)|LIB(?=_)|fp(?=_|\b)|FP(?=_))")


def with_prefix(text: str, name: str, field: str = "fp") -> str:
    """Replace the stand-ins in one pass, so that a name which looks like one is left alone."""
    prefixes = {"lib": name, "fp": f"{name}_{field}"}
    prefixes |= {stand_in.upper(): prefix.upper() for stand_in, prefix in prefixes.items()}
    return _STAND_IN.sub(lambda match: prefixes[match[0]], text)
