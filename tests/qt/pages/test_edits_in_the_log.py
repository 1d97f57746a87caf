"""The log says what an edit changed, and tells a run of them once."""

from msgspec.structs import replace

from tests.support.angoli import ADA, TAME_GHOUL
from tests.support.angoli_window import FIGHT, PARTY
from vtt.engine.events import Who
from vtt.features.edits import as_one
from vtt.features.stage.commands import AddHero
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Skill, Weapon
from vtt.games.angoli.model.events import Edited
from vtt.games.angoli.words.log import describe
from vtt.games.newreality.model.cards import HeroCard


def watch(master):
    """The newest lines of a log that follows play, which one read afresh must agree with."""
    context = master.page.context
    live = context.history(context)
    context.controller.changed.connect(live.follow)
    live.fetchMore(live.index(-1))

    def newest(count):
        fresh = context.history(context)
        fresh.fetchMore(fresh.index(-1))
        lines = [[model.line(row).text for row in range(model.rowCount())] for model in (live, fresh)]
        assert lines[0] == lines[1]
        return lines[0][:count]

    return newest


def edit(master, **changes):
    assert master.page.context.submit(c.EditHero("h1", replace(master.state.heroes[0].card, **changes)))


def test_successive_edits_are_one_line_and_undo_takes_back_one_at_a_time(master):
    newest = watch(master.open(*PARTY))
    before = newest(1)
    for rank in (2, 3):
        edit(master, skills=(Skill("shooting", "spades", rank), *ADA.skills[1:]))
    edit(master, weapons=(*ADA.weapons, Weapon("Weapon")))
    edit(master, weapons=(*ADA.weapons, Weapon("knife")))
    assert newest(2) == ["Ada: Shooting 1 → 3, knife added", *before]
    master.press("Ctrl+Z", "Ctrl+Z")
    assert newest(2) == ["Ada: Shooting 1 → 3", *before]
    edit(master, armour=2)
    assert newest(2) == ["Ada: Shooting 1 → 3, Armour 0 → 2", *before]


def test_edits_that_cancel_out_leave_no_line_and_play_ends_a_run(master):
    newest = watch(master.open(*PARTY))
    before = newest(1)
    edit(master, armour=2)
    edit(master, armour=0)
    assert newest(1) == before
    master.press("Ctrl+Z", "Shift+D")
    edit(master, name="Adele", weapons=())
    assert newest(3) == [
        f"Adele: Name Ada → Adele, {ADA.weapons[0].name} removed",
        "The deck is shuffled",
        "Ada: Armour 0 → 2",
    ]


def test_plain_words_are_told_as_entries(master):
    edit(master.open(*PARTY), words=(*ADA.words, "Stubborn"))
    assert master.log()[-1] == "Ada: Stubborn added"


def test_a_creatures_changes_are_the_masters_alone(master):
    public = master.open(*FIGHT).log(public=True)
    master.page.context.submit(c.EditCreature("c1", replace(TAME_GHOUL, armour=4)))
    assert (master.log()[-1], master.log(public=True)) == ("Ghoul 1: Armour 1 → 4", public)


def test_an_old_logs_edits_still_read():
    old = Edited(Who("h1", "Ada", "hero"), "card")
    assert describe(as_one([old, old])).text == "Card edited: Ada"


def test_what_is_typed_on_the_sheet_is_told(master):
    newest = watch(master.open(AddHero(HeroCard(name="Dott.ssa Livia Sarti")), system="newreality"))
    master.tab("Party")
    assert master.page.sheet.form.fields["short_name"].placeholderText() == "Livia"
    master.fill("Will", "9")
    master.fill("Short name", "Doc")
    assert newest(1) == ["Dott.ssa Livia Sarti: Will 6 → 9, Short name — → Doc"]
