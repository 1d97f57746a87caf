"""A scenario of three scenes that suits either game, in a pack of the user's."""

import wave

from PIL import Image

from vtt.campaign.access import Access, at_the_window
from vtt.campaign.campaign import Campaign
from vtt.engine.actions import Steps
from vtt.engine.commands import Command
from vtt.features.adventure.running import BeginScenario, SaveScenario
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources

FOES = {"angoli": "cultist", "newreality": "slime"}
SKILLS = {"angoli": "investigation", "newreality": "will"}

CARDS = """
[[scene]]
id = "quay"
name = "Quay"
picture = "quay.png"

[[scene]]
id = "rectory"
name = "Rectory"
picture = "rectory.png"

[[person]]
id = "anselmo"
name = "Don Anselmo"
description = "SECRET damp cuffs"
secret = "SECRET he feeds the Mother"
fights_as = "{foe}"

[[clue]]
id = "key"
name = "A wet key"
description = "It smells of brine."
secret = "SECRET it opens the crypt"

[[clue]]
id = "salt"
name = "Salt on the stairs"
description = "It leads down."

[[handout]]
id = "letter"
name = "The bishop's letter"
text = "Come at once. Tell nobody."
secret = "SECRET a forgery"

[[item]]
id = "lamp"
name = "Storm lamp"
description = "It never goes out."

[[adventure]]
id = "eels"
name = "The Eels"

[[adventure.scenes]]
id = "quay"
name = "The Quay"
picture = "quay"
text = "SECRET the ferry is late."
notes = "SECRET the ferryman is paid."
handouts = ["letter"]
sound = "rain.wav"

[[adventure.scenes]]
id = "rectory"
name = "The Rectory"
picture = "rectory"
text = "SECRET the door gives with a sigh."
notes = "SECRET he is in the cellar."
people = ["anselmo"]
clues = ["salt"]
items = ["lamp"]

[[adventure.scenes.checks]]
attempt = "Search the desk"
skill = "{skill}"
difficulty = 2
success = {{ text = "A false bottom.", gives = ["key"] }}
failure = "Only dust."

[[adventure.scenes]]
id = "crypt"
name = "The Crypt"
picture = "quay"
encounter.foes = ["{foe}"]
"""


def write_pack(system, change=lambda text: text):
    folder = resources.user_packs_dir() / "eels"
    if not folder.is_dir():
        folder.mkdir(parents=True)
        (folder / "pack.toml").write_text(f'system = "{system}"\n', encoding="utf-8")
        Image.new("RGB", (320, 180), "navy").save(folder / "quay.png")
        Image.new("RGB", (320, 180), "maroon").save(folder / "rectory.png")
        with wave.open(str(folder / "rain.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(1600))
    text = CARDS.format(foe=FOES[system], skill=SKILLS[system])
    (folder / "cards.toml").write_text(change(text), encoding="utf-8")
    return folder


def own_card(library, system, key):
    return next(card for card in library.cards(system) if card.id == f"eels/{key}")


def beginning(library: Library, system):
    """The commands that begin it."""
    story = own_card(library, system, "eels")
    return [SaveScenario(story), BeginScenario(story.id)]


def evening(path, system):
    """A campaign of two heroes in which it has just begun, and its master's access."""
    write_pack(system)
    library = Library()
    heroes = [AddHero(card) for card in library.cards(system) if card.kind == "hero"][:2]
    setup = [*heroes, *beginning(library, system)]
    campaign = Campaign.create(path, "Eels", GAMES[system], library, setup=setup, seed=1)
    return campaign, Access(campaign, library, at_the_window(campaign))


def do(access, outcome):
    """As the window would, but for what only a window can do."""
    match outcome := access.resolve(outcome):
        case Command():
            access.send(outcome)
        case Steps():
            for step in outcome.outcomes:
                do(access, step)
    return outcome


def told_in_public(campaign, access):
    lines = (line for moment in campaign.history() for line in campaign.lines(moment, public=True))
    return " ".join(map(str, lines)) + repr(access.chronicle(public=True))
