"""Small parts of cases, as a user might add them."""

import tomli_w

from vtt.platform import resources

_CAST = {
    "angoli": ("ghoul", "cultist", "stealth", "scene-docks"),
    "newreality": ("stone-golem", "goblin-scout", "perception", "scene-forest"),
}


def scene(system, key, place=""):
    check = {
        "check": _CAST[system][2],
        "success": {"text": "Found.", "gives": ["clue"]},
        "failure": "Missed.",
    }
    slow = {"text": "Waited.", "gives": ["clue", "day"], "thread": f"Who rang at {key}?"}
    choices = [
        {"text": "Wait", "then": slow},
        {"text": "Search", **check},
        {"text": "Buy", "then": {"text": "Bought.", "gives": ["clue", "clue", "pay"]}},
        {"text": "Fight", "fight": "minions", "victory": {"text": "Won.", "gives": ["clue"]}},
    ]
    return {"id": key, "place": place, "name": f"Title {key}.", "text": f"Text {key}.", "choices": choices}


def antagonist(system, key, effects=("tougher", "closes", "watchful")):
    creature, minions, skill, picture = _CAST[system]
    told = {
        name: f"{name} of {key}." for name in ("intro", "returns", "beaten", "escapes", "triumphs", "scar")
    }
    return told | {
        "id": key,
        "name": f"the {key}",
        "creature": creature,
        "minions": minions,
        "minion": "a helper",
        "sign": "a feather",
        "lair": {"name": f"the lair of {key}", "text": "{foe} is in.", "picture": picture},
        "undoing": {"text": "Undo it", "check": skill, "success": "Undone.", "failure": "Not undone."},
        "steps": [
            {"name": f"Step {n}.", "text": f"Step text {n}.", "effect": effect}
            for n, effect in enumerate((*effects, ""), start=1)
        ],
        "secrets": [
            {"line": f"Line {n}.", "text": f"Secret text {n}.", "effect": effect}
            for n, effect in enumerate(("", "frail", "slow", ""), start=1)
        ],
    }


def parts(system, places=6):
    picture = _CAST[system][3]
    choices = [
        {"text": "Set out", "then": "Off."},
        {"text": "Linger", "then": {"text": "Late.", "gives": ["day"]}},
    ]
    hook = {
        "about": "a baker",
        "text": "{client} asks.",
        "rescue": "Rescue",
        "saved": "Saved.",
        "lost": "Lost.",
    }
    keys = [f"p{n}" for n in range(places)]
    return {
        "hook": [
            hook
            | {"id": key, "name": f"Case of {key}", "client": key, "picture": picture, "choices": choices}
            for key in ("Anna", "Bice", "Carlo")
        ],
        "antagonist": [antagonist(system, key) for key in ("Crow", "Eel", "Moth")],
        "place": [
            {"id": key, "name": f"the yard {key}", "text": f"At {key}.", "picture": picture} for key in keys
        ],
        "case_scene": [scene(system, f"{key}s{n}", key) for key in keys for n in range(3)],
    }


def write_parts(system, written, name="parts"):
    folder = resources.user_packs_dir() / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.toml").write_text(f'system = "{system}"\nname = "{name}"\n', encoding="utf-8")
    (folder / "cases.toml").write_text(tomli_w.dumps(written), encoding="utf-8")
    return folder
