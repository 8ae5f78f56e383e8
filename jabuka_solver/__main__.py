"""`python -m jabuka_solver` is the `jabuka` command."""

import os
import sys

if __name__ == "__main__":
    # Python has put the current folder first, where a user's random.py would stand in for its own.
    if not sys.flags.safe_path and sys.path[0] != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]
    from .cli import main

    raise SystemExit(main())
