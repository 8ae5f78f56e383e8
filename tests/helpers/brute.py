"""The rules by brute force, and random positions to try them on.

It imports nothing from the product. Its beans are written out here, and laid words go in and come
out as text.
"""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path


class Beans:
    """A bean set. A kind is named by its faces, as in "d/p". `option` names it to the product."""

    def __init__(self, option, chart):
        self.option = option
        entries = (entry.split(":") for entry in chart.split())
        self.counts = {kind: int(count) for kind, count in entries}
        self.kind_of = {face: kind for kind in self.counts for face in kind.split("/")}
        self.first_faces = [kind.split("/")[0] for kind in self.counts]


DOUBLES = "nd/pu:1 ng/bu:1 ob/go:1 od/po:1 og/bo:1 op/do:1 oy/ho:1 or/jo:1 om/wo:1"
CHARTED = "a:8 f:1 i:7 k:1 o:6 q:1 s:7 z:1 b/g:4 d/p:6 h/y:4 j/r:7 e/m/w:15"
STANDARD = Beans("standard", f"{CHARTED} l/v:6 c/n/u:11 t/x:6 {DOUBLES}")
PRINTED = Beans("printed", f"{CHARTED} n/u:8 c:3 l:5 v:1 t:5 x:1 {DOUBLES}")
ODD = Beans(
    Path(__file__).parents[1] / "data" / "odd-set.toml",
    "a:3 o/n:3 d/p/s:3 t:3 u:3 oo:3 nd/ta:3 do/od:3 qu:3",
)
SETS = [STANDARD, PRINTED, ODD]


class Laid:
    """A laid word, read from text such as "[po]n(d)"."""

    def __init__(self, text):
        beans = re.findall(r"\[..\]|\(.\)|.", text)
        self.faces = tuple(bean.strip("[]()") for bean in beans)
        self.lettered = [bean.strip("[]") for bean in beans if not bean.startswith("(")]
        self.blanks = len(self.faces) - len(self.lettered)
        self.word = "".join(self.faces)


def written(faces, blanks=()):
    """The text of a laid word. `blanks` are places."""
    return "".join(
        f"({face})" if i in blanks else f"[{face}]" if len(face) == 2 else face
        for i, face in enumerate(faces)
    )


def ways(word, beans):
    if not word:
        return [()]
    firsts = {word[0]} | ({word[:2]} & beans.kind_of.keys())
    return [(first, *rest) for first in sorted(firsts) for rest in ways(word[len(first) :], beans)]


def kinds(faces, beans):
    return Counter(beans.kind_of.get(face, face) for face in faces)


def with_blanks(faces, places, count):
    """The faces that are left at `places`, for each way to put so many blanks on singles."""
    for blanks in combinations([i for i in places if len(faces[i]) == 1], count):
        yield [faces[i] for i in places if i not in blanks]


def can_lay(action, faces, old, pool, blanks, beans, ends_only=False):
    """Whether the faces can be laid from a `Laid` and the pool, with exactly so many blanks."""
    everywhere = range(len(faces))
    if action == "extend":
        return any(
            kinds(new, beans) <= kinds(pool, beans)
            for kept in combinations(everywhere, len(old.faces))
            if tuple(faces[i] for i in kept) == old.faces
            if not ends_only or kept[-1] - kept[0] == len(kept) - 1
            for new in with_blanks(faces, [i for i in everywhere if i not in kept], blanks)
        )
    least, most = kinds(old.lettered, beans), kinds([*old.lettered, *pool], beans)
    lettered = with_blanks(faces, everywhere, blanks + old.blanks)
    return any(least <= kinds(new, beans) <= most for new in lettered)


def plays(words, beans, pool, blanks, theirs=(), mine=(), **rules):
    """Each play as (action, from, word, beans, blanks, swing), in the listed order."""
    sources = [("make", "")]
    sources += [("take", text) for text in set(theirs)] + [("extend", text) for text in set(mine)]
    found = []
    for action, text in sources:
        old = Laid(text)
        barred = {old.word}
        if action == "take" and rules.get("no_plurals"):
            barred |= {old.word + "s", old.word + "es"}
        for word in set(words) - barred:
            if len(word) < rules.get("min_length", 3):
                continue
            options = (
                (spent, len(faces))
                for spent in range(blanks + 1)
                for faces in sorted(ways(word, beans), key=len, reverse=True)
                if can_lay(action, faces, old, pool, spent, beans, rules.get("ends_only"))
            )
            if best := next(options, None):
                spent, size = best
                swing = size - len(old.faces) if action == "extend" else size + len(old.faces)
                found.append((action, text or None, word, size, spent, swing))
    return sorted(found, key=listed_order)


def listed_order(play):
    action, source, word, _, blanks, swing = play
    return -swing, blanks, word, action, source or ""


def summary(found):
    """The product's plays, in the form that `plays` gives."""
    keys = ("action", "from", "word", "beans", "blanks", "swing")
    return [tuple(play.to_dict()[key] for key in keys) for play in found]


def random_words(rng, count, longest=7):
    """Few letters, so that twists, doubles and takes are all common."""
    letters = rng.choice(["oodnpuast", "odpnu", "oogbmwrjyhe", "oondtaqu", "abcdefghilnoprstuvx"])
    return sorted({"".join(rng.choices(letters, k=rng.randint(3, longest))) for _ in range(count)})


def random_laid(rng, words, beans, blank_chance=0.15):
    word = rng.choice([word for word in words if len(word) <= 5] or words)
    faces = rng.choice(ways(word, beans))
    blanks = [
        i
        for i, face in enumerate(faces)
        if face not in beans.kind_of or (len(face) == 1 and rng.random() < blank_chance)
    ]
    return written(faces, blanks)


def random_face(rng, kind):
    return rng.choice(kind.split("/"))


def random_pool(rng, words, beans, most=10):
    faces = [face for word in rng.choices(words, k=6) for face in rng.choice(ways(word, beans))]
    twisted = [random_face(rng, beans.kind_of[face]) for face in faces if face in beans.kind_of]
    return twisted[: rng.randint(0, most)]


def random_bag(rng, beans):
    """Every lettered bean, each on some face."""
    return [random_face(rng, kind) for kind, count in beans.counts.items() for _ in range(count)]
