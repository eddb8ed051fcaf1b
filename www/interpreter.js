// The interpreter that pyscript.toml names: Pyodide, with our bytecode in place of wheels.
import { loadPyodide as loadStock } from "./pyodide/pyodide.mjs";

export { version } from "./pyodide/pyodide.mjs";

const files = JSON.parse(document.getElementById("downloads").textContent);
const address = (file) => new URL(file.path, location).href;
let starting;

/** Starts Pyodide at once, without waiting for PyScript to load and ask for it. */
export function startPyodide(onProgress) {
  const downloads = new Map(Object.values(files).map((file) => [address(file), download(file)]));
  const arriving = follow([...downloads.values()], onProgress);
  starting = Promise.all([load(downloads), arriving]).then(([pyodide]) => pyodide);
  return starting;
}

/** What PyScript calls. */
export async function loadPyodide() {
  const pyodide = await starting;
  // PyScript writes its source to the working folder, where it would hide our bytecode of it.
  pyodide.runPython("import sys; sys.path = [folder for folder in sys.path if folder]");
  return pyodide;
}

async function download(file) {
  const response = await fetch(address(file)).catch(() => {
    throw new Error("The download failed. Check the connection, then reload.");
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${file.path}.`);
  return response;
}

async function follow(downloads, onProgress) {
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  const write = (chunk) => onProgress((received += chunk.length) / total);
  const count = (response) => response.clone().body.pipeTo(new WritableStream({ write }));
  // A return visit reads them from disk, and counting would only slow that.
  const kept = navigator.serviceWorker?.controller;
  await Promise.all(downloads.map((download) => (kept ? download : download.then(count))));
  onProgress(1);
}

async function load(downloads) {
  // Pyodide takes addresses, not responses. Handing it ours lets the bar count them.
  const { fetch } = window;
  window.fetch = (url, options) => downloads.get(String(url)) ?? fetch(url, options);
  try {
    return await loadStock({
      indexURL: new URL(".", address(files.wasm)).href,
      stdLibURL: address(files.stdlib),
      env: { PYDANTIC_DISABLE_PLUGINS: "1" },
      async fsInit(FS) {
        for (const bundle of [files.libraries, files.app]) {
          const response = await downloads.get(address(bundle));
          unpack(new Uint8Array(await response.arrayBuffer()), FS);
        }
      },
    });
  } finally {
    window.fetch = fetch;
  }
}

// The format is described in pantrypilot/site/archives.py.
function unpack(bundle, FS) {
  let offset = bundle.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, offset)))) {
    const path = `/lib/python3.14/site-packages/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bundle.subarray(offset, (offset += size)), { canOwn: true });
  }
}
