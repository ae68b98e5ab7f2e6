"""Rewrites what programming languages put round a number: constructors, casts and `pow`."""

import re

from limbsmith.spec.spelling.passage import Passage

# Each of these gives the integer in its brackets, or the field of that order.
_CONSTRUCTOR = (
    r"(?i)(?<![\w.:])(?:new\s)?(?:\w{1,20}(?:\.|::)){0,2}?"
    r"(?:big(?:int|integer|uint|num)(?:(?:\.|::)(?:valueof|parse|from|from_str))?|newint|bn|big|"
    r"u?int(?:\d+(?:_[ct])?)?|[ui]\d+::from|long|integer|zz|mpz(?:_class)?|cpp_int|"
    r"gf|finitefield|zmod|montfp!|uint!)\s?(?=\()"
)
_HEX_STRING = r"""(?i)(?<![\w.:])[\w.:]{0,30}hex\w{0,8}!?\(\s?["'](?:0x)?([0-9a-f\s_]+)["']\s?\)"""
_RADIX_STRING = (
    r"""(?i)(?<![\w.:])(?:new\(big\.int\)\.setstring|[\w.:]{0,30}from_str_radix)?"""
    r"""\(\s?["'](?:0x)?([0-9a-f\s_]+)["'],\s?(?:base\s?=\s?)?(2|8|10|16)\s?\)(?:\.unwrap\(\))?"""
)
_PREFIXES = {"2": "0b", "8": "0o", "10": "", "16": "0x"}
_CAST = r"\((?:\s?(?:unsigned|long|__u?int128(?:_t)?|u?int(?:\d+_t)?|u\d+))+\s?\)"


def without_calls(passage: Passage) -> Passage:
    # Adjacent string literals, or ones joined by +, are how long constants are split over lines.
    passage = passage.sub(r'(?<=[0-9A-Fa-f])"\s*\+?\s*"(?=[0-9A-Fa-f])', "")
    if not re.search(r"[A-Za-z]", passage.text):
        return passage
    passage = passage.sub(r"^(?:F|GF|Z)_(?=\{)", "")
    if "(" not in passage.text:
        return passage
    passage = passage.sub(_HEX_STRING, r"(0x\1)").sub(_CAST, "").sub(_CONSTRUCTOR, "")
    passage = passage.sub(_RADIX_STRING, lambda match: f"({_PREFIXES[match[2]]}{match[1]})")
    passage = passage.sub(r"""\(\s?(["'])([\w\s]+)\1\s?\)""", r"(\2)")
    passage = passage.sub(r"(?<![\w.])pow\(([^(),]+),([^(),]+)\)", r"((\1)^(\2))")
    return passage.sub(r"(?i)\.pow(?=\()", "^")
