"""The other ways to list makeable words. The Python ones know twists, doubles and blanks."""

import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jabuka_solver.rules.bean_files import load_bean_set

BEANS = load_bean_set()


def find_program(name: str) -> str | None:
    return shutil.which(name, path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")


class TrieWalk:
    """trie_walk.c, compiled for this processor."""

    def __init__(self, words: Path, folder: Path) -> None:
        self._words, self._folder = words, folder
        source = Path(__file__).with_name("trie_walk.c")
        command = ["cc", "-O3", "-march=native", "-o", str(folder / "trie_walk"), str(source)]
        subprocess.run(command, check=True)

    def run(self, pools: Sequence[str]) -> list[tuple[int, float]]:
        """For each pool, its count of words and the best of five times, in seconds."""
        (self._folder / "pools.txt").write_text("".join(f"{pool}\n" for pool in pools))
        command = [self._folder / "trie_walk", self._words, self._folder / "pools.txt"]
        lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
        return [(int(count), float(time) / 1e6) for count, time in map(bytes.split, lines)]


class CounterScan:
    """A Counter for each way to lay each word, made beforehand and tested one by one."""

    def __init__(self, words: Sequence[str]) -> None:
        self._ways = [(w, Counter(map(BEANS.kind, way))) for w in words for way in BEANS.ways(w)]

    def makeable(self, pool: str) -> set[str]:
        have = Counter(BEANS.kind(face) for face in pool.split() if face != "?")
        blanks, found = pool.count("?"), set()
        for word, needs in self._ways:
            short = 0
            for kind, count in needs.items():
                if count > have[kind]:
                    short += count - have[kind] if kind < BEANS.first_double else blanks + 1
                    if short > blanks:
                        break
            else:
                found.add(word)
        return found


class DictTrie:
    """Nested dicts, walked while beans are spent."""

    def __init__(self, words: Sequence[str]) -> None:
        self._root: dict[str, Any] = {}
        for word in words:
            node = self._root
            for letter in word:
                node = node.setdefault(letter, {})
            node[""] = word

    def makeable(self, pool: str, old: str = "") -> set[str]:
        """The makes, or with `old`, a word in singles, its takes."""
        in_pool = BEANS.tally(face for face in pool.split() if face != "?")
        have = [a + b for a, b in zip(in_pool, BEANS.tally(old), strict=True)]
        kind_of, found = BEANS.kind_of, set()
        seconds: dict[str, list[tuple[str, int]]] = {letter: [] for letter in kind_of}
        for face in BEANS.doubles:
            if have[kind_of[face]]:
                seconds[face[0]].append((face[1], kind_of[face]))

        def walk(node: dict[str, Any], blanks: int, unused: int) -> None:
            for letter, child in node.items():
                if not letter:
                    if not unused:
                        found.add(child)
                    continue
                kind = kind_of[letter]
                if have[kind]:
                    have[kind] -= 1
                    walk(child, blanks, unused and unused - (have[kind] >= in_pool[kind]))
                    have[kind] += 1
                elif blanks:
                    walk(child, blanks - 1, unused)
                for second, kind in seconds[letter]:
                    if have[kind] and second in child:
                        have[kind] -= 1
                        walk(child[second], blanks, unused)
                        have[kind] += 1

        walk(self._root, pool.count("?"), len(old))
        found.discard(old)
        return found
