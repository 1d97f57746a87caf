"""Playing a trial's fights on every core."""

import multiprocessing
import os
import signal
import time
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from vtt.engine.errors import UserError
from vtt.features.arena import Outcome
from vtt.platform.i18n import _
from vtt.trials.tally import Tally
from vtt.trials.trial import Trial, fight

USUAL_FIGHTS = 2000
MOST_WORKERS = 8
# The caller plays these itself while the workers start, for a first estimate.
FIRST_FIGHTS = 20
# Fewer would not repay the start of a process.
FIGHTS_PER_WORKER = 100
SECONDS_BETWEEN_REPORTS = 0.1


def _work(trial: Trial, seed: int, numbers: range, pipe: Connection) -> None:
    # Ctrl+C is the parent's business. If the parent is gone, the broken pipe ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(ConnectionError), pipe:
        outcomes, reported = [], time.monotonic()
        for number in numbers:
            outcomes.append(fight(trial, seed, number))
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                pipe.send(outcomes)
                outcomes, reported = [], time.monotonic()
        pipe.send(outcomes)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(trial: Trial, fights: int, seed: int, workers: int | None = None) -> Generator[Tally, None, None]:
    """The tally so far, about ten times a second. Closing the generator stops the workers."""
    if workers is None:
        workers = min(_cores(), MOST_WORKERS, fights // FIGHTS_PER_WORKER)
    own = min(fights, FIRST_FIGHTS) if workers else fights
    # Forking would copy a process that has Qt's threads and an open campaign file.
    context = multiprocessing.get_context("spawn")
    processes, tally = [], Tally()
    pipes: list[Any] = []
    try:
        for place in range(workers):
            receiver, sender = context.Pipe(duplex=False)
            pipes.append(receiver)
            with sender:
                share = range(own + place, fights, workers)
                process = context.Process(target=_work, args=(trial, seed, share, sender), daemon=True)
                process.start()
            processes.append(process)
        for number in range(own):
            tally = tally.plus([fight(trial, seed, number), *_reports(pipes, 0)])
            yield tally
        while pipes:
            tally = tally.plus(_reports(pipes, SECONDS_BETWEEN_REPORTS))
            yield tally
    except OSError as error:
        reason = error.strerror or error
        raise UserError(_("The trial fights could not run: {reason}").format(reason=reason)) from None
    finally:
        for process in processes:
            process.terminate()
            process.join()
        for pipe in pipes:
            pipe.close()
    if tally.fights < fights:
        raise UserError(_("A process that was playing the trial fights stopped. Try again."))


def _reports(pipes: list[Any], patience: float) -> list[Outcome]:
    """Takes the pipes of the workers that have ended out of `pipes`."""
    outcomes, ready = [], list[Any](wait(pipes, patience) if pipes else ())
    for pipe in ready:
        try:
            outcomes += pipe.recv()
        except EOFError:
            pipes.remove(pipe)
            pipe.close()
    return outcomes
