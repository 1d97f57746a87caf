"""Writing a scenario in the window."""

import pytest
from PySide6.QtWidgets import QApplication, QListView

from tests.support.pdf import read_pdf, squeezed
from tests.support.preparing import FOES, SCENES, drop, drop_picture, editor_of, picture, prepare_evening
from tests.support.scenarios import write_pack
from vtt.features.adventure.running import scenario_of
from vtt.features.scenario.menus import EditScenario
from vtt.packs.archives import plan_archive
from vtt.packs.drafts import drafts_of
from vtt.packs.library import Library
from vtt.platform.i18n import localise
from vtt.qt.shell.rehearsal import Rehearsal
from vtt.qt.widgets.jobs import Job

GAMES = ("angoli", "newreality")
SOLO = {"angoli": "The Thirteenth Stroke", "newreality": "Still Online"}


def on_disk(system="angoli"):
    return [draft for draft in drafts_of(Library(), system) if draft.pack.own]


def titles(master):
    return [localise(scene.title) for scene in editor_of(master).draft.script.scenes]


def begin_writing(master):
    master.open().tab("Prepare")
    master.fill("A new scenario’s name", "Eels", then="Return")
    return editor_of(master)


def open_story(master, name):
    master.click(master.cell(master.find(QListView, "Scenarios"), name))
    master.click("Edit")
    return editor_of(master)


@pytest.mark.parametrize("system", GAMES)
def test_an_evening_is_prepared_through_the_widgets(master, tmp_path, system):
    prepare_evening(master.open(system=system), tmp_path, system)
    [story] = master.state.scenarios
    _quay, rectory, crypt = story.scenes
    assert master.state.staging.running.scenario == story.id
    assert [(one.name, one.notes) for one in story.scenes] == [(name, f"SECRET of {name}") for name in SCENES]
    assert len({master.campaign.picture(scene.picture) for scene in story.scenes} - {None}) == 3
    assert master.campaign.picture(rectory.sound.key) == (tmp_path / "rain.wav").read_bytes()
    cards = story.held_cards()
    named = (*rectory.people, *rectory.handouts, *rectory.checks[0].success.gives, *crypt.handouts)
    assert [cards[key].name for key in named] == ["Don Anselmo", "The letter", "A wet key", "Plan"]
    assert (rectory.checks[0].difficulty, sum(crypt.encounter.against(1).values())) == (11, 1)


@pytest.mark.parametrize("system", GAMES)
def test_going_through_every_field_of_a_shipped_adventure_changes_nothing(master, system):
    master.open(system=system).tab("Prepare")
    editor = open_story(master, SOLO[system])
    before = editor.draft.script
    for tab in (0, 1):
        editor.tabs.setCurrentIndex(tab)
        for scene in before.scenes:
            editor.go_to(scene.id)
            assert editor.sheet.form.value() == scene
    master.click("‹ Scenarios")
    assert not on_disk(system)


def test_scenes_are_copied_moved_and_deleted_and_each_step_is_undone(master):
    begin_writing(master)
    master.fill("The scene’s name", "Quay")
    for control in ("Add a scene", "Duplicate", "Move the scene up", "Move the scene up"):
        master.click(control)
    assert titles(master) == ["Scene 2 (copy)", "Quay", "Scene 2"]
    master.click("Delete")
    master.click("↶ Undo: Delete Scene 2 (copy)")
    master.press(*["Ctrl+Z"] * 4)
    assert titles(master) == ["Quay"]
    assert [scene.name for scene in on_disk()[0].script.scenes] == ["Quay"]


def test_what_is_still_being_typed_is_kept_when_the_window_closes(master):
    begin_writing(master)
    master.tab("Checks and encounter")
    master.click("Add a check")
    master.type("Listen")
    master.quit()
    assert on_disk()[0].script.scenes[0].checks[0].attempt == "Listen"
    assert not master.start().notice


def test_what_is_typed_after_adding_a_scene_is_its_name(master):
    editor = begin_writing(master)
    master.click("Add a scene")
    master.type("The bell tower")
    editor.flush()
    assert titles(master) == ["Scene 1", "The bell tower"]


def test_a_problem_is_listed_and_a_click_goes_to_its_field(master):
    editor = begin_writing(master)
    master.tab("Choices and links")
    master.click("Add a choice")
    master.tab("Scene")
    master.click("Add a scene")
    master.click(master.cell(editor.problems, "Scene 1, choice 1, text: it is empty"))
    assert QApplication.focusWidget().accessibleName() == "What the player may do"
    master.type("Knock")
    editor.flush()
    assert not editor.problems.isVisible()


def test_a_drag_in_the_graph_links_two_scenes(master):
    editor = begin_writing(master)
    master.click("Add a scene")
    master.tab("Choices and links")
    master.drag(*(editor.graph.mapToGlobal(box.center().toPoint()) for box in editor.graph.boxes.values()))
    assert [choice.then.to for choice in editor.draft.script.scenes[0].choices] == ["scene-2"]


