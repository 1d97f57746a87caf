"""What the sweep does. Each part runs in a process of its own, at one size, with an empty data folder."""

import io
import os
import random
import shutil
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtWidgets import QLineEdit

from tests.benchmarks import sweep_crawl as crawl
from tests.benchmarks.sweep_inputs import Inputs
from tests.benchmarks.sweep_stopwatch import Stopwatch, Taken, measured
from tests.support.adventures import shipped, solo_setup
from tests.support.phones import LOOPBACK, Table
from vtt import cli
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import catalogue
from vtt.campaign.files.backups import back_up
from vtt.features.maps import commands as on_map
from vtt.features.stage.commands import AddCreatures, StartEncounter, StartSession
from vtt.features.stage.presenting import GiveProp
from vtt.features.stage.props import Prop
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.packs.references import key_of
from vtt.platform import resources
from vtt.platform.i18n import localise
from vtt.qt.app import make_application
from vtt.qt.art.drawings import prepare_deck
from vtt.qt.phones import networks
from vtt.qt.shell.tabs import load_pages

_HEROES = {"angoli": "ada", "newreality": "kael"}
_SAMPLE_FOES = 6


def _install(*packs: Path) -> None:
    for pack in packs:
        shutil.copytree(pack, resources.user_packs_dir() / pack.name)


def _among_campaigns(path: Path) -> Path:
    resources.campaigns_dir().mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(path, resources.campaigns_dir()))


def _out(name: str) -> Path:
    return Path(os.environ["VTT_DATA_DIR"], name)


def _own(master: Stopwatch, system: str, kind: str) -> list:
    return [e.card for e in master.window.library.offered(system) if e.pack.own and e.card.kind == kind]


def _party(system: str) -> list:
    return [one for one in GAMES[system].sample(shipped(system)) if not isinstance(one, StartEncounter)]


def _play(master: Stopwatch, inputs: Inputs, system: str, setup: list, *, tv: bool = True) -> None:
    path, library = catalogue.free_path("Sweep"), master.window.library
    master.play(Campaign.create(path, "Sweep", GAMES[system], library, setup=setup, seed=inputs.seed), tv=tv)


def _crowd(inputs: Inputs, system: str, cards: list) -> list:
    """They join the sample fight."""
    more = max(1, inputs.count["creatures"] - _SAMPLE_FOES)
    sample = GAMES[system].sample(shipped(system))[-1]
    return [sample, *(AddCreatures(card, reveal=True) for card in cards[:more])]


def _fight(master: Stopwatch, feature: str) -> None:
    with master.action(feature, "twelve presses of Space", wait=False):
        for _press in range(12):
            master.press("Space")
            master.watch(0.06)
            master.back_out()
    with master.action(feature, "undo and redo", wait=False):
        master.press("Ctrl+Z", "Ctrl+Shift+Z")


def workshop(master: Stopwatch, inputs: Inputs) -> None:
    _install(inputs.bestiary("angoli"))
    action = partial(master.action, "Workshop")
    for name in ("a pack never read before", "a large pack"):
        # Its time counts, but there is no window yet to stall.
        with master.action("Starting", name):
            master.begin()
        master.taken[-1].stall = 0
    with action("opening it"):
        master.click("Card workshop")
    page = master.window.centralWidget().page
    with action("searching"):
        master.fill(page.gallery.search, "fog c", then="")
        master.fill(page.gallery.search, "", then="")
    with action("opening a card"):
        master.click("Edit")
    master.fill("Name", "Renamed")
    with action("saving a card"):
        master.click("Save")
    for name, key in {"undo": "Ctrl+Z", "redo": "Ctrl+Shift+Z"}.items():
        with action(name):
            master.press(key)
    with action("a new card"):
        master.click("Duplicate")
        master.fill("Pack", "many-angoli")
        master.click("Save")
    with action("deleting a card"):
        master.click("Delete")
    for suffix, entry in {"csv": "A CSV", "xlsx": "An Excel", "zip": "One zip"}.items():
        with master.action("Exporting cards", suffix, flat=True):
            master.click("Export")
            master.pick("many-angoli", entry)
            master.choose_file(_out(f"cards.{suffix}"))
    for file in (inputs.spreadsheet(), inputs.tables(), _out("cards.zip")):
        with master.action("Importing cards", f"reading a {file.suffix}"):
            master.call(partial(page.exchange.take_files, [file]))
        with master.action("Importing cards", f"saving a {file.suffix}"):
            master.click(master.dialog.ok) if master.dialog.ok.isEnabled() else master.press("Esc")
    with action("deleting a pack, and undoing that"):
        master.click("Delete a pack")
        master.pick("many-angoli")
        master.wait()
        master.press("Ctrl+Z")


