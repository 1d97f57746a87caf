"""Preparing an evening of three scenes, through the widgets alone."""

import wave

from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.support.window import LEFT, PLAIN
from vtt.qt.pages.author.editor import ScenarioEditor
from vtt.qt.widgets.keyed_list import KeyedList

FOES = {"angoli": ("Creature", "Cultist"), "newreality": ("Mob", "Slime")}
SKILLS = {"angoli": "Investigation", "newreality": "Will"}
SCENES = ("The Quay", "The Rectory", "The Crypt")


def picture(path, colour="navy"):
    Image.new("RGB", (320, 180), colour).save(path)
    return path


def sound(path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(1600))
    return path


def pdf(path, *colours):
    first, *others = (Image.new("RGB", (210, 297), colour) for colour in colours)
    first.save(path, save_all=True, append_images=others)
    return path


def editor_of(master):
    return master.find(ScenarioEditor, within=master.window)


def finish_reading(master):
    master.settle()
    editor_of(master).intake.job.finish()
    master.settle()


def drop_on(master, field, *files):
    data, window = QMimeData(), master.window.windowHandle()
    data.setUrls([QUrl.fromLocalFile(str(file)) for file in files])
    point = window.mapFromGlobal(QPointF(field.mapToGlobal(field.rect().center())))
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(window, kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def drop(master, *files):
    """On the text to read aloud, which must not take them for text."""
    drop_on(master, editor_of(master).sheet.form.fields["text"], *files)
    finish_reading(master)


def drop_picture(master, file, role="The scene’s picture"):
    drop(master, file)
    master.choose(file.name, role)
    master.click("Add")
    finish_reading(master)


def new_card(master, kind, **fields):
    master.click(kind)
    master.pick("New…")
    for name, text in fields.items():
        master.fill(name, text)
    master.click("Save")


def prepare_evening(master, folder, system):
    """From an open campaign to its table, with The Eels begun. Every secret has SECRET in it."""
    master.tab("Prepare", "Scenarios")
    master.fill("A new scenario’s name", "The Eels", then="Return")
    for number, (name, colour) in enumerate(zip(SCENES, ("navy", "maroon", "teal"), strict=True)):
        if number:
            master.click("Add a scene")
        master.fill("The scene’s name", name)
        master.fill("What you read aloud", f"{name} is cold.")
        master.fill(editor_of(master).sheet.form.fields["notes"], f"SECRET of {name}")
        drop_picture(master, picture(folder / f"place {number}.png", colour))

    master.tab("Checks and encounter")
    master.click("Add a foe")
    master.pick(*FOES[system])
    master.tab("Scene")
    drop(master, pdf(folder / "Plan.pdf", "white", "red"))
    master.click(master.cell(master.find(KeyedList, "Pages"), "2"))
    master.click("Use this page")
    finish_reading(master)

    master.click(master.cell(editor_of(master).order.list, "The Rectory"))
    drop(master, sound(folder / "rain.wav"))
    new_card(master, "Person", Name="Don Anselmo", Secret="SECRET he feeds the Mother")
    new_card(master, "Clue", Name="A wet key", Description="It smells of brine.")
    new_card(master, "Handout", Name="The letter", Text="Come at once. Tell nobody.")
    master.tab("Checks and encounter")
    master.click("Add a check")
    master.type("Search the desk")
    master.fill("Skill", SKILLS[system])
    master.fill("Difficulty", "11")
    master.click("Gives")
    master.pick("Clue", "A wet key")
    master.click("Run at the table")
