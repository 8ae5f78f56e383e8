"""Write the page as static files. It then runs in the browser alone, and works offline.

jabuka site public                     for any HTTPS host, under any path
jabuka site public --deny bans.txt     with your table's own words, beans or rules"""

import argparse

from ...errors import OptionError, printable, quoted
from ...solver import engine_of
from ...web.site.building import site_files
from ...web.site.folder import SiteFolder
from ...web.site.runtime import PACKAGE, pinned_pyodide, pyodide_from_folder
from .. import options
from ..text.terminal import note


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where to write it; your other files stay")
    parser.add_argument(
        "--pyodide",
        metavar="DIR",
        help=f"a folder with the files of {PACKAGE} (default: get it with npm)",
    )
    options.add_solver_options(parser, "standard")


def run(args: argparse.Namespace) -> int:
    if args.engine == "numba":
        raise OptionError("a browser can run only the plain search. Drop --engine.")
    folder = SiteFolder(args.folder)
    solver = options.make_solver(args)
    pyodide = pinned_pyodide(note) if args.pyodide is None else pyodide_from_folder(args.pyodide)
    files = site_files(solver, pyodide, note)
    folder.write(files)
    for source in engine_of(solver).setup.lists.sources:
        if source.origin != "bundled":
            note(
                f"the name and the words of {quoted(source.name)} are published with the site, "
                "for anyone to read. Host it only if you may share them."
            )
    size = sum(map(len, files.values())) / 1e6
    print(f"The site is in {printable(args.folder)}: {len(files)} files, {size:.1f} MB.")
    print("Copy that folder to any HTTPS host.")
    return 0
