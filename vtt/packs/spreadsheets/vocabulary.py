"""What people call the fields, kinds and choices of a card, in Italian and English."""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from vtt.engine.names import nearest
from vtt.platform.i18n import N_, _, fold

KIND = "kind"

# Each field's label, then its other headers, the surest first. Its own name and label come before them.
_FIELDS = {
    KIND: (N_("Kind"), "tipo, type, tipo di carta, card type, tipologia, categoria, category"),
    "name": (N_("Name"), "nome, nome creatura, creature name, nome carta, card name, titolo, title, "
             "creatura, creature, mostro, monster, personaggio, character, nemico"),
    "id": (N_("Id"), ""),
    "description": (N_("Description"), "descrizione, descr, desc, flavour, flavor, flavor text, testo, text"),
    "picture": (N_("Picture"), "immagine, image, img, ritratto, portrait, foto, photo, illustrazione, art"),
    "special_rules": (N_("Special rules"), "regole speciali, regola speciale, regole, rules, special, "
                      "special abilities, capacità speciali, traits, tratti, abilities, capacità"),
    "abilities": (N_("Abilities"), "capacità"),
    "rite": (N_("Rite"), "rito, rituale, ritual"),
    "hours": (N_("Hours"), "ore"),
    "player": (N_("Player"), "giocatore, giocatrice"),
    "short_name": (N_("Short name"), "nome breve"),
    "tags": (N_("Tags"), "etichette, tag"),
    "cost": (N_("Cost"), "costo, costo in gettoni, cost in tokens, cost in chips, gettoni, tokens, chips"),
    "armour": (N_("Armour"), "armatura, armor, arm"),
    "athletics": (N_("Athletics"), "atletica, atl, ath, agilità, agility, agi"),
    "hit_points": (N_("Hit Points"), "punti ferita, pf, hp, pv, punti vita, max hp, pf max, vita, health"),
    "horror_cards": (N_("Horror cards"), "carte orrore, orrore, horror"),
    "horror_modifier": (N_("Horror modifier"), "modificatore orrore, mod orrore, horror mod, bonus orrore"),
    "horror_damage": (N_("Horror damage"), "danno orrore, danni orrore, horror dmg, nerve lost"),
    "attack": (N_("Attack"), "attacco, tipo di attacco, attack type, nome attacco, attack name, arma"),
    "attack_cards": (N_("Attack cards"), "carte in attacco, carte att, atk cards, attacco, attack"),
    "attack_bonus": (N_("Attack bonus"), "bonus d'attacco, bonus att, atk bonus, mod attacco, "
                     "modificatore attacco, attack modifier, bonus"),
    "damage": (N_("Damage"), "danni, danno, dmg, danno normale, danni attacco, attack damage"),
    "hearts": (N_("Hearts"), "cuori"),
    "diamonds": (N_("Diamonds"), "quadri"),
    "clubs": (N_("Clubs"), "fiori"),
    "spades": (N_("Spades"), "picche"),
    "mythos": (N_("Cthulhu Mythos"), "miti di cthulhu, miti"),
    "skills": (N_("Skills"), "abilità"),
    "weapons": (N_("Weapons"), "armi, arma, weapon"),
    "items": (N_("Items"), "oggetti, inventario, inventory"),
    "spells": (N_("Spells"), "incantesimi"),
    "unlearned_spells": (N_("Spells not yet learned"), "incantesimi da imparare"),
    "words": (N_("Words"), "parole"),
    "malus": (N_("Malus Verbis"), ""),
    "physical_deck": (N_("Real cards"), "mazzo fisico, carte vere"),
    "first_aid": (N_("First Aid"), "primo soccorso, pronto soccorso"),
    "target": (N_("Target"), "bersaglio, bersagli"),
    "effects": (N_("Effects"), "effetti"),
    "stake": (N_("Stake"), "posta, puntata"),
    "single_use": (N_("Single use"), "monouso, uso singolo, consumabile, consumable"),
    "sacrifice": (N_("Sacrifice"), "sacrificio, sacrifica"),
    "nerve_cost": (N_("Nerve cost"), "costo in freddezza, freddezza, costo in nervi, nerve"),
    "card": (N_("Playing card"), "carta, carta da gioco"),
    "text": (N_("Text"), "testo"),
    "secret": (N_("Secret"), "segreto, segreti, secrets"),
    "style": (N_("Style"), "stile"),
    "fights_as": (N_("Fights as"), "combatte come"),
    "foes": (N_("Foes"), "nemici, avversari"),
    "loot": (N_("Loot"), "bottino"),
    "hazards": (N_("Hazards"), "pericoli"),
    "movement": (N_("Movement"), "movimento, mov, move, metri, metres"),
    "party": (N_("Party"), "gruppo"),
    "nicknames": (N_("Nicknames"), "soprannomi, soprannome, nickname, nick, nomi in chat"),
    "talents": (N_("Talents"), "talenti"),
    "attack_cd": (N_("Attack CD"), "cd attacco, cd att, attack dc, attacco, attack"),
    "defence_cd": (N_("Defence CD"), "cd difesa, cd dif, defense cd, defence dc, defense dc, difesa, "
                   "defence, defense"),
    "attack_kind": (N_("Kind of attack"), "tipo di attacco, attack type"),
    "initiative": (N_("Initiative"), "iniziativa, init, iniz"),
    "level": (N_("Level"), "livello, liv, lv, lvl"),
    "strength": (N_("Strength"), "forza, for, str"),
    "dexterity": (N_("Dexterity"), "destrezza, des, dex, agilità, agility"),
    "tenacity": (N_("Tenacity"), "tenacia, ten"),
    "will": (N_("Will"), "volontà, vol"),
    "intellect": (N_("Intellect"), "intelletto, int, intelligenza, intelligence"),
    "charisma": (N_("Charisma"), "carisma, car, cha"),
    "cd": (N_("CD"), "dc, difficoltà"),
    "defences": (N_("Defences"), "difese, defenses"),
    "rounds": (N_("Rounds"), "round, turni, durata, duration"),
    "private": (N_("Private"), "privato, segreto, secret"),
    "skill": (N_("Skill"), "abilità"),
    "bonus": (N_("Bonus"), "modificatore, modifier"),
    "slot": (N_("Action"), "azione"),
    "range": (N_("Range"), "gittata, portata, reach, distanza"),
    "shape": (N_("Shape"), "forma, sagoma, forma area, area shape"),
    "size": (N_("Size"), "dimensione, dimensioni, raggio, radius, lunghezza, length"),
    "cooldown": (N_("Cooldown"), "ricarica"),
    "potion": (N_("Potion"), "pozione"),
    "positive": (N_("Positive"), "positivo"),
    "denies": (N_("Denies"), "impedisce, nega"),
    "tactic": (N_("Tactic"), "tattica, tactics, tattiche, comportamento, behaviour, behavior"),
    "difficulty": (N_("Difficulty"), "difficoltà"),
    "ends_on": (N_("Ends on"), "termina con, fine"),
}  # fmt: skip

