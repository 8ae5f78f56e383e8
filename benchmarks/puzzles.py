"""Makes puzzles of every kind and level, and holds each against a brute force.

./run python -m benchmarks.puzzles [--count 1000] [--seed 0]

The brute force reads the bundled list's file, and lays words by tests/helpers/brute.py. It shares
no code with the product, but for the points of a level. The exit status is 1 if any puzzle
fails a check.
"""

import argparse
import gzip
import statistics
import sys
import time
from collections import Counter, defaultdict
from itertools import cycle, product
from pathlib import Path
from typing import Any, NamedTuple

from jabuka_solver import Solver
from jabuka_solver.hints.engine import Engine
from jabuka_solver.puzzles.answering import CHOOSE, RIGHT, WEAKER, judge_answer
from jabuka_solver.puzzles.making import new_puzzle
from jabuka_solver.puzzles.puzzle import (
    BANDS,
    KINDS,
    LEVELS,
    Puzzle,
    known_difficulty,
    puzzle_to_data,
)
from jabuka_solver.rules.judge import read_call
from jabuka_solver.rules.notation import LaidWord
from jabuka_solver.solver import engine_of
from tests.helpers import brute

from .tables import head, row

LIST = Path(__file__).parent.parent / "wordlists" / "english.tsv.gz"
BEANS = brute.STANDARD
# The most letters of a make, beans added, old beans twisted, and letters of a rearranged word
REACHES = {"child": (5, 1, 1, 6), "family": (8, 2, 2, 9)}
LEAST_FAMILIAR = {"easy": 7, "medium": 7, "hard": 6}


class Found(NamedTuple):
    action: str
    old: str  # as it is laid, or "" for a make
    laid: str
    word: str
    added: int
    swing: int


class BruteForce:
    """Every common word against a table's beans, in every way. Puzzles have no blanks."""

    def __init__(self) -> None:
        lines = gzip.decompress(LIST.read_bytes()).decode().splitlines()
        rows = (line.split("\t") for line in lines)
        self.familiarity = {
            word: int(digit) for word, vocab, flag, digit in rows if vocab == "common" and not flag
        }
        self._by_letters = defaultdict(list)
        for word in self.familiarity:
            self._by_letters[_letters(word)].append(word)

    def plays(self, action: str, text: str, pool: list[str], past: str = "") -> list[Found]:
        old = brute.Laid(text)
        each_old = {_letters(BEANS.kind_of[face]) for face in old.faces}
        at_hand = _letters("".join(BEANS.kind_of[face] for face in (*old.faces, *pool)))
        longest = len("".join([*old.faces, *pool]))
        words = [
            word
            for letters, alike in self._by_letters.items()
            if not letters & ~at_hand and all(letters & bean for bean in each_old)
            for word in alike
            if len(old.word) <= len(word) <= longest and word not in (old.word, past)
        ]
        found = []
        for word in words:
            for faces in brute.ways(word, BEANS):
                if brute.can_lay(action, faces, old, pool, 0, BEANS):
                    added = len(faces) - len(old.faces)
                    swing = added if action == "extend" else len(faces) + len(old.faces)
                    found.append(Found(action, text, brute.written(faces), word, added, swing))
        return found

    def is_safe(self, play: Found, pool: list[str]) -> bool:
        old, new = brute.Laid(play.old), brute.Laid(play.laid)
        left = brute.kinds([*pool, *old.faces], BEANS) - brute.kinds(new.faces, BEANS)
        faces = [kind.split("/")[0] for kind in left.elements()]
        return not self.plays("take", play.laid, faces, past=old.word)


def _letters(text: str) -> int:
    return sum(1 << ord(letter) - ord("a") for letter in set(text) - {"/"})


