"""The log says what went wrong and where, and nothing of the campaign."""

import pytest

from tests.support.faults import unwritable
from vtt.platform import logs, resources

SECRET = "Nyarla" + "thotep"


def _chained():
    try:
        {}[SECRET]
    except KeyError as error:
        raise RuntimeError(f"no {SECRET}") from error


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (_chained, "KeyError"),
        (lambda: int(SECRET), "ValueError"),
        (lambda: getattr(None, SECRET), "AttributeError"),
        (lambda: (resources.data_dir() / SECRET).read_bytes(), "No such file"),
        (lambda: [][0], "list index out of range"),
    ],
)
def test_an_exception_is_logged_without_what_it_quotes(fault, told):
    try:
        fault()
    except Exception as error:
        logs.note_exception("A test", error)
    log = resources.error_log_file().read_text("utf-8")
    assert told in log
    assert "tests/platform/test_logs.py" in log
    assert SECRET not in log


@pytest.mark.parametrize(
    "warning",
    ['Bad key "{}"', "Cannot open /home/ada/{} x.png", r"Bad C:\Users\{}", "No 'L'{}'", "Manca «{}»"],
)
def test_a_warning_is_logged_without_names_and_paths(warning):
    logs.note_warning("Qt", warning.format(SECRET))
    assert resources.error_log_file().read_text("utf-8").endswith(" […]\n")
    assert SECRET not in resources.error_log_file().read_text("utf-8")


def test_the_log_rotates_and_a_repeated_fault_is_written_once(data_dir):
    for number in range(50):
        for _again in range(3):
            logs.note(f"entry {number} " + "x" * (logs.MOST_BYTES // 10))
    assert sorted(file.name for file in data_dir.iterdir()) == [
        "gettone.1.log",
        "gettone.2.log",
        "gettone.log",
    ]
    assert all(file.stat().st_size < logs.MOST_BYTES * 1.2 for file in data_dir.iterdir())
    assert resources.error_log_file().read_text("utf-8").count("entry 49") == 1


def test_a_log_that_cannot_be_written_stops_nothing(data_dir):
    data_dir.mkdir()
    with unwritable(data_dir):
        logs.note_start()
    assert list(data_dir.iterdir()) == []