_KINDS = {
    "creature": (N_("Creature"), "creatura, creature, creatures, mostro, monster, mob, nemico, foe"),
    "hero": (N_("Hero"), "eroe, eroina, eroi, heroes, pg, pc"),
    "ally": (N_("Ally"), "alleato, alleata, alleati, allies"),
    "npc": (N_("NPC"), "png"),
    "item": (N_("Item"), "oggetto, oggetti, items"),
    "spell": (N_("Spell"), "incantesimo, incantesimi, spells"),
    "talent": (N_("Talent"), "talento, talenti, talents"),
    "hazard": (N_("Hazard"), "pericolo, pericoli, hazards"),
    "status": (N_("Status"), "stato"),
    "event": (N_("Event"), "evento"),
    "malus": (N_("Malus Verbis"), "malus verbis"),
    "encounter": (N_("Encounter"), "incontro, scontro"),
    "person": (N_("Person"), "persona, persone, people"),
    "clue": (N_("Clue"), "indizio, indizi, clues"),
    "handout": (N_("Handout"), "documento, documenti, handouts"),
    "scene": (N_("Scene"), "scena"),
}

_CHOICES = {
    "melee": "mischia, corpo a corpo, melee attack, attacco in mischia",
    "ranged": "distanza, ranged attack, attacco a distanza",
    "magic": "magia, magico, magic attack, attacco magico",
    "mental": "mentale, mental attack, attacco mentale",
    "brawl": "rissa",
    "self": "se stesso, sé, the user, chi lo usa",
    "one": "uno, one target, un bersaglio, singolo",
    "several": "più bersagli, several targets, multiplo",
    "area": "an area, un'area",
    "circle": "cerchio, sfera, sphere",
    "square": "quadrato, cubo, cube",
    "around": "around the user, attorno, intorno, attorno a chi lo usa",
    "cone": "cono",
    "line": "linea, linea retta, straight line",
    "push": "spinta, spinge",
    "pull": "trascinamento, trascina, drag",
    "hero": "eroe, un eroe, one hero",
    "foe": "nemico, un nemico, one foe",
    "heroes": "eroi, tutti gli eroi, all heroes",
    "foes": "nemici, tutti i nemici, all foes",
    "everyone": "tutti",
    "pot": "piatto, il piatto, the pot",
    "main": "principale",
    "free": "gratuita, libera",
    "movement": "movimento",
    "defence": "difesa, defense",
    "damage": "danno, danni",
    "normal_damage": "danno normale",
    "heal": "cura, healing, guarigione",
    "shield": "scudo",
    "armour": "armatura, armor",
    "athletics": "atletica",
    "cards": "carte",
    "chips": "gettoni, tokens",
    "time": "tempo",
    "weakest": "the weakest, goes for the weakest, più debole, il più debole, attacca il più debole",
    "last_attacker": "turns on the last attacker, ultimo attaccante, ultimo aggressore, chi lo attacca",
    "random": "at random, strikes at random, a caso, casuale, colpisce a caso",
    "flees": "flee, flees when hurt, fugge, fuga, fugge se ferito",
    "letter": "lettera",
    "telegram": "telegramma",
    "cutting": "ritaglio, clipping",
    "easy": "facile",
    "fair": "normal, medium, equo, equilibrato, normale, medio",
    "hard": "difficile, duro",
    "deadly": "mortale, letale",
    "true": "yes, y, x, 1, sì, s, vero, ✓, ✔",
    "false": "no, n, 0, falso",
}

