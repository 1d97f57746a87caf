"""Every reason for which the rules say no, with its sentence."""

from enum import Enum

from vtt.platform.i18n import N_


class Why(Enum):
    NOTHING_DUE = N_("Nothing is due. Add a foe, start an encounter or call for a check.")
    NO_ENEMIES = N_("A fight needs two sides. Add a foe, or put the heroes in different parties.")
    NOBODY_ACTS = N_("It is nobody’s turn. Choose who does it.")
    PAST_HELP = N_("No cure can help {who} now.")
    NO_SHEET = N_("{who} is a mob, with no sheet and no dice.")
    OTHER_KIND = N_("A card cannot change its kind.")

    NEEDS_DIE = N_("In play by chat Gettone rolls only when asked. Type or paste the d{sides}.")
    NO_ROLL_DUE = N_("No roll is due, so the die was not used.")
    SAME_PARTY = N_("{who} and {target} are in the same party.")
    ONE_TARGET = N_("This reaches one target only.")
    NEEDS_TALENT = N_("Charisma has no basic attack: a mental attack takes a talent.")
    NEEDS_WEAPON = N_("{who} is not wielding a ranged weapon.")
    WRONG_WEAPON = N_("{weapon} cannot be used for that kind of attack.")
    COOLING_DOWN = N_("{name} is ready again in round {round}.")
    TAKES_HOURS = N_("{name} takes hours, and cannot be done in a fight.")
    COMPELLED = N_("{name}: {who} has to attack {target}.")
    DIVERTED = N_("{who} has stepped in, and takes this blow.")
    NO_ATTACK = N_("No attack is waiting for a defence.")
    WRONG_DEFENCE = N_("{defence} does not answer this attack.")
    TIE_OPEN = N_("The tie comes first. Call it or roll the d100.")
    NO_TIE = N_("There is no tie to settle.")
    NO_SKILL = N_("Choose a skill or a statistic to roll.")
    NOT_FREE = N_("An attack or a defence is never a free check.")

    DEFEND_FIRST = N_("Defence comes first: {who} has an attack to answer.")
    SLOT_USED = N_("{who} has already used the {slot} action in this turn.")
    DENIED = N_("{status} does not let {who} do that.")
    TOO_FAR = N_("{who} can move only {metres} m more in this turn.")
    THIRD_POTION = N_("Two potions are the most that one turn allows.")
    TWO_WEAPONS = N_("One Extra action draws one or two weapons.")
    HANDS_FULL = N_("{who} can wield only two weapons at a time. Sheathe one first.")
    NOT_PRONE = N_("{who} is not on the ground.")
    TURN_BEGUN = N_("{who} has already begun to act.")
    ROUND_OPEN = N_("{who} has yet to act in this round.")
    NOT_A_BYSTANDER = N_("{who} is part of the fight, and can only flee.")
    FLIGHT_OPEN = N_("First decide whether {who} gets away.")
    NO_FLIGHT = N_("Nobody is trying to flee.")

    NO_MAP = N_("Open a map first.")
    OFF_MAP = N_("{who} is not on the map.")
    NO_SHAPE = N_("That card gives its area no shape.")
    OUT_OF_RANGE = N_("{target} is {distance} m from {who}, and the range is {range} m.")
    AREA_TOO_FAR = N_("The area is {distance} m from {who}, and the range is {range} m.")
    OUTSIDE_AREA = N_("On the map, {who} is outside the area.")
    INSIDE_AREA = N_("On the map, {who} is inside the area.")
    AREA_STAYS = N_("{name} stays where it was cast.")
    MOVES_ON_MAP = N_("{who} is on the map: drag the chip to spend the metres.")

    STATUS_REPEATED = N_("{status} cannot land on {who} two turns running.")
    NO_STATUS = N_("Choose a status.")
    HAZARD_STATUS = N_("The surroundings can cause a malus, but not a status.")
    AREA_BOUND = N_("This effect lasts as long as its area. Change the area instead.")
    NOT_KNOCKED_OUT = N_("{who} is not K.O.")
    NOT_DEAD = N_("{who} is not dead.")
    NEEDS_MEANS = N_("There is no respawn. Name the item or procedure that brings {who} back.")
    ONLY_HIT_POINTS = N_(
        "Without a master only hit points are counted, unless the house rules say otherwise."
    )
    LIGHT_WOUND = N_("A light wound brings no penalty.")
    SEVERE_WOUND = N_("A severe or crippling wound always brings a penalty.")
    NOT_OVERDUE = N_("This wound is not due to worsen.")
    WORST_GRADE = N_("No wound is worse than a crippling one.")

    NOT_UNDERSTOOD = N_("No roll was understood in that text. Type the die by hand instead.")
    ALREADY_SEEN = N_("Every roll in that text has been pasted before.")
    NOT_IN_TIE = N_("{who} has no part in the tie.")
    BAD_MOB = N_("Write a name, attack CD, defence CD, damage and hit points, as in “Wolf 21 20 8 36”.")
