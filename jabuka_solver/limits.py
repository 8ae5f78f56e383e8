"""The sizes past which input is refused. docs/reference/limits.md states them for users."""

POOL_BEANS = 1_000
BLANKS = 8
PLAYERS = 8
LAID_WORDS = 200
REAL_EVENTS = 5_000  # flips, plays and corrections in a game on a real table
SHORTEST_WORD = 3
WORD_LETTERS = 64
WORD_WAYS = 256
COMPARED_GAMES = 100_000  # for each of two bean sets
PLAY_OUTS = 10_000_000
SAFE_SORT_PLAYS = 300_000  # that might come next, once many have been weighed in vain
GRAPH_EDGES = 2_800_000
GRAPH_BYTES = 750 * 2**20  # in the arrays of a whole list's graph
EDGES_FOR_A_WORD = 3  # A word of a graph takes about as much memory as so many edges.
LIST_WORDS = 5_000_000
LIST_WAYS = 20_000_000
LIST_GROUPS = 250_000  # different choices of double beans among those ways
LIST_BYTES = 512 * 2**20
SMALL_FILE_BYTES = 2**20
GAME_BYTES = 16 * 2**20
FOCUS_WORDS = 500
SHEET_COUNT = 100
CARDS = 5_000
PROGRESS_BYTES = 8 * 2**20
