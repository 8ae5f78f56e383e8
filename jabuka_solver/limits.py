"""The sizes past which input is refused. docs/limits.md states them for users."""

POOL_BEANS = 1_000
BLANKS = 8
PLAYERS = 8
LAID_WORDS = 200
SHORTEST_WORD = 3
WORD_LETTERS = 64
WORD_WAYS = 256
LIST_WORDS = 5_000_000
LIST_WAYS = 20_000_000
LIST_BYTES = 512 * 2**20
SMALL_FILE_BYTES = 2**20