def printing(master: Stopwatch, inputs: Inputs) -> None:
    _install(inputs.to_print())
    master.begin()
    master.click("Card workshop")
    master.choose("Pack", "paper")
    with master.action("Printing cards", "the preview", flat=True):
        master.click("Print…")
    with master.action("Printing cards", "the PDF", flat=True):
        master.click("Save as PDF")
        master.choose_file(_out("cards.pdf"))


def pages(system: str, master: Stopwatch, inputs: Inputs) -> None:
    """A master's campaign, with a large pack, in a large fight."""
    _install(inputs.bestiary(system))
    name = GAMES[system].name
    master.begin()
    _play(
        master, inputs, system, [*_party(system), *_crowd(inputs, system, _own(master, system, "creature"))]
    )
    _fight(master, f"A fight, {name}")
    crawl.tabs(master, name)
    crawl.menus(master, name)


def solo(system: str, master: Stopwatch, inputs: Inputs) -> None:
    name, setup = f"solo, {GAMES[system].name}", solo_setup(system, _HEROES[system])
    _install(inputs.bestiary(system))
    master.begin()
    foes = _own(master, system, "creature")
    _play(master, inputs, system, setup, tv=False)
    crawl.tabs(master, name, ("party", "adventure", "bestiary", "options"))
    with master.action(f"Rewards, {name}", "the shop"):
        master.press("L")
    crawl.buttons(master, f"Rewards, {name}", master.page, set())
    master.back_out()
    master.tab("Adventure")
    with master.action(f"A case, {name}", "dealing it"):
        master.click(master.cell(master.page.shelf, "A new "))
        master.click("Deal a")
    with master.action(f"A case, {name}", "six choices", wait=False):
        for _choice in range(6):
            master.press("1")
            master.watch(0.05)
    master.back_out()
    _play(master, inputs, system, [*setup, *_crowd(inputs, system, foes)], tv=False)
    _fight(master, f"A fight, {name}")


def scenario(master: Stopwatch, inputs: Inputs) -> None:
    _install(inputs.scenario("angoli"))
    one_shot = next(card for card in shipped("angoli") if card.kind == "adventure" and card.needs_master)
    sound, plan, action = inputs.sound(), inputs.map(), partial(master.action, "Writing a scenario")
    master.begin()
    _play(master, inputs, "angoli", _party("angoli"))
    with action("the list"):
        master.tab("Prepare", "Scenarios")
    from vtt.qt.pages.author.editor import ScenarioEditor

    with action("opening the editor"):
        master.click("Edit")
    editor = master.find(ScenarioEditor)
    with action("typing"):
        master.fill("What you read aloud", "It rains.")
    with action("another scene"):
        master.click(master.cell(editor.order.list, "Scene 3"))
    for title in ("Checks and encounter", "Choices and links", "Scene"):
        with action(title):
            master.tab(title)
    with action("adding a scene, and undoing that"):
        master.click("Add a scene")
        master.press("Ctrl+Z")
    for field, file in {"sound": sound, "map": plan}.items():
        with action(f"adding a {field}"):
            master.call(partial(editor.intake.take, "s0", field, file))
    master.back_out()
    with action("taking a shipped card"):
        master.click("Item")
        master.pick("Item", localise(next(card for card in shipped("angoli") if card.kind == "item").name))
    with action("going to another tab after a change"):
        master.tab("Table")
    master.tab("Prepare")
    with master.action("The booklet", "the PDF", flat=True):
        master.click("Booklet…")
        master.click("Save as PDF")
        master.choose_file(_out("booklet.pdf"))
    master.back_out()
    action = partial(master.action, "Running a scenario")
    with action("a trial run"):
        master.click("Try it")
    master.back_out()
    with action("beginning it"):
        master.click("Run at the table")
    with action("five scenes"):
        for _scene in range(5):
            master.press("Ctrl+Down")
    crawl.tabs(master, "in a scenario", ("table",))
    master.tab("Prepare")
    with master.action("Writing a scenario", "leaving the editor"):
        master.click("‹ Scenarios")
    with master.action("Writing a scenario", "deleting it, and undoing that"):
        master.click("Delete")
        master.press("Ctrl+Z")
    with master.action("Writing a scenario", "changing a ready-made one"):
        master.click(master.cell(master.page.scenarios.list, localise(one_shot.name)))
        master.click("Edit a copy")
        master.fill("The scene’s name", "Mine", then="Return")
        master.click("‹ Scenarios")
    with master.action("A case for a master", "dealing it"):
        master.click("Deal a case")


