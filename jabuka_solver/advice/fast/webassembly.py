"""The games' kernel as WebAssembly, from the same source and with numba's own LLVM.

It allocates nothing and calls nothing, so it needs no linker. The site's worker.js gives it
Python's memory, where the records lie, and a stack.
"""

import importlib.metadata
import os
import subprocess
import sys
from collections.abc import Callable

from ...errors import OptionError
from ...index.kernels import KERNELS
from ...support import cache

_TARGET = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"
# numba's functions write their result, or an exception, through their first two arguments.
_ENTRY = """
define i32 @run(i32 %address) "wasm-export-name"="run" {{
  %result = alloca i64
  %exception = alloca ptr
  %wide = zext i32 %address to i64
  call i32 @"{kernel}"(ptr %result, ptr %exception, i64 %wide)
  %count = load i32, ptr %result
  ret i32 %count
}}
"""


def kernel_for_site(note: Callable[[str], None]) -> bytes:
    numba = importlib.metadata.version("numba")
    name = cache.key("webassembly", numba)
    if not (entry := cache.load(name)):
        seconds = KERNELS["game_kernels"].compile_seconds
        note(f"Compiling the games for the browser, which takes about {seconds:.0f} seconds.")
        entry = cache.store(name, {}, {"module": _compile_apart()})
    return bytes(entry.sections["module"])


def _compile_apart() -> bytes:
    """numba would optimise for this machine, and it reads that setting only when it starts."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    settings = {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(sys.path)}
    argv = [sys.executable, "-P", "-m", __name__]
    ran = subprocess.run(argv, env=kept | settings, capture_output=True)
    if ran.returncode:
        cause = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise OptionError(
            f"numba could not compile the games for a browser: {cause}\n"
            'Try its latest version, with "pip install --upgrade numba".'
        )
    return ran.stdout


def _compile() -> bytes:
    from llvmlite import binding as llvm

    from . import game_kernels

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TARGET).create_target_machine(features=_FEATURES, opt=3)
    [compiled] = vars(game_kernels)["run"].overloads.values()
    entry = _ENTRY.format(kernel=compiled.fndesc.mangled_name)
    module = llvm.parse_assembly(compiled.library.get_llvm_str() + entry)
    module.triple, module.data_layout = _TARGET, str(machine.target_data)
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name != "run":
            each.linkage = "internal"  # So the wrapper for CPython is dropped.
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(module, passes)

    # With no linker, a constant would be written over Python's memory.
    needed = [each.name for each in module.global_variables]
    needed += [f.name for f in module.functions if f.is_declaration and f.name[:5] != "llvm."]
    if needed:
        raise RuntimeError(f"the kernel needs a linker for {', '.join(needed)}")
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(_compile())
