"""What the names in a game's code and input map suggest, by the words that games use."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PLAYERS = _words("avatar bird car char character hero paddle player plr ship")
_PLACES = _words("body hitbox loc location origin pos position translation")
_RATES = _words(
    "acc accel acceleration change delta dir direction dx dy force gravity impulse input "
    "momentum motion move movement spd speed v vel velocity vx vy xv xvel yv yvel xspeed yspeed"
)
_OTHER_QUANTITIES = _words(
    "alpha angle anim animation color cooldown count counter elapsed frame health height index "
    "rotation scale score size time timer width"
)
_FOLLOWERS = _words(
    "background bg bullet bullets cam camera dust enemies enemy goal last offset old parallax "
    "particle particles prev previous scroll shadow target trail view viewport"
)
_FOLLOWED = _PLAYERS | _words("follow following target")
_MENUS = _words("button buttons choice cursor menu option options selected selection selector")
_AXES = {
    "x": _words("centerx col column left posx px right x xpos"),
    "y": _words("bottom centery posy py row top y ypos"),
}
_OTHER_AXIS = str.maketrans("xyXY", "yxYX")
_LAST_AXIS = re.compile(r"(?:(?<![a-z])[xy]|[XY]|(?<=pos)[xy])(?=(pos|(?![a-z]))[^.]*$)")

_SIDEWAYS_KEYS = _words("a d left right")
_DIRECTION_KEYS = _SIDEWAYS_KEYS | _words("down s up w")
_NOT_OF_PLAY = _words("cancel debug escape exit fullscreen menu pause quit reload reset restart")


def words_in(name: str) -> list[str]:
    return [it.lower() for it in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def axis_named(expression: str) -> str | None:
    words = _last_words(expression)
    return next((axis for axis, names in _AXES.items() if names & words), None)


def other_axis_of(expression: str) -> str:
    """As `player.y` is for `player.x`, and `pos[1]` for `pos[0]`. Otherwise it is the same."""
    if item := re.fullmatch(r"(.*)\[([01])\]", expression):
        return f"{item[1]}[{int(item[2]) + 1}]"
    return _LAST_AXIS.sub(lambda it: it[0].translate(_OTHER_AXIS), expression, count=1)


def names_player(expression: str) -> bool:
    return not _PLAYERS.isdisjoint(words_in(expression))


def names_no_position(expression: str) -> bool:
    """Whether it is a speed, a timer or the like, or a part of a menu."""
    last = _last_words(expression)
    is_component = all(len(it) == 1 for it in last)
    quantity = _last_words(expression, 2 if is_component else 1)
    is_of_menu = _MENUS.intersection(words_in(expression)) and not names_player(expression)
    return bool(is_of_menu or (quantity & (_RATES | _OTHER_QUANTITIES) and not last & _PLACES))


def likeness_to_position(expression: str) -> float:
    """Higher for a name that is more like that of the player's own position."""
    names = _names_in(expression)
    # What a camera or an enemy follows is the player itself.
    start = max((at for at, it in enumerate(names[:-1]) if it in _FOLLOWED), default=-1) + 1
    words = set(words_in(" ".join(names[start:])))
    qualifiers = _last_words(expression) - _AXES["x"] - _AXES["y"] - _PLAYERS - _PLACES - {"get"}
    return (
        2 * (axis_named(expression) is not None)
        + 2 * names_player(expression)
        + 0.5 * bool(_last_words(expression, 2) & _PLACES)
        - 4 * bool(words & _FOLLOWERS)
        - 0.3 * bool(qualifiers)
        - 0.2 * len(re.findall(r"[./\[]", expression))
    )


def is_sideways(key: str) -> bool:
    return not _SIDEWAYS_KEYS.isdisjoint(words_in(key))


def is_direction(key: str) -> bool:
    return not _DIRECTION_KEYS.isdisjoint(words_in(key))


def is_of_play(action: str) -> bool:
    return _NOT_OF_PLAY.isdisjoint(words_in(action))


def _last_words(expression: str, count: int = 1) -> set[str]:
    """Of the last `count` names in it. An index is not a name."""
    return set(words_in(" ".join(_names_in(expression)[-count:])))


def _names_in(expression: str) -> list[str]:
    return re.findall(r"[A-Za-z_]\w*", expression)
