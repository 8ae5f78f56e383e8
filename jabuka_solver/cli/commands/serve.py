"""Serve the page for the table, and its JSON API.

jabuka serve                   on this computer only
jabuka serve --host 0.0.0.0    for phones on the same network too"""

import argparse
import gc
import socket
import sys

from ...errors import OptionError, quoted
from ...index.kernels import LOAD_SECONDS, NUMBA_SECONDS
from ...rules.notation import LaidWord
from ...solver import Solver, engine_of
from .. import options

# The games' come first, since Think has no plain way to go on with.
_KERNELS = (
    *("game_kernels", "best_kernels", "play_kernels"),
    *("hint_kernels", "row_kernels", "take_kernels"),
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", nargs="?", const="0.0.0.0", default="127.0.0.1", help="the address to listen on"
    )
    parser.add_argument(
        "--port", type=options.number(0), default=8000, metavar="N", help="default: 8000"
    )
    options.add_solver_options(parser, "standard")


def run(args: argparse.Namespace) -> int:
    try:
        import ifaddr  # noqa: F401
        import segno  # noqa: F401
        import uvicorn

        from ...web.app import LOOPBACK, create_app
    except ImportError:
        raise OptionError(
            "the page needs some more packages. Install them with: "
            "pip install fastapi ifaddr segno starlette uvicorn"
        ) from None
    solver = options.make_solver(args)
    try:
        family = socket.AF_INET6 if ":" in args.host else socket.AF_INET
        listener = socket.create_server((args.host, args.port), family=family)
    except (OSError, OverflowError, TypeError, UnicodeError) as cause:
        reason = getattr(cause, "strerror", None) or cause
        raise OptionError(
            f"cannot listen on {quoted(args.host)}, port {args.port}: {reason}. "
            "Choose another --host or --port."
        ) from None
    # Without this, a kept connection waits 40 ms for each answer's second packet.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    prepare(solver)
    bound, port = listener.getsockname()[:2]
    addresses = reachable_at(bound)
    for address in addresses:
        print(f"The page is at http://{address}:{port}/")
    if addresses[0] not in LOOPBACK:
        _show_code(f"http://{addresses[0]}:{port}/")
        print("Anyone on this network can open it.")
    print("Ctrl-C stops it.", flush=True)
    name = socket.gethostname()
    app = create_app(solver, [*LOOPBACK, *addresses, args.host, name, f"{name}.local"])
    gc.freeze()  # A sweep over all of numba's objects would stall an answer.
    # A small answer needs the GIL many times, and waits so long for each while a large one runs.
    sys.setswitchinterval(0.0005)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
    return 0


def prepare(solver: Solver) -> None:
    """Kernels that are asked for or cached are loaded now. The rest compile while it serves."""
    searches = engine_of(solver).searches
    for name in _KERNELS:
        if searches.use_kernels(name, NUMBA_SECONDS + LOAD_SECONDS):
            searches.load([name])
    face = engine_of(solver).bean_set.kinds[0].faces[0]
    solver.stealable(str(LaidWord([face] * 3)))  # It lays out the index for takes.
    searches.never_wait(_KERNELS)


def reachable_at(bound: str) -> list[str]:
    if bound not in ("0.0.0.0", "::"):
        return [f"[{bound}]" if ":" in bound else bound]
    import ifaddr

    ips = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    if bound == "::":
        # An IPv6 address comes with its flow and its scope. One with a scope is of no use in a URL.
        ipv6 = [ip for ip in reversed(ips) if isinstance(ip, tuple)]
        return [f"[{address}]" for address, _, scope in ipv6 if not scope] or ["[::1]"]
    # A home network comes first, and loopback last.
    ipv4 = [ip for ip in ips if isinstance(ip, str)]
    ipv4.sort(key=lambda ip: (ip.startswith("127."), not ip.startswith("192.168.")))
    return ipv4 or [bound]


def _show_code(url: str) -> None:
    import segno

    segno.make_qr(url).terminal(compact=sys.stdout.encoding.lower().startswith("utf"), border=2)
