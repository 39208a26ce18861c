"""Which of our rows an item is, whatever its spelling or its language."""

import re

from tracker.games.witcher.foundry.node import Node
from tracker.rules.content import Content, R
from tracker.text import folded_key, slug

# These add nothing to a name: `Doctor Skill Tree`, `Acid Solution (Throwable)`, `Chloroform (25/25)`.
_SUFFIX = re.compile(r" ?(skill tree|\(throwable\)|\(\d+/\d+\)|\(\d+ ?[xх×]\))$", re.IGNORECASE)

_MARKS = re.compile(r"[^\w\s'’-]")

# For each kind of row, this gives the other names of ours, as patterns for a whole folded name.
_OTHER_NAMES = {
    "weapons": {
        "witchers-steel-sword": "стальнойведьмачиймеч|ведьмачийстальноймеч",
        "witchers-silver-sword": "серебряныйведьмачиймеч|ведьмачийсеребряныймеч",
        "iron-long-sword": "железныйполуторныймеч",
        "arming-sword": "рыцарскиймеч",
        "hunters-falchion": "охотничийфальшион",
        "krigsverd": "кригсверд",
        "kord": "корд",
        "torrwr": "торрур",
        "dagger": "кинжал",
        "stiletto": "стилет",
        "poniard": "poinard|короткийкинжал",
        "hand-axe": "топор",
        "battle-axe": "боевойтопор",
        "berserkers-axe": "топорберсерка",
        "mace": "булава",
        "spear": "копье",
        "staff": "посох",
        "iron-staff": "железныйпосох",
        "throwing-knife": "throwingknives|метательныйнож",
        "throwing-axe": "метательныйтопор",
        "short-bow": "короткийлук",
        "long-bow": "длинныйлук",
        "war-bow": "боевойлук",
        "hand-crossbow": "ручнойарбалет",
        "crossbow": "арбалет",
        "leather-shield": "кожаныйщит",
        "steel-buckler": "стальнойбаклер",
        "steel-kite-shield": "стальнойкаплевидныйщит",
        "pavise": "павеза",
    },
    "armor": {
        "double-woven-hood": "двуслойныйкапюшон",
        "chain-coif": "кольчужныйкапюшон",
        "temerian-armet": "темерскийармет",
        "great-helm": "топфхельм",
        "gambeson": "гамбезон",
        "aedirnian-gambeson": "аэдирнскийгамбезон",
        "double-woven-gambeson": "двуслойныйгамбезон",
        "brigandine": "бригантина",
        "lyrian-leather-jacket": "кожанаякурткаизлирии",
        "plate-armor": "platearmour|латныйдоспех",
        "padded-trousers": "стеганыештаны",
        "armored-trousers": "armouredtrousers|усиленныештаны",
        "plate-greaves": "латныепоножи",
        "gnomish-chain": "кольчугагномьейработы",
        "gnomish-dragoon-armor": "драгунскаяброня.*",
        "mahakaman-plate": "mahakamanplatearmou?r|махакамскиелаты",
    },
    "ammunition": {
        "standard": "|plain|normal|стандартн.*|обычн.*",
        "broadhead": ".*широк.*",
        "blunt": ".*(затупл|туп).*",
        "bodkin": "бронебойн.*",
        "elven-burrower": "эльфск.*ввинч.*",
        "dwarven-impact": "краснолюдск.*пробивн.*",
        "explosive": "взрывн.*",
        "split": "разделяющ.*",
        "tracking": "выслежива.*",
    },
    "items": {
        "swallow": "ласточка",
        "thunderbolt": "гром",
        "blizzard": "пурга",
        "tawny-owl": "неясыть",
        "full-moon": "полнолуние",
        "golden-oriole": "иволга",
        "black-blood": "чернаякровь",
        "cat": "кошка",
        "killer-whale": "к[ао]сатка",
        "maribor-forest": "лесмарибора|мариборскийлес",
        "petris-filter": "petrisphilt(er|re)|зельепетри",
        "white-honey": "белыймед",
        "arachas-decoction": "отвар(из)?главоглаза",
        "fiend-decoction": "отвар(из)?беса",
        "grave-hag-decoction": "отвар(из)?кладбищенскойбабы",
        "griffin-decoction": "отвар(из)?грифона",
        "katakan-decoction": "отвар(из)?катакана",
        "nekker-decoction": "отвар(из)?накера",
        "noon-wraith-decoction": "отвар(из)?полуденницы",
        "troll-decoction": "отвар(из)?тролля",
        "werewolf-decoction": "отвар(из)?волколака",
        "wyvern-decoction": "отвар(из)?виверны",
        "dancing-star": "танцующаязвезда",
        "grapeshot": "картечь",
        "samum": "самум",
        "northern-wind": "северныйветер",
        "moon-dust": "moondustbomb|луннаяпыль",
        "dimeritium": "dimeritiumbomb|двимеритоваябомба",
        "devils-puffball": "чертовгриб",
        "dragons-dream": "сондракона|мечтадракона",
        "acid-solution": "кислотныйраствор",
        "zerrikanian-fire": "зерриканскийогонь",
        "talgars-tears": "слезытальгара",
        "clotting-powder": "кровосвертывающийпорошок",
        "numbing-herbs": "обезболивающиетравы",
        "smelling-salts": "нюхательнаясоль",
        "base-powder": "щелочнойпорошок",
        "black-venom": "черныйяд",
        "chloroform": "хлороформ",
    },
    "races": {
        "human": "humans|человек|люди",
        "elf": "el(f|ves)(aenseidhe)?|aenseidhe|эльфы?",
        "dwarf": "dwarves|краснолюды?",
        "witcher": "witchers|ведьмаки?|wiedźmin|hexer|sorceleur",
    },
    "professions": {
        "witcher": "ведьмак|wiedźmin|hexer|sorceleur",
        "man-at-arms": "воин",
        "criminal": "преступник",
        "doctor": "медик|врач",
        "mage": "маг",
        "priest": "жрец",
        "bard": "бард",
        "craftsman": "ремесленник",
        "merchant": "торговец",
    },
    "skills": {
        "witcher-training": "подготовкаведьмака",
        "tough-as-nails": "крепчестали",
        "practiced-paranoia": "профессиональнаяпаранойя",
        "healing-hands": "лечащееприкосновение",
        "magic-training": "magicaltraining|магическиепознания",
        "initiate-of-the-gods": "посвященный",
        "busking": "уличноевыступление",
        "patch-job": "быстраяпочинка",
        "well-traveled": "welltravelled|бывалыйпутешественник",
    },
    "abilities": {
        "magical-source": "магическийисточник",
        "heliotrope": "гелиотроп",
        "iron-stomach": "крепкийжелудок",
        "transmutation": "трансмутация",
        "parry-arrows": "отбиваниестрел",
        "quick-strike": "быстрыйудар",
        "whirl": "вихрь",
        "night-vision": "(superior)?nightvisi?on|(превосходное|улучшенное)?ночноезрение",
        "scent-tracking": "выслеживаниепозапаху",
        "amphibious": "амфибия|земноводн.*",
        "pounce": "скачок|наскок",
        "camouflage": "камуфляж|маскировка",
        "invisibility": "невидимость",
        "telepathy": "телепатия",
        "electricity-weakness": "electricity",
    },
}


def title_of(item: Node) -> str:
    """The item's name, without what Foundry's authors add to it for their own bookkeeping."""
    return _SUFFIX.sub("", item.name) or item.name


def name_key(name: str) -> str:
    return folded_key(name).replace("ё", "е")


def known_row(content: Content, kind: type[R], name: str) -> R | None:
    """The row of this name, among ours and the library's."""
    key = name_key(name)
    others = _OTHER_NAMES.get(kind.KIND, {})
    id = next((id for id, pattern in others.items() if re.fullmatch(pattern, key)), "")
    return content.row(kind, id) if id else content.find(kind, name)


def id_for(content: Content, kind: type[R], name: str) -> str:
    known = known_row(content, kind, name)
    return known.id if known else new_id(name)


def new_id(name: str) -> str:
    """An id is typed in commands, so it has no brackets or other marks."""
    return slug(_MARKS.sub(" ", name)) or slug(name)
