"""The `vtt` command. See docs/command-line.md."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

from vtt.engine.errors import UserError
from vtt.platform import resources


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        # In a bundle, the workers of trial fights start as this same program.
        import multiprocessing

        multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Suit signs must survive a pipe on Windows and a terminal in the C locale.
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Starting makes many objects and no garbage. A window turns the collector on again once it is built.
    gc.disable()
    try:
        if resources.waiting_data_dirs():
            from vtt.storage.relocation import bring_data_along

            bring_data_along()
        from vtt.cli.arguments import parse

        arguments = parse(sys.argv[1:] if argv is None else argv)
        if "opens_window" not in arguments:
            gc.enable()
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except UserError as error:
        print(f"vtt: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument, which unlike a bad path names no file.
        closed = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
        if not (closed or isinstance(error, BrokenPipeError)):
            raise
        # The reader, such as `head`, has what it wanted; Python must not flush into the pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        gc.enable()
    return status
