"""`course assignments`: an instructor's folder for nbgrader, which does all the grading."""

import secrets
from pathlib import Path

from course_utils import storage


def lay_out(folder: Path) -> str:
    """Add the assignments, the configuration and a private seed. Nothing is overwritten."""
    source, folder = storage.course_folder() / "notebooks" / "assignments", folder.expanduser()
    paths = [source / "nbgrader_config.py", *source.glob("source/*/*.ipynb")]
    files = {path.relative_to(source): path.read_bytes() for path in paths}
    files[Path("seed.txt")] = str(secrets.randbits(31)).encode()
    is_new = not folder.exists()
    for name, content in files.items():
        if not (folder / name).exists():
            with storage.replacing(folder / name) as partial:
                partial.write_bytes(content)
            if is_new:
                folder.chmod(0o700)  # it will hold the seed, and people's marks
    for path in source.glob("source/*"):
        (folder / "downloaded" / path.name / "archive").mkdir(parents=True, exist_ok=True)
    return f"The assignments are in {folder}. Run nbgrader there, and keep seed.txt private."
