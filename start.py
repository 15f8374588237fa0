"""Install the course into .venv and open it. Any Python from 3.9 on can run this file.

Usage: python start.py [--port N ...]      the options are those of `course serve`
       python start.py --install [FILE]    only install, from requirements.txt or FILE
"""

from __future__ import annotations

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT, BOOTSTRAP = ROOT / ".venv", ROOT / "build" / "uv"
UV = "uv==0.14.0"
OLDEST, TOO_NEW = (3, 11), (3, 14)  # what the pinned libraries have wheels for


def program(environment: Path, name: str) -> Path:
    return environment / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")


def run(step: str, *command: object, **variables: str) -> None:
    if subprocess.call(list(map(str, command)), cwd=ROOT, env={**variables, **os.environ}):
        sys.exit(f"Could not {step}. The cause is above; docs/troubleshooting.md has remedies.")


def run_uv(step: str, *arguments: object) -> None:
    """uv is a fast installer, which can also find or fetch a Python. It comes from PyPI."""
    pip = [str(program(BOOTSTRAP, "python")), "-m", "pip", "--disable-pip-version-check"]
    if not (program(BOOTSTRAP, "uv").exists() and program(BOOTSTRAP, "python").exists()):
        run("make an environment", sys.executable, "-m", "venv", "--clear", BOOTSTRAP)
        run("install uv", *pip, "install", "--quiet", UV)
    # uv does not read pip's settings, which may name a company's mirror. The last one counts.
    settings = subprocess.run([*pip, "config", "list"], capture_output=True, text=True).stdout
    mirrors = re.findall(r"\.index-url='(.+)'", settings)
    mirror = os.environ.get("PIP_INDEX_URL") or (mirrors[-1] if mirrors else "")
    variables = {"UV_SYSTEM_CERTS": "1", **({"UV_DEFAULT_INDEX": mirror} if mirror else {})}
    run(step, program(BOOTSTRAP, "uv"), *arguments, **variables)


def install(requirements: str = "requirements.txt") -> None:
    """Do whatever has not been done yet, so that a later start needs no network."""
    python, stamp = program(ENVIRONMENT, "python"), ENVIRONMENT / f".{Path(requirements).stem}"
    if not python.exists():
        is_fit = OLDEST <= sys.version_info < TOO_NEW
        wanted = sys.executable if is_fit else ">={}.{},<{}.{}".format(*OLDEST, *TOO_NEW)
        options = ["--quiet", "--clear", "--no-project", "--python", wanted]
        run_uv("find or fetch a Python from 3.11 to 3.13", "venv", *options, ENVIRONMENT)

    inputs = [
        ROOT / requirements,
        ROOT / "pyproject.toml",
        *sorted(ROOT.glob("course_cli/jupyter/**/*.js*")),
    ]
    version = hashlib.sha256(b"".join([bytes(ROOT), *map(Path.read_bytes, inputs)])).hexdigest()
    if not stamp.exists() or stamp.read_text() != version:
        print("Installing the course's libraries into .venv ...", flush=True)
        add = ["pip", "install", "--python", python]
        run_uv("install the libraries", *add, "--only-binary=jaxlib,gensim", "-r", requirements)
        run_uv("install the course", *add, "--quiet", "--no-deps", "--reinstall", "--editable", ".")
        stamp.write_text(version)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--install"]:
        install(*arguments[1:2])
        return 0
    install()
    command = [str(program(ENVIRONMENT, "python")), "-m", "course_cli", "serve", *arguments]
    os.chdir(ROOT)
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is the server's to answer
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
