"""The pinned versions agree with pyproject.toml."""

import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from vtt.platform import logs

ROOT = Path(__file__).resolve().parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
# Hatchling asks for editables only while it builds, so no metadata names it.
APP_NEEDS = [*PYPROJECT["project"]["dependencies"], *PYPROJECT["build-system"]["requires"], "editables"]
DEV_NEEDS = [*APP_NEEDS, *PYPROJECT["project"]["optional-dependencies"]["dev"], "pytest-xdist"]


def read_pins(file_name: str) -> dict[str, str]:
    pins: dict[str, str] = {}
    for line in (ROOT / "packaging" / file_name).read_text(encoding="utf-8").splitlines():
        if line.startswith("-r "):
            pins |= read_pins(line.removeprefix("-r "))
        elif line and not line.startswith("#"):
            pin = Requirement(line)
            (specifier,) = pin.specifier
            assert specifier.operator == "==", line
            if pin.marker is None or pin.marker.evaluate():
                pins[canonicalize_name(pin.name)] = specifier.version
    return pins


@pytest.mark.parametrize(
    ("file_name", "needs"), [("requirements.txt", APP_NEEDS), ("requirements-dev.txt", DEV_NEEDS)]
)
def test_the_pins_are_exactly_what_the_project_needs(file_name: str, needs: list[str]) -> None:
    pins = read_pins(file_name)
    needed = set()
    waiting = list(needs)
    while waiting:
        requirement = Requirement(waiting.pop())
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        name = canonicalize_name(requirement.name)
        assert name in pins, f"pin {name} in packaging/{file_name}"
        assert pins[name] in requirement.specifier, f"{name}=={pins[name]} does not satisfy {requirement}"
        if name not in needed:
            needed.add(name)
            waiting += metadata.requires(name) or []
    assert needed == set(pins)


def test_the_about_box_and_the_log_name_every_library() -> None:
    names = {Requirement(line).name for line in PYPROJECT["project"]["dependencies"]}
    assert set(logs.LIBRARIES) == {name for name in names if not name.startswith("fontpkg")}
