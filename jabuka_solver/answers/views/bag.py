"""The owner's bag on the page. The browser keeps it, and sends it with every question."""

import re

from ... import limits
from ...errors import BeanSetError, OptionError
from ...game.shapes import Keys
from ...hints.engine import Engine
from ...rules.bean_files import (
    bean_set_from_data,
    bean_set_from_toml,
    bean_set_to_data,
    bean_set_to_toml,
)
from ...rules.beans import BeanSet
from ...rules.owners_bag import (
    IN_THE_BOX,
    NAME,
    as_counted,
    differences,
    shown_whole,
    twists_in,
    with_kinds_of,
    with_twists,
)
from ...rules.position import Position
from ..listing import Json
from .chosen_file import file_bytes
from .reading import with_beans
from .wording import listed

BAG = Keys({}, {"bean_set": dict, "hex": str, "link": str, "beside": dict}, '{"bean_set": {...}}')

_NO_BAG = "that file is not a bag. Choose one that “Save it as a file” or jabuka beans --toml made."
_BLANKS = "_"  # in an address, where a question mark would need an escape


def bag(engine: Engine, asked: Json) -> Json:
    """Check the counts of a `bean_set`, a file or a link. `engine` has the page's own beans.

    Its changes are from those, or from the bag that it is set `beside`.
    """
    before = bean_set_from_data(asked["beside"], NAME) if "beside" in asked else engine.bean_set
    if "hex" in asked:
        given = _from_file(file_bytes(asked["hex"]))
    elif "link" in asked:
        given = _from_link(asked["link"])
    else:
        given = bean_set_from_data(asked.get("bean_set", {}), NAME)
    own = as_counted(given, given.bag, given.blanks)
    if not (used := _as_used(engine, own)):
        raise BeanSetError("that bag has other kinds of bean than this page was made for.")
    return {
        "bean_set": bean_set_to_data(own),
        "used": bean_set_to_data(used),
        "changes": differences(own, before),
        "caveat": _twists_left_out(own, used),
        "toml": bean_set_to_toml(own),
        "link": _link_to(own),
    }


def with_bag(engine: Engine, data: Json) -> Engine:
    """A bag that the page's beans cannot follow is left out. `bag` tells the owner so."""
    used = _as_used(engine, bean_set_from_data(data, NAME))
    return with_beans(engine, used) if used else engine


def _as_used(engine: Engine, own: BeanSet) -> BeanSet | None:
    """A site cannot build an index for other twists, so there only the counts are used."""
    twisted = with_twists(engine.bean_set, twists_in(own))
    return with_kinds_of(own, twisted if engine.can_use(twisted) else engine.bean_set)


def _twists_left_out(own: BeanSet, used: BeanSet) -> str | None:
    has = twists_in(used)
    told = [
        f"{'does not twist' if twists else 'still twists'} {twist.usual} into {twist.rare}"
        for twist, twists in twists_in(own).items()
        if has[twist] != twists
    ]
    if not told:
        return None
    return (
        f"This site uses your counts, but it {listed(told)}. Twists are built into a site. To "
        "change them, save the bag as a file and give it to whoever made the site."
    )


def counting_setup(bean_set: BeanSet) -> Json:
    """What the page needs to ask for a count."""
    twists = [
        {"question": twist.question, "rare_count": twist.rare.in_bag}
        | {part: getattr(twist, part).faces for part in twist._fields}
        for twist in twists_in(bean_set)
    ]
    return {"bean_set": bean_set_to_data(bean_set), "twists": twists, "in_the_box": IN_THE_BOX}


def bag_on_offer(position: Position, its_beans: BeanSet, in_use: BeanSet) -> Json | None:
    """The bag that a game has shown, if that is another than the one in use."""
    shown = shown_whole(position, its_beans, in_use)
    if not shown or shown.same_beans_as(in_use):
        return None
    return {"bean_set": bean_set_to_data(shown), "changes": differences(shown, in_use)}


def _from_file(content: bytes) -> BeanSet:
    if len(content) > limits.SMALL_FILE_BYTES or b"kinds" not in content.replace(b"\0", b""):
        raise BeanSetError(_NO_BAG)
    if content.lstrip()[:1] == b"{":
        raise BeanSetError("that file holds a game, not a bag. Use “Open a game”.")
    return bean_set_from_toml(content, NAME, "that file")


def _link_to(own: BeanSet) -> str:
    """Such as a8.b-g4._8. The blanks come last, so a link that is cut short can be told."""
    kinds = (f"{'-'.join(kind.faces)}{kind.in_bag}" for kind in own.kinds)
    return ".".join([*kinds, f"{_BLANKS}{own.blanks}"])


def _from_link(text: str) -> BeanSet:
    whole = re.fullmatch(rf"((?:[a-z-]+[0-9]{{1,4}}\.)+){_BLANKS}([0-9])[).,!]*", text.strip())
    if not whole:
        raise OptionError("that link is cut short. Ask for it again, and copy all of it.")
    pairs = re.findall("([a-z-]+)([0-9]+)", whole[1])
    kinds = [{"faces": faces.split("-"), "count": int(count)} for faces, count in pairs]
    return bean_set_from_data({"kinds": kinds, "blanks": int(whole[2])}, NAME)
