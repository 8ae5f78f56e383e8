"""A module for each command, with `configure` and `run`. Its docstring is its help."""
