"""Dice that Python and the kernels roll alike. A roll depends only on what it is given."""

SIDES = 2**32


def roll(dice: int, number: int) -> int:
    """New dice, from old ones and a number. Every product fits in 63 bits."""
    mixed = (dice + (number & 0x3FFFFFFF) * 0x61C88647 + 0x2545F491) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 16) * 0x21F0AAAD) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 15) * 0x735A2D97) & 0xFFFFFFFF
    return mixed ^ mixed >> 15


def dice_for(seed: int) -> int:
    """The dice of a seed of any size."""
    dice = 0
    while seed:
        seed, part = divmod(seed, 2**30)
        dice = roll(dice, part)
    return dice


def player_dice(game_dice: int, side: int) -> int:
    """A side's dice for what it notices. They last the whole game."""
    return roll(game_dice, -1 - side)


def side_dice(game_dice: int, plays: int, face_down: int, side: int) -> int:
    """A side's dice for one race to call. A play or a flip gives new ones."""
    return roll(roll(roll(game_dice, plays), face_down), side)


def seconds_to_call(dice: int, reaction: float, team: int) -> float:
    """From half to one and a half times the reaction. A team is as quick as its quickest."""
    quickest = SIDES
    for player in range(team):
        quickest = min(quickest, roll(dice, -1 - player))
    return reaction * (0.5 + quickest / SIDES)
