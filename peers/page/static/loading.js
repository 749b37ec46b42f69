// Fetches the peer, and starts it in a worker.

/** @import { Bytes, PageCalls, WorkerCalls } from "./types.js" */
import { exchangeCalls, reasonOf, Trouble } from "./calls.js";
import { keepStart, keptStart } from "./keeping.js";
import { unpack } from "./unpacking.js";

/** @typedef {{ url: string, size: number } | { base64: string }} Part */
/** The worker's script, and all that it runs. The first part is Python's WebAssembly. @typedef {{ script: string, parts: Part[] }} Peer */

export const fromDisk = !location.protocol.startsWith("http");

// From disk a module worker starts only from a short data: address, and under https such a one may import no blob.
const FIRST_LINE =
  "onmessage=({data})=>import(URL.createObjectURL(new Blob([data],{type:'text/javascript'})))" +
  ".then((worker)=>worker.start()).catch(reportError)";
const WORKER = fromDisk
  ? `data:text/javascript,${FIRST_LINE}`
  : URL.createObjectURL(new Blob([FIRST_LINE], { type: "text/javascript" }));

// By then a player who was waiting has a seat.
const KEEP_AFTER_MS = 3000;

export const loading = { received: 0, size: 0, ready: false, servedByPlayer: false };
/** The page's answers to the worker, which whoever opens a table fills in. @type {Partial<PageCalls>} */
export const answers = {};
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<import("./calls.js").Call>} */
let started;

/**
 * `changed` is called as `loading` changes. A program that gives its own `peer` has nothing stored in its browser.
 * @type {(changed: () => void, peer?: Peer) => typeof started}
 */
export function loadPeer(changed, peer) {
  // From disk, any other file could write to our storage, so no code may come from there.
  started = start(changed, peer ?? JSON.parse(document.getElementById("peer")?.textContent ?? ""), !peer && !fromDisk);
  started.then(
    () => {
      loading.ready = true;
      changed();
    },
    () => {},
  );
  return started;
}

/**
 * Calls the Python, once it has loaded.
 * @type {<Name extends keyof WorkerCalls>(name: Name, ...args: Parameters<WorkerCalls[Name]>) => Promise<ReturnType<WorkerCalls[Name]>>}
 */
export const ask = async (name, ...args) => /** @type {never} */ (await (await started)(name, ...args));

export const stopPeer = () => worker?.terminate();

/** @type {(changed: () => void, peer: Peer, keeps: boolean) => typeof started} */
async function start(changed, { script, parts }, keeps) {
  if (!globalThis.WebAssembly)
    throw new Trouble("this page needs WebAssembly. Turn it on (Lockdown Mode turns it off), or use another browser");
  // Python's memory depends on what this browser's WebAssembly can do.
  const name = [...parts.map((part) => ("url" in part ? part.url : "")), script, navigator.userAgent].join(" ");
  let call = startWorker(script);
  const kept = keeps && (await keptStart(name));
  if (kept) {
    loading.servedByPlayer = kept.servedByPlayer;
    try {
      await call("restore", kept.files);
      return call;
    } catch {
      stopPeer();
      call = startWorker(script);
    }
  }
  loading.size = parts.reduce((sum, part) => sum + ("size" in part ? part.size : 0), 0);
  // Unpacking is a third of the wait, so this thread does the first part while the worker does the rest.
  /** @type {(packed: ReadableStream<Bytes>, at: number) => Promise<unknown>} */
  const handOver = async (packed, at) =>
    at ? call("unpack", await new Response(packed).arrayBuffer()) : call("take", await unpack(packed));
  await Promise.all([call("load", keeps), ...parts.map((part, at) => read(part, (got) => handOver(got, at), changed))]);
  async function keep() {
    const files = /** @type {Record<string, Blob>} */ (await call("files"));
    await keepStart(name, { files, servedByPlayer: loading.servedByPlayer });
  }
  if (keeps) setTimeout(() => keep().catch(console.warn), KEEP_AFTER_MS);
  return call;
}

/** Calls wait until it listens. @type {(script: string) => import("./calls.js").Call} */
function startWorker(script) {
  const own = new Worker(WORKER, { type: "module" });
  worker = own;
  own.postMessage(script);
  const listening = new Promise((resolve, reject) => {
    own.onmessage = resolve;
    own.onerror = (event) => reject(new Error(event.message ?? "the browser refused to start a worker"));
  }).then(() => exchangeCalls(own, (name, args) => Reflect.apply(Reflect.get(answers, name), null, args)));
  return async (name, ...args) => (await listening)(name, ...args);
}

/** @type {(part: Part, use: (packed: ReadableStream<Bytes>) => Promise<unknown>, changed: () => void) => Promise<unknown>} */
async function read(part, use, changed) {
  if ("base64" in part) return use(new Blob([fromBase64(part.base64)]).stream());
  // A part's name is its hash, so a kept copy is never stale. But a failure may have been kept too.
  return download(part.url, "force-cache", changed)
    .then(use)
    .catch(() => download(part.url, "reload", changed).then(use))
    .catch((failure) => {
      throw new Trouble(`the page did not arrive whole (${reasonOf(failure)}). Check your connection, and try again`);
    });
}

/** @type {(url: string, cache: RequestCache, changed: () => void) => Promise<ReadableStream<Bytes>>} */
async function download(url, cache, changed) {
  const reply = await fetch(url, { cache });
  if (!reply.ok || !reply.body) throw new Error(`the server answered ${reply.status}`);
  loading.servedByPlayer ||= reply.headers.get("mentalcards-served-by") === "player";
  const counter = new TransformStream({
    transform(chunk, next) {
      loading.received += chunk.length;
      changed();
      next.enqueue(chunk);
    },
  });
  return reply.body.pipeThrough(counter);
}

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}
