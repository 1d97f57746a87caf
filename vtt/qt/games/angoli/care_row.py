"""One hero's line on the Aftermath page."""

from PySide6.QtWidgets import QWidget

from vtt.engine.actions import Action, Menu
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.skills import FIRST_AID, MEDICINE, PSYCHOLOGY, skill_of, trained
from vtt.games.angoli.model.state import DOCTOR, Actor, Care, Hero, State
from vtt.games.angoli.rules.checks import healing_difficulty, healing_skill
from vtt.games.angoli.rules.play import hero_in, who
from vtt.games.angoli.rules.tokens import MOST_TOKENS
from vtt.games.angoli.rules.wounds import gives_first_aid
from vtt.games.angoli.views.rosters import front_of
from vtt.games.angoli.words import faces, names
from vtt.platform.i18n import N_, _
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.widgets.basics import column, holder, label, row, set_tone, yielding
from vtt.qt.widgets.fields import ChoiceField, NumberField
from vtt.qt.widgets.forms import Form

COLUMN_TITLES = (
    N_("Hero"),
    N_("First Aid"),
    N_("Share"),
    N_("Care for wounds"),
    N_("Care for Nerve"),
    N_("Stays"),
    N_("Before → after"),
)


def _helpers(state: State) -> list[Hero]:
    """The most skilled first."""
    able = (hero for hero in state.heroes if hero.standing and not hero.absent)
    return sorted(able, key=lambda hero: -healing_skill(hero).rank)


def best_treatment(context: Context) -> c.Stabilise | None:
    """The first hero whom the rules let someone stabilise, with the best healer."""
    state: State = context.state
    treatments = (c.Stabilise(helper.id, hero.id) for hero in state.heroes for helper in _helpers(state))
    return next((one for one in treatments if context.controller.objection(one) is None), None)


class CareRow:
    def __init__(self, page: Page, hero_id: str) -> None:
        self._page = page
        self._id = hero_id
        self._portrait, self._name, self._status = label(), yielding(label()), yielding(label("", "muted"))
        self._portrait.setScaledContents(True)
        self._portrait.setFixedSize(48, 48)
        self.treat = page.context.menu_button("", self._helpers_menu)
        self.share = NumberField(0, MOST_TOKENS, name=_("Share"))
        self.preview = label()
        identity = holder(row(self._portrait, (column(self._name, self._status, spacing=0), 1)))
        identity.setMinimumWidth(190)
        self.care = Form(Care(), identity)
        places = {place: _(name) for place, name in names.INSTITUTION_NAMES.items()}
        self.cells: list[QWidget] = [
            identity,
            self.treat,
            self.share,
            self.care.bind("wounds", ChoiceField({}, _("Care for wounds")).narrow(10)),
            self.care.bind("nerve", ChoiceField({}, _("Care for Nerve")).narrow(10)),
            self.care.bind("institution", ChoiceField(places, _("Stays"))),
            self.preview,
        ]
        self.care.edited.connect(self._save_care)

    @property
    def _state(self) -> State:
        state: State = self._page.context.state
        return state

    def show(self, hero: Hero, rested: Actor | None) -> None:
        state = self._state
        self._portrait.setPixmap(portrait_pixmap(front_of(hero), self._page.context.pictures, 96))
        self._name.setText(str(who(hero)))
        purse = names.count_tokens(hero.tokens) if state.rules.tokens else ""
        self._status.setText(" · ".join(filter(None, (names.status(hero), purse))))
        self._show_first_aid(hero)
        self.share.setEnabled(state.pot > 0)
        self.share.setVisible(state.rules.tokens)
        for track, skill in (("wounds", MEDICINE), ("nerve", PSYCHOLOGY)):
            others = (other for other in state.heroes if other is not hero and other.condition != "dead")
            able = {
                o.id: str(who(o)) if o.can_care else f"{who(o)} ({names.status(o)})"
                for o in others
                if (o.can_care and trained(o.card, skill)) or o.id == getattr(hero.care, track)
            }
            self.care.fields[track].set_choices({"": _("Nobody"), **able, DOCTOR: _("A doctor")})
        self.care.load(hero.care)
        for field in self.care.fields.values():
            field.setEnabled(hero.condition != "dead")
        after = rested or hero
        tracks = (
            (_("HP"), hero.hit_points, after.hit_points, hero.card.hit_points),
            (_("Nerve"), hero.nerve, after.nerve, hero.card.nerve),
        )
        self.preview.setText(
            "\n".join(
                f"{name} {now}/{most}" + (f" → {then}/{most}" if then != now else "")
                for name, now, then, most in tracks
            )
        )
        set_tone(
            self.preview, "good" if (after.hit_points, after.nerve) != (hero.hit_points, hero.nerve) else ""
        )

    def _show_first_aid(self, hero: Hero) -> None:
        hurt = hero.condition != "dead" and hero.hit_points < hero.card.hit_points
        self.treat.setEnabled(hurt)
        set_tone(self.treat, "")
        if hero.condition == "dying":
            self.treat.setText(_("Rescue") + " ▾")
        elif hurt and not hero.treated:
            self.treat.setText(
                _("Stabilise, difficulty {number}").format(number=healing_difficulty(hero)) + " ▾"
            )
        else:
            self.treat.setText(_("Treated") + " ▾" if hurt else "—" if not hero.standing else _("Unhurt"))

    def mark_as_next(self) -> None:
        self.treat.setText(f"{self.treat.text().removesuffix(' ▾')} · {_('Space')} ▾")
        set_tone(self.treat, "primary")

    def _helpers_menu(self) -> Menu:
        """The untrained are listed too, since the master may allow them."""
        state = self._state
        dying = hero_in(state, self._id).condition == "dying"
        for ally in filter(gives_first_aid, state.standing("ally") if dying else ()):
            yield Action(str(who(ally)), c.Rescue(ally.id, self._id))
        for helper in _helpers(state):
            command = c.Rescue(helper.id, self._id) if dying else c.Stabilise(helper.id, self._id)
            skill = skill_of(helper.card, FIRST_AID) if dying else healing_skill(helper)
            yield Action(f"{who(helper)} · {faces.skill_words(skill)}", command)

    def _save_care(self) -> None:
        if self.care.value() != hero_in(self._state, self._id).care:
            self._page.submit_or_revert(c.SetCare(self._id, self.care.value()))
