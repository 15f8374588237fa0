"""`python -m course_cli` is the `course` command."""

import sys

from course_cli import main

if __name__ == "__main__":
    sys.exit(main())