def faults(engine: Engine, force: BruteForce, puzzle: Puzzle) -> list[str]:
    """The names of the checks that a puzzle fails."""
    data = puzzle_to_data(puzzle)
    pool, table = data["position"]["pool"].split(), data["position"]["laid"]
    every = force.plays("make", "", pool)
    for word in table:
        every += force.plays("take" if word["owner"] else "extend", word["laid"], pool)
    wanted = data["answer"]["laid"], data["answer"]["from"] or ""
    answer = next((play for play in every if (play.laid, play.old) == wanted), None)
    if answer is None:
        return ["it is a legal play of a common word with no flag"]

    good = _good_plays(force, data, every, answer)
    # Where the task names the word, another word may be as good, though never better.
    named = puzzle.kind == "safe" and not answer.old
    rivals = [
        play for play in good if not named or play.swing > answer.swing or play.word == answer.word
    ]
    shown = [brute.Laid(word["laid"]).word for word in table]
    typed = judge_answer(engine, puzzle, read_call(answer.word, puzzle.bean_set))
    checks = {
        "it is the one best": rivals == [answer],
        "it is within reach": _is_within(puzzle.reach, answer),
        "it is of its level": known_difficulty(engine, puzzle) in BANDS[puzzle.level],
        "it is of its kind": _is_of_kind(puzzle.kind, answer),
        "it is familiar": force.familiarity[answer.word] >= LEAST_FAMILIAR[puzzle.level],
        "the table's words are too": all(force.familiarity.get(word, 0) >= 7 for word in shown),
        "the plain word is right": typed.result == RIGHT or puzzle.answer in typed.choices,
        "the player must choose its way": typed.result == CHOOSE or not named,
        "the judge agrees on every play": all(
            _result(engine, puzzle, play) == (RIGHT if play in good else WEAKER) for play in every
        ),
    }
    return [name for name, holds in checks.items() if not holds]


def _good_plays(
    force: BruteForce, data: dict[str, Any], every: list[Found], answer: Found
) -> list[Found]:
    """Those that do what the task asks at least as well as the answer."""
    position = data["position"]
    if data["kind"] == "final":
        sizes = ((len(brute.Laid(word["laid"]).faces), word["owner"]) for word in position["laid"])
        behind = sum(size if owner else -size for size, owner in sizes)
        return [play for play in every if play.swing > behind and not position["face_down"]]
    as_big = [play for play in every if play.swing >= answer.swing]
    if data["kind"] == "safe":
        return [play for play in as_big if force.is_safe(play, position["pool"].split())]
    return as_big


def _is_within(reach: str, answer: Found) -> bool:
    make_letters, added, twists, rearranged_letters = REACHES[reach]
    if not answer.old:
        return len(answer.word) <= make_letters
    old, new = brute.Laid(answer.old).faces, brute.Laid(answer.laid).faces
    rest = (BEANS.kind_of[face] for face in new)
    in_order = all(BEANS.kind_of[face] in rest for face in old)
    return (
        answer.added <= added
        and (Counter(old) - Counter(new)).total() <= twists
        and (in_order or len(answer.word) <= rearranged_letters)
    )


def _is_of_kind(kind: str, answer: Found) -> bool:
    old, new = brute.Laid(answer.old).faces, brute.Laid(answer.laid).faces
    twisted = any(old.count(face) > new.count(face) for face in old)
    more_doubles = len(answer.word) - len(new) > len("".join(old)) - len(old)
    takes = answer.action == "take"
    rules = {"take": takes and not twisted, "twist": takes and twisted, "double": more_doubles}
    return rules.get(kind, True)


def _result(engine: Engine, puzzle: Puzzle, play: Found) -> str:
    laid = LaidWord(brute.Laid(play.laid).faces)
    source = LaidWord(brute.Laid(play.old).faces) if play.old else None
    call = read_call(play.word, puzzle.bean_set)
    call = call._replace(action=play.action, source=source, spelled=laid)
    return judge_answer(engine, puzzle, call).result


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.puzzles", description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args, engine, force = parser.parse_args(), engine_of(Solver(engine="plain")), BruteForce()
    engine.nodes("common")  # Loading is not timed.
    seconds, answers, failed = defaultdict(list), defaultdict(set), 0
    seeds = range(args.seed, args.seed + args.count)
    for seed, shape in zip(seeds, cycle(product(KINDS, LEVELS)), strict=False):
        start = time.process_time()
        puzzle = new_puzzle(engine, seed, *shape)
        seconds[shape].append(time.process_time() - start)
        answers[shape].add(puzzle.answer and puzzle.answer.laid.word)
        if found := faults(engine, force, puzzle):
            failed += 1
            print(f"Seed {seed}, {' '.join(shape)}, fails: {'; '.join(found)}")
    head("Kind", "Level", "Puzzles", "Different answers", "Median", "Slowest")
    for shape, times in seconds.items():
        median, slowest = (f"{each:.2f} s" for each in (statistics.median(times), max(times)))
        row(*shape, len(times), len(answers[shape]), median, slowest)
    every = sorted(each for times in seconds.values() for each in times)
    print(f"\n{args.count - failed:,} of {args.count:,} pass every check.")
    print(f"They have {len(set().union(*answers.values())):,} different answers.")
    median, slow = statistics.median(every), sum(each > 1 for each in every)
    print(f"Making one takes a median {median:.2f} s of CPU time, and {slow} took over a second.")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
