"""`python -m jabuka_solver` is the `jabuka` command."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
