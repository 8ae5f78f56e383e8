// Starts Python, and hands it the questions that python.js sends.
//
// A message back with a number answers that question. One without says that Python is gone.

import { stored } from "./store.js";

const ROOT = new URL("../", import.meta.url).href;
const FOLDER = "/parts";
const START_MS = 90_000;
// By these in_browser.py asks for a part, or lets other messages in while it thinks.
const [NEEDS_PART, PAUSED] = [0, 1];
const STACK_BYTES = 65_536; // The kernel has no recursion, and uses under 2 kB.

class Trouble extends Error {}

const wanted = new Set(); // the numbers of the questions in hand that are not given up
let parts, python;

async function unpacked(name) {
  try {
    const packed = await stored(ROOT, parts[name]);
    const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new Trouble("download", { cause });
  }
}

async function imported(name) {
  const script = new Blob([await unpacked(name)], { type: "text/javascript" });
  const address = URL.createObjectURL(script);
  try {
    return await import(address);
  } catch (cause) {
    throw new Trouble("browser", { cause });
  } finally {
    URL.revokeObjectURL(address);
  }
}

// iOS 18.3 crashes on wasm-gc: https://github.com/pyodide/pyodide/issues/5428. Pyodide has two small
// modules that use it, and does their work in JavaScript if they do not compile.
function refuseWasmGc() {
  const refuse = () => {
    throw new WebAssembly.CompileError("wasm-gc is not safe here");
  };
  WebAssembly.compile = refuse; // Only the first is compiled this way.
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) =>
      new TextDecoder().decode(bytes).includes("trampoline_call") ? refuse() : new Module(bytes),
  });
}

async function startPyodide() {
  const [wasm, stdlib, lock, loader, glue] = await Promise.all([
    ...["wasm", "stdlib", "lock"].map(unpacked),
    ...["loader", "glue"].map(imported),
  ]);
  if (!WebAssembly.validate(wasm)) throw new Trouble("browser");

  // Pyodide takes these two only by their addresses, so its fetch is answered from memory.
  const indexURL = `${ROOT}pyodide/`;
  const held = new Map([
    [`${indexURL}pyodide.asm.wasm`, [wasm, "application/wasm"]],
    [`${indexURL}python_stdlib.zip`, [stdlib, "application/zip"]],
  ]);
  const realFetch = self.fetch;
  self.fetch = async (address, options) => {
    if (!held.has(String(address))) return realFetch(address, options);
    const [bytes, type] = held.get(String(address));
    return new Response(bytes, { headers: { "Content-Type": type } });
  };
  // If its WebAssembly cannot start, as when memory is short, Pyodide never says so.
  const timer = setTimeout(() => postMessage({ trouble: "stopped" }), START_MS);
  try {
    return await loader.loadPyodide({
      indexURL,
      createPyodideModule: glue.default,
      lockFileContents: new TextDecoder().decode(lock),
      packageBaseUrl: indexURL,
    });
  } finally {
    clearTimeout(timer);
    self.fetch = realFetch;
  }
}

// The kernel works on Python's own memory, so nothing is copied for it.
async function offerKernel(pyodide, kernel) {
  const { memory, _malloc } = pyodide._module;
  const top = (_malloc(STACK_BYTES) + STACK_BYTES) & -16;
  const env = {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, top),
  };
  const { instance } = await WebAssembly.instantiate(kernel, { env });
  pyodide.registerJsModule("site_kernel", { run: instance.exports.run });
}

async function start() {
  if (!self.WebAssembly || !self.DecompressionStream) throw new Trouble("browser");
  const [pyodide, code, kernel, choices, index, definitions] = await Promise.all([
    startPyodide(),
    ...["code", "kernel", "choices", "index"].map(unpacked),
    parts.definitions && unpacked("definitions"),
  ]);
  if (!WebAssembly.validate(kernel)) throw new Trouble("browser");
  await offerKernel(pyodide, kernel);
  const write = (path, bytes) => pyodide.FS.writeFile(path, bytes, { canOwn: true });
  pyodide.FS.mkdirTree(FOLDER);
  write(`${FOLDER}/choices`, choices);
  write(`${FOLDER}/index`, index);
  pyodide.FS.mkdirTree("/code/wordlists");
  if (definitions) write("/code/wordlists/definitions.tsv.gz", definitions);
  pyodide.unpackArchive(code, "zip", { extractDir: "/code" });
  pyodide.runPython("import sys; sys.path.insert(0, '/code')");
  const answerer = pyodide.pyimport("jabuka_solver.web.site.in_browser").Answerer(FOLDER);

  return async (number, question, text) => {
    const steps = answerer.answering(question, text);
    try {
      while (wanted.has(number)) {
        const pair = steps.next().value;
        const [status, said] = pair.toJs();
        pair.destroy();
        if (status === PAUSED) await new Promise((goOn) => setTimeout(goOn));
        else if (status === NEEDS_PART) write(`${FOLDER}/${said}`, await unpacked(said));
        else return { status, text: said };
      }
      return {};
    } finally {
      steps.destroy();
    }
  };
}

function fail(error, number) {
  console.error(error, error.cause ?? "");
  // A part that did not arrive costs only the question that needed it.
  if (error instanceof Trouble) postMessage({ number, trouble: error.message });
  else postMessage({ trouble: "stopped" });
}

onmessage = async ({ data }) => {
  if (data.parts) {
    parts = data.parts;
    if (data.isIos) refuseWasmGc();
    python = start().catch((error) => fail(error));
    return;
  }
  const { number, question, text, givenUp } = data;
  if (givenUp) return wanted.delete(number);
  wanted.add(number);
  try {
    const answer = await python;
    if (answer) postMessage({ number, ...(await answer(number, question, text)) });
  } catch (error) {
    fail(error, number);
  }
  wanted.delete(number);
};
