"""Every option, in every mode of every command: it takes effect, or it is refused."""

import importlib
import json
import shlex

import pytest
from conftest import DATA, TOY

from jabuka_solver import Position, Solver
from jabuka_solver.cli.parsers import command_parser
from jabuka_solver.game import Game, save

TABLE = "--beans 's t o p l e r a' --theirs pond bar --mine cat"
# Each is chosen to change an answer on that table. An option that is missing here takes no value.
VALUES = {
    "--action": "make",
    "--add": "0",
    "--allow": "extras.txt",
    "--allow-column": "2",
    "--batch": "pools.txt",
    "--beans": "n",
    "--blanks": "1",
    "--capitals": "names",
    "--column": "2",
    "--cores": "1",
    "--deny": "bans.txt",
    "--deny-column": "2",
    "--depth": "0",
    "--edges": "-",
    "--engine": "plain",
    "--extend": "pond",
    "--face-down": "0",
    "--file": "extras.txt",
    "--format": "dot",
    "--games": "3",
    "--length": "5",
    "--limit": "1",
    "--max-length": "3",
    "--min-length": "6",
    "--mine": "sad",
    "--out": "out.json",
    "--pattern": "s*",
    "--pool": "3",
    "--position": "position.json",
    "--reach": "child",
    "--reaction": "3",
    "--robot-vocab": "full",
    "--robots": "casual,casual",
    "--seed": "5",
    "--set": "printed",
    "--settings": "settings.toml",
    "--side": "2",
    "--take": "pond",
    "--teams": "1 3",
    "--their-blanks": "0",
    "--their-reach": "child",
    "--theirs": "dot",
    "--thief-vocab": "standard",
    "--think": "0",
    "--twists": "pot",
    "--vocab": "common",
    "--words": "extras.txt",
}
