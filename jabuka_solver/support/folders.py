"""Where a user's cache, settings and games are kept. The docs promise these paths."""

import os
import sys


def cache_folder() -> str | None:
    """The cache's folder, or None for a user with no home."""
    if chosen := os.environ.get("JABUKA_CACHE_DIR"):
        return os.path.expanduser(chosen)
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA", "")
    elif sys.platform == "darwin":
        base = os.path.expanduser("~/Library/Caches")
    else:
        base = os.environ.get("XDG_CACHE_HOME", "")
        if not os.path.isabs(base):
            base = os.path.expanduser("~/.cache")
    return os.path.join(base, "jabuka") if os.path.isabs(base) else None


def settings_folder() -> str:
    return _user_folder("XDG_CONFIG_HOME", "~/.config")


def counted_bag_path() -> str:
    """Where `jabuka beans --count` keeps the owner's bag. The file may not exist."""
    return os.path.join(settings_folder(), "bag.toml")


def counted_bag() -> str | None:
    return path if os.path.isfile(path := counted_bag_path()) else None


def found_settings() -> str | None:
    """The settings file that applies when none is named."""
    usual = "jabuka.toml", os.path.join(settings_folder(), "settings.toml")
    return os.environ.get("JABUKA_SETTINGS") or next(filter(os.path.isfile, usual), None)


def data_folder() -> str:
    """Where saved games go."""
    return _user_folder("XDG_DATA_HOME", "~/.local/share")


def _user_folder(xdg_variable: str, usual: str) -> str:
    variable = "APPDATA" if sys.platform == "win32" else xdg_variable
    return os.path.join(os.environ.get(variable) or os.path.expanduser(usual), "jabuka")


def bundled_path(name: str) -> str:
    """The path of a file of wordlists/, such as "english.tsv.gz". It may not exist."""
    package = os.path.dirname(os.path.dirname(__file__))
    # An installed package holds the folder, and a checkout has it beside the package.
    paths = [os.path.join(root, "wordlists", name) for root in (package, os.path.dirname(package))]
    return next(filter(os.path.exists, paths), paths[0])