SUIT_SIGNS = {"♥": "hearts", "♡": "hearts", "❤": "hearts", "♦": "diamonds", "♢": "diamonds"}
SUIT_SIGNS |= {"♣": "clubs", "♧": "clubs", "♠": "spades", "♤": "spades"}
_FILLERS = {"di", "d", "da", "in", "of", "del", "della", "dell", "all", "a"}


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+|[✓✔]", fold(text))
    words = words or [SUIT_SIGNS[sign] for sign in text if sign in SUIT_SIGNS]
    return [word for word in words if word not in _FILLERS] or words


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """The same whatever the case, accents, spacing and punctuation."""
    return "".join(_words(text))


def _any_order(text: str) -> str:
    return " ".join(sorted(_words(text)))


@cache
def _header_index() -> dict[str, dict[str, int]]:
    index: dict[str, dict[str, int]] = {}
    for field, (label, others) in _FIELDS.items():
        for rank, header in enumerate([field, label, *filter(None, others.split(", "))]):
            for form in (key(header), _any_order(header)):
                index.setdefault(form, {}).setdefault(field, rank)
    return index


_KIND_KEYS = {
    key(word): kind for kind, (_name, words) in _KINDS.items() for word in (kind, *words.split(","))
}
_CHOICE_KEYS = {choice: {key(word) for word in words.split(",")} for choice, words in _CHOICES.items()}
_LANGUAGE = re.compile(r"(.+?)[\s._(\[-]+(it|ita|italiano|italian|en|eng|english|inglese)[)\]]?", re.I)


@lru_cache(maxsize=4096)
def meanings(header: str) -> tuple[dict[str, int], str]:
    """The fields that a header may name, each with its rank (0 is surest), and its language if it has one."""
    language = ""
    if len(header) > 80:
        return {}, ""
    if marked := _LANGUAGE.fullmatch(header):
        header, language = marked[1], "it" if marked[2].lower().startswith("it") else "en"
    # `Punti Ferita (PF)` goes by what stands outside the brackets.
    forms = (key(header), _any_order(header), key(re.sub(r"\(.*\)|\[.*\]", "", header)))
    return next(filter(None, map(_header_index().get, forms)), {}), language


def recognised(cells: list[str]) -> int:
    """How much a row looks like a header."""
    return sum(bool(meanings(cell)[0]) for cell in cells if '"' not in cell)


def kind_named(text: str) -> str:
    return _KIND_KEYS.get(key(text), "")


def means(text: str, choice: str) -> bool:
    return key(text) == key(choice) or key(text) in _CHOICE_KEYS.get(choice, ())


def word_meant(typed: str, known: Collection[str]) -> str:
    """The field, kind or choice that it is another word for, or else a misspelling of."""
    fields, kind = meanings(typed)[0], kind_named(typed)
    same = (one for one in known if one in fields or one == kind or means(typed, one))
    return next(same, "") or nearest(typed, known)


def kind_label(kind: str) -> str:
    return _(_KINDS[kind][0]) if kind in _KINDS else kind


def field_label(target: str) -> str:
    """A target is a field, or a field in one language: `name.it`."""
    field, _dot, language = target.partition(".")
    return (_(_FIELDS[field][0]) if field in _FIELDS else field) + (f" ({language})" if language else "")
