"""The rules by brute force, and random positions to try them on. It uses no solver code."""

from collections import Counter
from itertools import combinations

from jabuka_solver import LaidWord
from jabuka_solver.rules.bean_files import bean_set_from_data, load_bean_set

# Doubles that overlap themselves or twist into other letters, and a letter with no single bean.
ODD_SET = bean_set_from_data(
    {
        "kinds": [
            {"faces": faces.split("/"), "count": 3}
            for faces in ["a", "o/n", "d/p/s", "t", "oo", "nd/ta", "do/od", "qu", "u"]
        ]
    },
    "odd",
)
SETS = [load_bean_set("standard"), load_bean_set("printed"), ODD_SET]


def ways(word, bean_set):
    if not word:
        return [()]
    firsts = {word[0]} | ({word[:2]} & bean_set.doubles)
    return [
        (first, *rest) for first in sorted(firsts) for rest in ways(word[len(first) :], bean_set)
    ]


def kinds(faces, bean_set):
    return Counter(bean_set.kind_of.get(face, face) for face in faces)


def with_blanks(faces, places, count):
    """The faces that are left at `places`, for each way to put so many blanks on singles."""
    for blanks in combinations([i for i in places if len(faces[i]) == 1], count):
        yield [faces[i] for i in places if i not in blanks]


def can_lay(action, faces, old, pool, blanks, bean_set, ends_only=False):
    everywhere = range(len(faces))
    if action == "extend":
        return any(
            kinds(new, bean_set) <= kinds(pool, bean_set)
            for kept in combinations(everywhere, len(old))
            if tuple(faces[i] for i in kept) == old.faces
            if not ends_only or kept[-1] - kept[0] == len(kept) - 1
            for new in with_blanks(faces, [i for i in everywhere if i not in kept], blanks)
        )
    least, most = kinds(old.lettered, bean_set), kinds([*old.lettered, *pool], bean_set)
    lettered = with_blanks(faces, everywhere, blanks + len(old.blanks))
    return any(least <= kinds(new, bean_set) <= most for new in lettered)


def plays(words, bean_set, pool, blanks, theirs=(), mine=(), **rules):
    """Each play as (action, from, word, beans, blanks, swing), in the listed order."""
    sources = [("make", LaidWord(()))]
    sources += [("take", old) for old in set(theirs)] + [("extend", old) for old in set(mine)]
    found = []
    for action, old in sources:
        barred = {old.word}
        if action == "take" and rules.get("no_plurals"):
            barred |= {old.word + "s", old.word + "es"}
        for word in set(words) - barred:
            if len(word) < rules.get("min_length", 3):
                continue
            options = (
                (spent, len(faces))
                for spent in range(blanks + 1)
                for faces in sorted(ways(word, bean_set), key=len, reverse=True)
                if can_lay(action, faces, old, pool, spent, bean_set, rules.get("ends_only"))
            )
            if best := next(options, None):
                spent, beans = best
                swing = beans - len(old) if action == "extend" else beans + len(old)
                found.append((action, str(old) or None, word, beans, spent, swing))
    return sorted(found, key=lambda p: (-p[5], p[4], p[2], p[0], p[1] or ""))


def summary(found):
    keys = ("action", "from", "word", "beans", "blanks", "swing")
    return [tuple(play.to_dict()[key] for key in keys) for play in found]


def random_words(rng, count, longest=7):
    """Few letters, so that twists, doubles and takes are all common."""
    letters = rng.choice(["oodnpuast", "odpnu", "oogbmwrjyhe", "oondtaqu", "abcdefghilnoprstuvx"])
    return sorted({"".join(rng.choices(letters, k=rng.randint(3, longest))) for _ in range(count)})


def random_laid(rng, words, bean_set, blank_chance=0.15):
    word = rng.choice([word for word in words if len(word) <= 5] or words)
    faces = rng.choice(ways(word, bean_set))
    blanks = [
        i
        for i, face in enumerate(faces)
        if face not in bean_set.kind_of or (len(face) == 1 and rng.random() < blank_chance)
    ]
    return LaidWord(faces, blanks)


def random_pool(rng, words, bean_set, most=10):
    faces = [f for word in rng.choices(words, k=6) for f in rng.choice(ways(word, bean_set))]
    kinds_of = [bean_set.kinds[bean_set.kind_of[f]] for f in faces if f in bean_set.kind_of]
    return [rng.choice(kind.faces) for kind in kinds_of][: rng.randint(0, most)]
