// The worker: Python, the cryptography that it calls, and its sockets. The page keeps the storage.

/** @import { Libraries, Python } from "./libraries.js" */
import { exchangeCalls, Trouble } from "../calls.js";
import { unpack } from "../unpacking.js";
import { loadCurve } from "./curve.js";
import { asBlobs, file, forgetFiles, importFile, take } from "./files.js";
import { pipeOpener } from "./pipes.js";

export function start() {
  /** @type {ReturnType<Python["pyimport"]>} */
  let inside;
  /** What static/loading.js asks. Every other call is for the Python. @type {Record<string, (given: never) => unknown>} */
  const starting = {
    take,
    unpack: async (/** @type {ArrayBuffer} */ packed) => take(await unpack(new Blob([packed]).stream())),
    async load(/** @type {boolean} */ copiesMemory) {
      inside = await load(call, { copiesMemory });
    },
    async restore(/** @type {Record<string, Blob>} */ kept) {
      take(kept);
      // Pyodide would wait for ever on a file that cannot be read.
      [inside] = await Promise.all([load(call, { restores: true }), ...Object.keys(kept).map(file)]);
      forgetFiles();
    },
    files: () => asBlobs().finally(forgetFiles),
  };
  const call = exchangeCalls(self, async (name, args) => {
    if (starting[name]) return starting[name](/** @type {never} */ (args[0]));
    const { value, trouble } = await inside.answer(name, args);
    if (trouble) throw new Trouble(trouble);
    return value;
  });
  postMessage("listening");
}

/** @type {(call: import("../calls.js").Call, how: { copiesMemory?: boolean, restores?: boolean }) => Promise<ReturnType<Python["pyimport"]>>} */
async function load(call, { copiesMemory = false, restores = false }) {
  // Pyodide fetches its files. It gets those that came with the page, and nothing here can fetch any other.
  self.fetch = async (url) => new Response(String(url).endsWith(LIBRARY) ? await file(LIBRARY) : null);
  // Its WebAssembly is compiled on other threads while this one reads the scripts.
  const compiled = file("pyodide.asm.wasm").then(WebAssembly.compile);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: await compiled,
    instance: await WebAssembly.instantiate(await compiled, imports),
  });
  /** @type {Libraries} */
  const { loadPyodide, createPyodideModule, sodium } = await importFile("libraries.js");
  const [curve, ours] = await Promise.all([
    file("curve.wasm").then(loadCurve),
    file("peer.zip"),
    sodium.ready,
    compiled,
  ]);
  const browser = { curve, sodium, call, open_pipe: pipeOpener(call) };
  // Python's memory refers to these, which are made anew at each visit.
  const outside = new Map(Object.entries({ browser, ...browser }));
  const python = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule,
    lockFileContents: { info: LOCK_INFO, packages: {} },
    env: { PYTHONPATH: "/peer.zip" },
    fsInit: (/** @type {Python["FS"]} */ disk) => disk.writeFile("/peer.zip", ours),
    _makeSnapshot: copiesMemory,
    _loadSnapshot: restores ? await file("memory") : undefined,
    _snapshotDeserializer: (/** @type {string} */ name) => outside.get(name),
  });
  Object.assign(self, { python }); // For a debugger, and the benchmark.
  if (!restores) {
    python.registerJsModule("browser", browser);
    python.runPython("import peers.page.inside.bridge");
    if (copiesMemory) take({ memory: copyOfMemory(python, outside) });
  }
  python.runPython("peers.page.inside.begin_visit()");
  return python.pyimport("peers.page.inside.bridge");
}

/** As it is before the visit begins. A failure must not cost this visit anything. @type {(python: Python, outside: Map<string, unknown>) => Promise<import("../types.js").Bytes>} */
async function copyOfMemory(python, outside) {
  const serializer = (/** @type {unknown} */ value) => {
    for (const [name, each] of outside) if (each === value) return name;
    throw new Error(`Python's memory cannot be kept, since it refers to ${value}`);
  };
  return python.makeMemorySnapshot({ serializer });
}

const LIBRARY = "python_stdlib.zip";
const LOCK_INFO = { abi_version: "2026_0" };
