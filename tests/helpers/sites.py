"""A real `jabuka site`, and a plain static host for it on a free loopback port."""

import atexit
import contextlib
import functools
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

_BUILD_SECONDS = 600


@functools.cache
def _folder_of_this_run():
    """The workers of one run share it, and the last to end removes it."""
    run = os.environ.get("PYTEST_XDIST_TESTRUNUID") or os.urandom(16).hex()
    folder = Path(tempfile.gettempdir(), f"jabuka-sites-{run}")
    folder.mkdir(mode=0o700, exist_ok=True)
    (mark := folder / f"{os.getpid()}.user").touch()

    @atexit.register
    def leave():
        mark.unlink()
        if not any(folder.glob("*.user")):
            shutil.rmtree(folder, ignore_errors=True)

    return folder


def built_site(*options):
    """The folder of a site with these options. Other tests share it, so change only a copy."""
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    options = list(map(str, options))
    name = hashlib.sha256(repr(options).encode()).hexdigest()[:16]
    site = _folder_of_this_run() / name
    with FileLock(site.with_suffix(".lock")):
        if not site.exists():
            draft = site.with_suffix(".draft")
            argv = [sys.executable, "-m", "jabuka_solver", "site", draft, *options]
            ran = subprocess.run(argv, capture_output=True, text=True, timeout=_BUILD_SECONDS)
            assert ran.returncode == 0, ran.stderr
            draft.rename(site)
    return site


def deploy(site, folder):
    """With new dates, as a host would have."""
    shutil.rmtree(folder, ignore_errors=True)
    return shutil.copytree(site, folder, copy_function=shutil.copyfile)


@contextlib.contextmanager
def hosting(folder, path="/some/path/", *, allow=lambda name: True, sent=None, headers=()):
    """The address of a host that compresses nothing, and stops at the end of the block.

    `allow` gets the name of each file that is asked for, and may wait, or refuse it. The list
    `sent` gets the name and the size of each file that is sent.
    """

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            self.name = self.path.partition("?")[0].removeprefix(path) or "index.html"
            with contextlib.suppress(ConnectionError):  # The browser may have moved on.
                if not self.path.startswith(path):
                    self.send_error(404)
                elif not allow(self.name):
                    self.send_error(503)
                else:
                    super().do_GET()

        def translate_path(self, asked):
            return super().translate_path(f"/{asked.removeprefix(path)}")

        def end_headers(self):
            for name, value in dict(headers).items():
                self.send_header(name, value)
            super().end_headers()

        def copyfile(self, source, output):
            data = source.read()
            if sent is not None:
                sent.append((self.name, len(data)))
            output.write(data)

        def log_message(self, *_):
            pass

    class Host(ThreadingHTTPServer):
        request_queue_size = 64  # The page asks for many modules at once.

    with Host(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}{path}"
        finally:
            host.shutdown()
