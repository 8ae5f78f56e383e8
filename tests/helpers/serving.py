"""A real `jabuka serve` on a free loopback port."""

import contextlib
import re
import subprocess
import sys


@contextlib.contextmanager
def serving(*options):
    port = () if "--port" in options else ("--port", "0")
    argv = [sys.executable, "-m", "jabuka_solver", "serve", *port, *options]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()
