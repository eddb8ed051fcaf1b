// node pyodide.mjs TASK RUNTIME WORK: runs a function of in_pyodide.py in the browser's own Python.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [task, runtime, work] = process.argv.slice(2);
const fromRuntime = (file) => import(pathToFileURL(path.join(runtime, file)));

// Without a global `require`, Pyodide imports a WebSocket package that the build has no use for.
globalThis.require = createRequire(import.meta.url);

const { loadPyodide } = await fromRuntime("pyodide/pyodide.mjs");
const { default: { pyscript } } = await fromRuntime("pyscript-core/src/stdlib/pyscript.js");
const bytecode = path.join(runtime, "stdlib.zip");
const pyodide = await loadPyodide({
  stdLibURL: fs.existsSync(bytecode) ? bytecode : undefined,
  // Columns only serve to underline source in a traceback, and no source is shipped.
  env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" },
});
pyodide.mountNodeFS("/runtime", runtime);
pyodide.mountNodeFS("/work", work);

if (task === "compile_runtime") {
  // PyScript's own Python is kept inside its JavaScript.
  pyodide.FS.mkdirTree("/runtime/libraries/pyscript");
  for (const [name, source] of Object.entries(pyscript)) {
    pyodide.FS.writeFile(`/runtime/libraries/pyscript/${name}`, source);
  }
}

try {
  pyodide.runPython(fs.readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
  pyodide.runPython(`${task}()`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