def maps(master: Stopwatch, inputs: Inputs) -> None:
    from tests.support.map_window import Mapper

    plan, action = inputs.map(), partial(master.action, "Maps")
    master.begin()
    _play(
        master,
        inputs,
        "newreality",
        [*_party("newreality"), GAMES["newreality"].sample(shipped("newreality"))[-1]],
    )
    mapper = Mapper(master)
    mapper.settle = master.wait
    with action("opening the page"):
        master.press("Shift+J")
    with action("adding a map"):
        mapper.drop_file(plan)
    key, (width, height), submit = mapper.view.key, mapper.view.size, master.page.context.submit
    with action("showing it on the TV"):
        for command in (on_map.ShowMap(key), on_map.SetFog(key, on_map.Everywhere(), False)):
            master.call(partial(submit, command))
    foe, chance = master.state.creatures[0].card, random.Random(inputs.seed)
    with action("placing the party and the foes"):
        master.call(partial(submit, on_map.PlaceParty(key, (width / 2, height / 2))))
        for _foe in range(5 * inputs.times):
            spot = chance.uniform(0, width), chance.uniform(0, height)
            master.call(partial(submit, on_map.PlaceCard(key, spot, foe)))
    with action("dragging a chip, by the metre"):
        mapper.drag(mapper.spot(master.state.heroes[0].id), (width / 2 + 2, height / 2 + 1))
    master.back_out()
    crawl.buttons(master, "Maps", mapper.page, set())
    _fight(master, "A fight on a map")


def journal(master: Stopwatch, inputs: Inputs) -> None:
    _install(inputs.scenario("angoli"))
    path, action = _among_campaigns(inputs.long_campaign()), partial(master.action, "Journal")
    master.begin()
    with Campaign(path, master.window.library.pictures) as campaign:
        for card in _own(master, "angoli", "handout"):
            campaign.submit(GiveProp(Prop(name=card.name, id=card.id, picture=card.picture, of=card.kind)))
    with master.action("Campaign files", "opening a long one"):
        master.call(partial(master.window.open_file, path))
    master.back_out()
    with action("opening it"):
        master.tab("Journal")
    with action("searching"):
        master.fill(master.find(QLineEdit, "Search"), "night", then="Return")
    master.fill(master.find(QLineEdit, "Search"), "", then="Return")
    with action("exporting as Markdown", flat=True):
        master.click("Export the chronicle…")
        master.choose("Format", "Markdown")
        master.click("Save as…")
        master.choose_file(_out("chronicle.md"))
    crawl.tabs(master, "a long campaign", ("journal",))


def files(master: Stopwatch, inputs: Inputs) -> None:
    heavy, old = (_among_campaigns(inputs.heavy_campaign(old=old)) for old in (False, True))
    library, action = Library(), partial(master.action, "Campaign files")
    for number in range(inputs.count["campaigns"]):
        with catalogue.create_sample(
            [*GAMES.values()][number % len(GAMES)], library, seed=number
        ) as campaign:
            light = campaign.path
    for _backup in range(inputs.count["campaigns"]):
        with Campaign(light) as campaign:
            campaign.submit(StartSession(), force=True)
        back_up(light, "session")
    master.begin()
    window = master.window
    with action("the home screen"):
        master.call(window.show_home)
    with action("earlier states"):
        master.call(lambda: window.do_chore("browse_history", catalogue.listing_of(light)))
    master.back_out()
    for name, path in {"a small one": light, "one full of pictures": heavy, "one of format 2": old}.items():
        # Its backup begins a moment later, and belongs to the next action.
        with action(f"opening {name}", wait=False):
            master.call(partial(window.open_file, path))
            master.until(lambda path=path: window.campaign and window.campaign.path == path)
            master.watch(0.2)
        master.back_out()
        with action(f"closing {name}, and the bin during its backup"):
            master.press("Ctrl+W")
            master.click("Bin")
        master.back_out()
    listing = catalogue.listing_of(heavy)
    with action("duplicating", flat=True):
        master.call(lambda: window.do_chore("duplicate", listing))
    with action("exporting", flat=True):
        master.call(lambda: window.do_chore("export", listing))
        master.choose_file(_out("exported.gettone"))
    with action("importing", flat=True):
        master.click("Import…")
        master.choose_file(_out("exported.gettone"))
    for start in ("open_sample", "open_one_shot"):
        with action(start.replace("open_", "a new ").replace("_", "-")):
            master.call(partial(getattr(window, start), "angoli"))


