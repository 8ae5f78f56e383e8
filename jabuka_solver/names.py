"""The choices that are made by name, as types for annotations."""

from typing import Literal

ActionName = Literal["make", "take", "extend"]
VocabName = Literal["common", "standard", "full"]
ReachName = Literal["child", "family", "club", "perfect"]
EngineName = Literal["auto", "plain", "numba"]
CapitalsName = Literal["names", "words"]
AccentsName = Literal["plain", "ae", "skip"]
