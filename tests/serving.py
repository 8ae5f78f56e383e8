"""A real `jabuka serve` on a free loopback port."""

import contextlib
import os
import re
import subprocess
import sys


@contextlib.contextmanager
def serving(*options):
    env = {name: value for name, value in os.environ.items() if name != "WNSEARCHDIR"}
    argv = [sys.executable, "-m", "jabuka_solver", "serve", "--port", "0", *options]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()
