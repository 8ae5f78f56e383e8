// Runs bytecode.py in Pyodide under Node.js, in the folder that modules.py has filled.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

// A fixed seed keeps the bytecode the same from build to build.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("/ours.zip", readFileSync("ours.zip"));
try {
  pyodide.runPython(readFileSync("bytecode.py", "utf8"));
} catch (error) {
  writeFileSync("traceback.txt", error.message);
  throw error;
}
for (const name of ["stdlib.out", "ours.out"]) {
  writeFileSync(name, pyodide.FS.readFile(`/${name}`));
}
