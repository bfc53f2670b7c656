#!/usr/bin/env python3
"""Sets up .venv if need be, then runs Doxa or its checks. It needs nothing but Python 3.11 or later.

python3 run.py serve --demo    any doxa command
python3 run.py test            the tests; further arguments go to pytest
python3 run.py test --fast     only tests/unit, which needs no Neo4j, browser or model
python3 run.py check           ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]


def succeeds(command: list[str]) -> bool:
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def install(target: str) -> None:
    inputs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = VENV / f"installed-{hashlib.sha256(inputs + target.encode()).hexdigest()[:16]}"
    if done.exists():
        return
    print(f"Installing Doxa and its libraries into {VENV}", file=sys.stderr, flush=True)
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = ["--constraint", "constraints.txt", "--editable", target]
    # uv installs torch several times faster, but would not know of a mirror that pip has been told to use.
    mirrored = "index" in subprocess.run([PYTHON, "-m", "pip", "config", "list"], capture_output=True, text=True).stdout
    uv = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON]
    by_uv = not mirrored and succeeds([*pip, "uv"]) and succeeds([*uv, *wanted])
    if not by_uv and not succeeds([*pip, *wanted]):
        sys.exit("The installation failed; pip has said why above. Run the same command to try again.")
    done.touch()


def become(command: list[str]) -> None:
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def pytest_arguments(given: list[str]) -> list[str]:
    """A whole run is spread over two workers. Only the fast tests share so little that a file may be split."""
    if not given:
        return ["--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]
    if given == ["--fast"]:
        return ["tests/unit", "--numprocesses=2", "--dist=worksteal"]
    return ["tests/unit" if each == "--fast" else each for each in given]


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what tells people so
        sys.exit(f"Doxa needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] not in (["test"], ["check"]):
        install(str(ROOT))
        become([PYTHON, "-m", "doxa", *arguments])
    install(f"{ROOT}[dev]")
    os.chdir(ROOT)
    if arguments[0] == "test":
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # else each of their many processes compiles every library
        become([PYTHON, "-m", "pytest", *pytest_arguments(arguments[1:])])
    checks = [subprocess.Popen([str(BIN / tool), *flags]) for tool, *flags in CHECKS]
    sys.exit(any([each.wait() for each in checks]))  # noqa: C419 - it waits for all, also after one has failed


if __name__ == "__main__":
    main(sys.argv[1:])
