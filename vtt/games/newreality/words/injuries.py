"""The kinds of injury that the rulebook lists for each grade of wound."""

from vtt.games.newreality.model.values import Grade
from vtt.platform.i18n import N_

KINDS: dict[Grade, tuple[str, ...]] = {
    "light": (N_("Shallow cut"), N_("Scratch"), N_("Bruise"), N_("Knock"), N_("Burn"), N_("Chipped tooth")),
    "moderate": (N_("Deep cut"), N_("Partial fracture"), N_("Sprain"), N_("Bleeding"), N_("Displaced joint")),
    "severe": (
        N_("Dislocation"),
        N_("Fracture"),
        N_("Head injury"),
        N_("Temporary loss of a sense"),
        N_("Heavy bleeding"),
        N_("Laboured breathing"),
        N_("Torn tendon or ligament"),
    ),
    "crippling": (N_("Amputation"), N_("Destroyed organ"), N_("Unable to breathe")),
}
