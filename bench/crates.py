"""Source trees from pinned crates. Cargo fetches them as it is configured."""

import json
import shutil
import subprocess
from pathlib import Path

from limbsmith.errors import MissingToolError

BUILD = Path(__file__).resolve().parent.parent / "build" / "peers"
AWS_LC = "aws-lc-sys", "0.48.0"  # carries s2n-bignum and fiat-crypto's C

_PACKAGE = """\
[package]
name = "fetch"
version = "0.0.0"
edition = "2021"

[lib]
path = "lib.rs"

[dependencies]
{crate} = "={version}"

[workspace]
"""


def crate_source(crate: str, version: str) -> Path:
    """Return the unpacked crate, which is fetched into build/ the first time."""
    source = BUILD / f"{crate}-{version}" / "source"
    if source.is_dir():
        return source
    if not (cargo := shutil.which("cargo")):
        raise MissingToolError(f"cargo is needed to fetch {crate} (`apt install cargo`)")
    package = source.with_name("fetch")
    package.mkdir(parents=True, exist_ok=True)
    (package / "Cargo.toml").write_text(_PACKAGE.format(crate=crate, version=version))
    (package / "lib.rs").touch()
    command = [cargo, "metadata", "--format-version", "1"]
    done = subprocess.run(command, cwd=package, capture_output=True, text=True, check=False)
    if done.returncode:
        raise MissingToolError(f"cargo could not fetch {crate} {version}:\n{done.stderr.strip()}")
    (found,) = (x for x in json.loads(done.stdout)["packages"] if x["name"] == crate)
    partial = source.with_name("partial")
    shutil.copytree(Path(found["manifest_path"]).parent, partial, dirs_exist_ok=True)
    return partial.rename(source)
