"""The error that stops a rebuild."""


class BuildError(Exception):
    """A problem with the inputs, worded for the person who must fix it."""
