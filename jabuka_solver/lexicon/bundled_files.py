"""Where the files that come with the package are."""

import os


def bundled_path(name: str) -> str:
    """The path of a file of wordlists/, such as "english.tsv.gz". It may not exist."""
    package = os.path.dirname(os.path.dirname(__file__))
    # An installed package holds the folder, and a checkout has it beside the package.
    paths = [os.path.join(root, "wordlists", name) for root in (package, os.path.dirname(package))]
    return next(filter(os.path.exists, paths), paths[0])