def test_dropped_files_become_cards_and_bad_ones_are_named(master, tmp_path):
    editor = begin_writing(master)
    drop_picture(master, picture(tmp_path / "don_anselmo.png"), "Person")
    for name, data in (
        ("note.txt", b"Come."),
        ("torn.pdf", b"%PDF"),
        ("rain.m4a", b"\0\0\0 ftypM4A "),
        ("a.exe", b""),
    ):
        (tmp_path / name).write_bytes(data)
    drop(master, *(tmp_path / name for name in ("note.txt", "torn.pdf", "rain.m4a", "a.exe")))
    person, note = (editor.desk.card(key) for key in (*editor.scene.people, *editor.scene.handouts))
    assert (person.name, bool(person.picture), note.text, editor.scene.text) == (
        "Don anselmo",
        True,
        "Come.",
        "",
    )
    assert all(word in master.notice for word in ("torn.pdf", "M4A", "a.exe"))


def test_editing_a_person_from_the_workshops_editor_is_undone(master):
    write_pack("angoli")
    master.start().window.show_workshop("angoli")
    master.settle()
    master.tab("Scenarios")
    editor = open_story(master, "The Eels")
    editor.go_to(next(scene.id for scene in editor.draft.script.scenes if scene.people))
    master.settle()
    master.click("Don Anselmo")
    master.fill("Name", "Don Abbondio")
    master.click("Save")
    assert editor.desk.name_of("anselmo") == "Don Abbondio"
    master.click("↶ Undo")
    assert editor.desk.name_of("anselmo") == "Don Anselmo"


@pytest.mark.parametrize("name", ["The Eels", SOLO["angoli"]])
def test_a_trial_starts_at_the_open_scene_and_leaves_the_campaign_alone(master, name):
    write_pack("angoli")
    before = master.open().state
    master.tab("Prepare")
    editor = open_story(master, name)
    editor.go_to(wanted := editor.draft.script.scenes[1].id)
    master.click("Try it")
    assert isinstance(master.front, Rehearsal)
    context = master.front.campaign_screen.context
    if context.controller.solo:
        master.press("1")
    state = context.ask(lambda at: at.state)
    assert (state.adventure.at if state.adventure else state.staging.running.scene) == wanted
    master.click("Back to the editor")
    assert (master.front, master.state) == (master.window, before)


def test_the_booklet_has_the_secrets_and_then_the_handouts_without_them(master, tmp_path):
    write_pack("angoli")
    master.open().tab("Prepare")
    master.click("Booklet…")
    dialog = master.dialog
    master.click("Save as PDF…")
    master.choose_file(tmp_path / "eels.pdf")
    while dialog.saving.progress.isVisible():
        master.settle()
    *chapters, handout = (squeezed(page.text) for page in read_pdf(tmp_path / "eels.pdf"))
    assert all(
        squeezed(words) in "".join(chapters)
        for words in ("SECRET he feeds the Mother", "It smells of brine.")
    )
    assert "Comeatonce.Tellnobody." in handout
    assert "SECRET" not in handout


def test_an_editor_left_open_in_one_tab_does_not_undo_the_work_of_the_other(master):
    begin_writing(master)
    master.tab("Workshop", "Scenarios")
    open_story(master, "Eels")
    master.tab("Checks and encounter")
    master.click("Add a check")
    master.type("Listen")
    master.tab("Prepare")
    assert [check.attempt for check in on_disk()[0].script.scenes[0].checks] == ["Listen"]
    assert open_story(master, "Eels").draft.script == on_disk()[0].script


def test_the_table_opens_the_editor_and_goes_on_with_the_copy_of_a_ready_made_scenario(master):
    master.open().tab("Prepare")
    master.click("Run at the table")
    [shipped] = master.state.scenarios
    master.page.context.do(EditScenario(shipped.id, shipped.scenes[1].id), master.page)
    master.settle()
    master.fill("The scene’s name", "Mine")
    master.tab("Table")
    running = scenario_of(master.state)
    assert (running.id, running.scenes[1].name) == (on_disk()[0].id, "Mine")


@pytest.mark.parametrize("system", GAMES)
def test_an_encounter_of_the_campaign_goes_into_the_shared_zip(master, tmp_path, monkeypatch, system):
    master.open(system=system).tab("Prepare", "Encounters")
    master.fill("A new encounter’s name", "Cellar", then="Return")
    master.click("Add")
    master.pick(FOES[system][1])
    master.tab("Scenarios")
    master.fill("A new scenario’s name", "Eels", then="Return")
    master.tab("Checks and encounter")
    master.click("Add a foe")
    master.pick("Encounter", "Cellar")
    master.click("Share…")
    master.choose_file(tmp_path / "eels.zip")
    for job in master.window.findChildren(Job):
        job.finish()
    master.quit()
    monkeypatch.setenv("VTT_DATA_DIR", str(tmp_path / "elsewhere"))
    plan_archive(Library(), tmp_path / "eels.zip", "Gift", system)[0].save()
    story = on_disk(system)[0].playable
    [foe] = story.held_cards()[story.scenes[0].encounter].foes
    assert (localise(foe.card.name), bool(foe.card.picture)) == (FOES[system][1], True)
