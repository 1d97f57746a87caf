"""A scenario being written, and the files that it takes in."""

from pathlib import PureWindowsPath

import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfWriter

from tests.support.preparing import pdf
from tests.support.scenarios import write_pack
from vtt.engine.errors import UserError
from vtt.features.adventure.format import Choice, Path
from vtt.packs.archives import export_archive, plan_archive
from vtt.packs.drafts import drafts_of, new_draft
from vtt.packs.handouts import read_text
from vtt.packs.library import Library
from vtt.packs.pictures import pdf_pages, portraits
from vtt.packs.rehearsing import _entered_at

GAMES = ("angoli", "newreality")


def own(library, system="angoli"):
    return [draft for draft in drafts_of(library, system) if draft.pack.own]


def files_as_read(library, story):
    """With each sound's bytes in place of its key."""
    sounds = (
        one.sound and replace(one.sound, key=library.pictures.read(one.sound.key)) for one in story.scenes
    )
    return [replace(scene, sound=sound) for scene, sound in zip(story.scenes, sounds, strict=True)]


def noting(draft, notes):
    draft.change("", draft.script.amended(draft.script.scenes[0].id, lambda one: replace(one, notes=notes)))


@pytest.mark.parametrize("system", GAMES)
def test_a_copy_of_every_shipped_story_is_written_back_unchanged(system):
    library = Library()
    shipped = drafts_of(library, system)
    assert shipped
    for original in shipped:
        copy = original.editable()
        assert not copy.flaws()
        copy.change("", replace(copy.script, name="Mine"))
        story, before = copy.publish(), original.playable
        assert files_as_read(library, story) == files_as_read(library, before)
        assert (story.held_cards(), story.description) == (before.held_cards(), before.description)
        assert story.needs_master == before.needs_master
    assert not Library().problems


def test_looking_at_a_shipped_story_writes_nothing():
    library = Library()
    drafts_of(library, "angoli")[0].editable().publish()
    assert not own(Library())


def test_a_half_written_story_is_kept_and_its_last_sound_version_still_plays():
    draft = new_draft(Library(), "angoli", "Eels")
    noting(draft, "sound")
    draft.publish()
    broken = (Choice("Go", then=Path("nowhere")),)
    draft.change("", draft.script.amended("scene-1", lambda one: replace(one, notes="later", choices=broken)))
    assert draft.publish() is None
    [found] = own(library := Library())
    assert found.script == draft.script
    assert [(one.scene, one.field) for one in found.flaws()] == [("scene-1", "choices[1].then")]
    assert (found.playable.scenes[0].notes, library.problems) == ("sound", [])


@pytest.mark.parametrize("name", ["Aux", "con", "COM1"])
def test_a_sound_is_not_named_after_a_device_of_windows(name):
    data = (write_pack("angoli") / "rain.wav").read_bytes()
    [draft] = own(Library())
    assert PureWindowsPath(draft.keep_sound(name, data)).name == f"{name.lower()}-sound.wav"


def test_two_writers_of_one_story_both_keep_their_words():
    new_draft(Library(), "angoli", "Eels").publish()
    [first], [second] = own(Library()), own(Library())
    for draft, notes in ((first, "mine"), (second, "yours")):
        noting(draft, notes)
        draft.publish()
    found = {one.script.name: one.script.scenes[0].notes for one in own(Library())}
    assert found == {"Eels": "mine", "Eels (copy)": "yours"}


def test_deleting_takes_the_draft_too_and_is_undone():
    draft = new_draft(library := Library(), "angoli", "Eels")
    draft.publish()
    noting(draft, "unpublished")
    draft.save()
    step = draft.delete()
    assert not own(library)
    step.undo()
    assert [one.script for one in own(library)] == [draft.script]


def test_a_zip_brings_the_pictures_and_the_sound_to_another_machine(tmp_path, monkeypatch):
    folder = write_pack("angoli")
    [draft] = own(library := Library())
    export_archive(library, draft.pack, tmp_path / "eels.zip")
    monkeypatch.setenv("VTT_DATA_DIR", str(tmp_path / "elsewhere"))
    plan, problems = plan_archive(Library(), tmp_path / "eels.zip", "Gift", "angoli")
    plan.save()
    [found] = own(library := Library())
    assert (found.script, problems, library.problems) == (draft.script, [], [])
    wanted = {(folder / name).read_bytes() for name in ("quay.png", "rectory.png", "rain.wav")}
    assert {library.pictures.read(key) for key in found.playable.files()} >= wanted


@pytest.mark.parametrize("system", GAMES)
def test_a_solo_adventure_can_be_entered_at_any_scene(system):
    story = next(one.playable for one in drafts_of(Library(), system) if not one.script.master)
    for scene in story.scenes[1:]:
        assert _entered_at(story, scene).scenes[0].choices[0].then.to == scene.id


def test_the_chosen_page_of_a_pdf_becomes_a_picture(tmp_path):
    path = pdf(tmp_path / "due pagine è.pdf", "white", "red")
    assert pdf_pages.page_count(path) == 2
    with portraits.opened(pdf_pages.page_picture(path, 1)) as page:
        assert isinstance(page, Image.Image)
        assert page.height == portraits.LONGEST_SCENE
        assert page.getpixel((900, 900)) == pytest.approx((255, 0, 0), abs=8)


def test_a_pdf_that_cannot_be_used_says_why(tmp_path, monkeypatch):
    locked = PdfWriter(pdf(tmp_path / "long.pdf", "white", "red"))
    locked.encrypt("word", algorithm="RC4-128")
    locked.write(tmp_path / "locked.pdf")
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.4\n")
    with (tmp_path / "huge.pdf").open("wb") as huge:
        huge.truncate(pdf_pages.MOST_MEGABYTES * 1_000_000 + 1)
    monkeypatch.setattr(pdf_pages, "MOST_PAGES", 1)
    reasons = {
        "locked": "encrypted",
        "torn": "damaged",
        "gone": "cannot be",
        "huge": "300 MB",
        "long": "pages",
    }
    for name, reason in reasons.items():
        with pytest.raises(UserError, match=f"{name}.pdf.*{reason}"):
            pdf_pages.page_count(tmp_path / f"{name}.pdf")


def test_a_text_is_read_in_its_encoding_and_up_to_its_limit(tmp_path):
    path = tmp_path / "note.txt"
    path.write_text("Perché no?", encoding="utf-16")
    assert read_text(path) == "Perché no?"
    path.write_text("a" * 4001, encoding="utf-8")
    with pytest.raises(UserError, match="4000 characters"):
        read_text(path)
