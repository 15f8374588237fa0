"""The `course` command."""

import argparse
import os
import signal
import sys
from pathlib import Path

from course_utils.errors import CourseError

DEFAULT_FOLDER = Path("my-course")


def parser() -> argparse.ArgumentParser:
    course = argparse.ArgumentParser(prog="course", description="The course on text embeddings.")
    commands = course.add_subparsers(dest="command", required=True)
    folder_help = "your copy of the lessons (default: %(default)s)"

    serve = commands.add_parser("serve", help="copy the lessons to a folder and open them")
    serve.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help=folder_help)
    serve.add_argument("--port", type=int, default=8888, help="if it is busy, the next free one")
    serve.add_argument("--ip", default="127.0.0.1", help="default: this computer only")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    serve.add_argument("--no-solutions", action="store_true", help="leave out the solutions")

    data = commands.add_parser("data", help="fetch the data, and list what is where")
    data.add_argument("names", nargs="*", help="data sets (default: all that the lessons use)")
    only = data.add_mutually_exclusive_group()
    only.add_argument("--all", action="store_true", help="also the sets that come on request")
    only.add_argument("--list", action="store_true", help="list only; fetch nothing")
    only.add_argument("--no-list", action="store_true", help="fetch only; list nothing")
    only.add_argument("--clean", action="store_true", help="empty the cache of your vector files")

    reset = commands.add_parser("reset", help="restore a notebook, and keep yours beside it")
    reset.add_argument("lesson", help="a number such as 02, or exercises/02, or solutions/02")
    reset.add_argument("folder", nargs="?", type=Path, help=folder_help % {"default": "my-course"})

    progress = commands.add_parser("progress", help="show the finished exercises, and what is next")
    progress.add_argument(
        "folder", nargs="?", type=Path, help=folder_help % {"default": "my-course"}
    )

    grading = commands.add_parser("assignments", help="make an instructor's folder for nbgrader")
    grading.add_argument("folder", type=Path)
    return course


def _data(options: argparse.Namespace) -> int:
    from course_cli import data

    if options.clean:
        data.clean()
        return 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up, as on Ctrl+C
    exit_code = 0 if options.list else data.fetch(options.names, options.all)
    if not options.no_list:
        data.show_list()
    return exit_code


def main(arguments: list[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    # Each command imports its own module, so that --help answers at once.
    try:
        if options.command == "serve":
            from course_cli.serve import serve

            if options.no_solutions:
                os.environ["COURSE_NO_SOLUTIONS"] = "1"  # so that `course reset` in a cell agrees
            serve(options.folder, options.ip, options.port, not options.no_browser)
        elif options.command == "assignments":
            from course_cli import grading

            print(grading.lay_out(options.folder))
        elif options.command == "data":
            return _data(options)
        else:
            from course_cli import workspace
            from course_utils import record

            folder = options.folder or record.copy_around(Path.cwd()) or DEFAULT_FOLDER
            if options.command == "reset":
                print(workspace.reset(folder, options.lesson))
            elif record.copy_around(folder.expanduser().resolve()):
                record.show(folder)
            else:
                raise CourseError(
                    f"There is no course in {folder}. Name yours: course progress DIR"
                )
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. Run the command again to carry on.")
        return 130
    return 0
