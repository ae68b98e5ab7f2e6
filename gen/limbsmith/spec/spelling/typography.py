"""Typeset mathematics (Unicode, HTML and LaTeX) to the ASCII that a programmer would type."""

import re
import unicodedata

from limbsmith.spec.spelling.passage import Passage

_LOOKALIKES = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u02d7\u2796\ufe58",
    "+": "\u2795",
    "*": "\u00b7\u00d7\u2022\u2217\u2219\u22c5\u22c6\u2715\u2716\u2a2f\u30fb\u0387\u2062",
    "/": "\u00f7\u2044\u2215",
    "^": "\u02c6\u2191\u2227\u2303",
    "<<": "\u226a",
    ">>": "\u226b",
    "=": "\u2254\u225c\u225d",
    "'": "\u2018\u2019\u02bc",
    '"': "\u201c\u201d\u201e\u00ab\u00bb",
    "...": "\u2026\u22ef",
    ".": "\u3002",
}
_TO_ASCII = {character: plain for plain, group in _LOOKALIKES.items() for character in group}
_SUPERSCRIPTS = "[\u2070\u00b9\u00b2\u00b3\u2074-\u207b\u207d\u207e]+"
_SUBSCRIPTS = "[\u2080-\u2089]+"

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"  # braces, up to three deep
_LATEX = (
    (r"\\(?:begin|end|label|tag)\{[^{}]*\}|\\(?:nonumber|displaystyle)\b", " "),
    (r"\\[lc]?dots[bcm]?(?![A-Za-z])", "..."),
    (r"\\(?:cdot|times|ast)(?![A-Za-z])", "*"),
    (r"\\div(?![A-Za-z])", "/"),
    (r"\\ll(?![A-Za-z])", "<<"),
    (r"\\(?:coloneqq?|triangleq)(?![A-Za-z])", "="),
    (r"\\(?:left|right|[Bb]igg?[lr]?|allowbreak)(?![A-Za-z])|\\!", ""),
    (r"\\(?:math(?:tt|rm|sf|bf|it|bb|cal)|text(?:tt|rm|sf|bf|it)?|num)\s*\{([^{}]*)\}", r"\1"),
    (r"\\textsuperscript", "^"),
    (r"\\(ell|lambda|pi)(?![A-Za-z])", r"\1"),
    (r"\\\\|\\[,;: ]|\\q?quad(?![A-Za-z])|\\[][()]|[$~&]", " "),
    (r"\\([{}_])", r"\1"),
    (r"\{([,.])\}", r"\1"),
    (r"\{(\s*[-+*]\s*)\}", r"\1"),
)


def to_plain(passage: Passage) -> Passage:
    if "&" in passage.text or "</" in passage.text:
        passage = _from_html(passage)
    if not passage.text.isascii():
        passage = _from_unicode(passage)
    if "\\" in passage.text:
        # bc and C continue a line with a backslash. YAML may have folded the break to a space.
        passage = passage.sub(r"(?<=\w)\\(?:[ \t]*\r?\n\s*| +(?=[0-9A-Fa-f]{4}))", _joined)
        passage = passage.sub(r"(?<!\\)\\[ \t]*\r?\n", "\n")
    if "\\" in passage.text or "{" in passage.text or passage.text.count("$") > 1:
        passage = _from_latex(passage)
    return passage


def _joined(match: re.Match[str]) -> str:
    """Digits run on across a continued line, but "\\ " is also LaTeX's space between groups."""
    last_word = re.split(r"\W", match.string[max(match.start() - 20, 0) : match.start()])[-1]
    return "" if "\n" in match[0] or len(last_word) == 20 else " "


def _from_html(passage: Passage) -> Passage:
    import html  # its table of entities is slow to load and seldom needed

    passage = passage.sub(r"&#?\w{1,10};", lambda match: html.unescape(match[0]))
    passage = passage.sub(r"(?i)<sup>", "^(").sub(r"(?i)</sup>", ")")
    passage = passage.sub(r"(?i)<sub>", "_{").sub(r"(?i)</sub>", "}")
    return passage.sub(r"(?i)</?(?:i|b|em|var|code|tt|math)>", "")


def _from_unicode(passage: Passage) -> Passage:
    # Invisible characters go first, or one of them would cut an exponent in two.
    passage = passage.sub(r"[^\x00-\x7f]", _plain_character)
    passage = passage.sub(_SUPERSCRIPTS, lambda match: f"^({_flattened(match[0])})")
    return passage.sub(_SUBSCRIPTS, lambda match: f"_{{{_flattened(match[0])}}}")


def _flattened(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\u2212", "-")


def _plain_character(match: re.Match[str]) -> str:
    character = match[0]
    if character in _TO_ASCII:
        return _TO_ASCII[character]
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if unicodedata.category(character) == "Cf":
        return ""
    # Other shapes of the same sign, and the "ff" ligature that a PDF makes of hex digits. Full
    # NFKC would also turn exponents, fractions and circled numbers into ordinary digits.
    same_sign = unicodedata.decomposition(character).startswith(("<wide>", "<font>", "<small>"))
    return _flattened(character) if same_sign or character == "\ufb00" else character


def _from_latex(passage: Passage) -> Passage:
    for pattern, replacement in _LATEX:
        passage = passage.sub(pattern, replacement)
    if "frac" not in passage.text:
        return passage
    fraction = rf"\\[dt]?frac\s?({_BRACED})\s?({_BRACED})"
    # A fraction that opens a product need not be whole by itself.
    passage = passage.sub(rf"(?<![\^/])(?<![\^/]\s){fraction}\s?(?:\*|(?=[(\[]))", r"\1/\2*")
    for _ in range(3):  # as deep as _BRACED reaches
        passage = passage.sub(fraction, r"(\1/\2)")
    return passage