def phones(master: Stopwatch, inputs: Inputs) -> None:
    _install(inputs.scenario("angoli"))
    master.begin()
    foes = [card for card in shipped("angoli") if card.kind == "creature"] * inputs.times
    handouts = _own(master, "angoli", "handout")
    gifts = [GiveProp(Prop(name=one.name, id=one.id, picture=one.picture, of=one.kind)) for one in handouts]
    _play(master, inputs, "angoli", [*_party("angoli"), *gifts, *_crowd(inputs, "angoli", foes)])
    action = partial(master.action, "Phones", wait=False)
    # The phones' driver keeps the window running while it waits, and those turns count too.
    sys.modules[Table.__module__].until = lambda look: master.until(look) or look()
    with closing(Table()) as table:
        with action("opening the table to them"):
            table.open(master.window)
        with action("joining"):
            seated = [table.seat(hero.id) for hero in master.state.heroes]
            streams = [phone.listen() for phone in seated]
            for phone in seated:
                assert phone.ask("/").status == 200
            master.until(lambda: all(stream.parts for stream in streams))
        with action("their pictures"):
            for picture in sorted(streams[0].pictures())[:20]:
                assert seated[0].ask(picture).status == 200
        master.back_out()
        with action("twelve taps or keys"):
            for _step in range(12):
                taps = [
                    (phone, tap) for phone, one in zip(seated, streams, strict=True) for tap in one.taps()
                ]
                taps[0][0].act(tap=taps[0][1]) if taps else master.press("Space")
                master.watch(0.06)


def command_line(master: Stopwatch, inputs: Inputs) -> None:
    """Within this process, so without Python's own start."""
    _install(inputs.bestiary("angoli"), inputs.to_print(), inputs.scenario("angoli"))
    long, heavy = inputs.long_campaign(), inputs.heavy_campaign()
    hero, foe = (
        key_of(next(c for c in shipped("angoli") if c.kind == kind)) for kind in ("hero", "creature")
    )
    game, fights = ("--system", "angoli"), 20 * inputs.times
    commands = {
        "log": ("log", long),
        "verify, long": ("verify", long),
        "verify, with pictures": ("verify", heavy),
        "journal": ("journal", long, "-o", _out("chronicle.md")),
        "odds": ("odds", "angoli", "--cards", inputs.times, "--target", 9, "--damage", 2),
        "simulate": ("simulate", *game, "--hero", hero, "--foe", foe, "-n", fights, "--workers", 1),
        "adventure new": ("adventure", "new", *game, "--pack", "many-angoli", "--seed", inputs.seed),
        "cards list": ("cards", "list", "--json"),
        "cards check": ("cards", "check", "night-angoli"),
        "cards render": ("cards", "render", "night-angoli", "Who 1", "-o", _out("card.png")),
        "cards import": ("cards", "import", inputs.spreadsheet(), *game, "--pack", "Beasts"),
        "cards import, tables": (
            "cards",
            "import",
            inputs.tables(),
            *game,
            "--pack",
            "Omens",
            "--kind",
            "oracle",
        ),
        "cards export": ("cards", "export", "paper", "-o", _out("cards.zip")),
        "cards print": ("cards", "print", "paper", "-o", _out("cards.pdf")),
    }
    for name, words in commands.items():
        taken = Taken("Command line", name, flat=name in ("log", "journal", "cards print"))
        told, printed = io.StringIO(), _out("printed.txt").open("w", encoding="utf-8")
        with printed, redirect_stdout(printed), redirect_stderr(told), measured(taken):
            assert cli.main(list(map(str, words))) == 0, told.getvalue()
        master.taken.append(taken)


PARTS = {
    "workshop": workshop,
    "printing": printing,
    **{f"{part.__name__}-{game}": partial(part, game) for part in (pages, solo) for game in GAMES},
    **{part.__name__: part for part in (scenario, maps, journal, files, phones)},
    "cli": command_line,
}


def main(part: str, seed: str, times: str, results: str) -> None:
    make_application()
    networks.networks = lambda: [networks.Network(LOOPBACK, "Wi-Fi", wifi=True)]
    inputs = Inputs(int(seed), int(times))
    shutil.copytree(inputs.first_start(), resources.cache_dir(), dirs_exist_ok=True)
    assert Library(keep_copies=True).entries
    # The program does these in a thread, just after it starts.
    prepare_deck()
    load_pages()
    master, whole = Stopwatch(_out("")), Taken(part, "between its actions")
    with measured(whole):
        PARTS[part](master, inputs)
    Path(results).write_bytes(msgspec.json.encode(master.taken + [whole] * bool(whole.failure)))
    master.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
