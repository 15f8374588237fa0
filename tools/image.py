"""Build the image from this computer's data: with Docker if its engine runs, or else buildah.

Usage: python -m tools.image [--from-commit]
"""

import argparse
import os
import shutil
import ssl
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from course_utils import storage
from course_utils.fetch import catalogue, find
from tools.notebooks import ROOT

NAME = "embeddings-course"
STAND_IN = "localhost/embeddings-course-base"
BUILDAH = ["buildah", "--storage-driver", "vfs"]
NO_ENGINE = ["--isolation", "chroot", "--network", "host"]


@cache
def has_docker() -> bool:
    docker = shutil.which("docker")
    return (
        docker is not None and not subprocess.run([docker, "info"], capture_output=True).returncode
    )


def buildah(*arguments: str) -> str:
    return subprocess.check_output([*BUILDAH, *arguments], text=True).strip()


def gather_data(folder: Path) -> None:
    """Copy the sets that are already fetched, and none of this user's own vectors."""
    folder.mkdir()
    for found in filter(None, map(find, catalogue())):
        shutil.copytree(found, folder / storage.PREPARED / found.name)


def make_stand_in_base() -> None:
    """Debian with Python, in place of python:slim where no registry can be reached."""
    if STAND_IN in buildah("images", "--format", "{{.Name}}").split():
        return
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        packages = "--include=python3,python3-venv,ca-certificates"
        debootstrap = ["debootstrap", "--variant=minbase", packages, "bookworm", str(root)]
        subprocess.run(debootstrap, check=True, stdout=subprocess.DEVNULL)
        for unused in (
            "dev",
            "var/cache/apt",
            "var/lib/apt/lists",
            "usr/share/doc",
            "usr/share/locale",
        ):
            shutil.rmtree(root / unused)
        # pip in the image must trust what pip on this computer trusts.
        trusted = os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile
        shutil.copyfile(trusted, root / "etc/ssl/host.crt")
        container = buildah("from", "scratch")
        buildah("add", "--quiet", container, str(root), "/")
        settings = ["PATH=/usr/sbin:/usr/bin", "PIP_CERT=/etc/ssl/host.crt", "LANG=C.UTF-8"]
        buildah("config", *(f"--env={setting}" for setting in settings), container)
        buildah("commit", "--quiet", "--rm", "--format", "docker", container, STAND_IN)


def export_commit(folder: Path) -> Path:
    """What a fresh clone holds, and nothing that only lies about in this one."""
    archive = subprocess.check_output(["git", "archive", "HEAD"], cwd=ROOT)
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def build(source: Path, data: Path) -> None:
    if has_docker():
        command = ["docker", "build"]
    elif shutil.which("buildah"):
        make_stand_in_base()
        command = [*BUILDAH, "bud", *NO_ENGINE, "--pull-never", "--format", "docker"]
        command += ["--build-arg", f"BASE_IMAGE={STAND_IN}"]
    else:
        raise SystemExit("Building the image needs a running Docker engine, or buildah.")
    command += ["--build-context", f"local-data={data}"]
    subprocess.run([*command, "--tag", NAME, "."], cwd=source, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--from-commit", action="store_true", help="leave out uncommitted work")
    from_commit = parser.parse_args().from_commit
    with tempfile.TemporaryDirectory() as scratch:
        gather_data(data := Path(scratch, "data"))
        build(export_commit(Path(scratch, "source")) if from_commit else ROOT, data)


if __name__ == "__main__":
    main()
