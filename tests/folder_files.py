"""Reading the files of a generated folder, and planting faults in a copy."""

import re
import shutil
from pathlib import Path


def contents(folder):
    """Return each file's bytes by its name. Whatever is no file has None."""
    return {x.name: x.read_bytes() if x.is_file() else None for x in Path(folder).iterdir()}


def declared(folder, name="x"):
    """Return the functions of the public header, without the prefix."""
    code = re.sub(r"(?s)/\*.*?\*/", "", (folder / f"{name}.h").read_text())
    return set(re.findall(rf"^(?!typedef|#).*\b{name}_(\w+)\(", code, re.M))


def edit(file, pattern, replacement, after=""):
    """Replace the first match from where the pattern `after` is found, and return its line."""
    text = file.read_text()
    match = re.compile(pattern).search(text, re.search(after, text, re.M).start())
    assert match, f"{pattern} is not in {file.name}"
    file.write_text(text[: match.start()] + match.expand(replacement) + text[match.end() :])
    return text.count("\n", 0, match.start()) + 1


def edited(folder, copy, file, pattern, replacement):
    """Copy the folder, edit one of its files, and return the copy."""
    edit(shutil.copytree(folder, copy) / file, pattern, replacement)
    return copy
