// The peer's files. They come in any order, and the worker starts with those that it has.

/** @import { Bytes } from "../types.js" */

/** @type {Map<string, { content: Promise<Bytes>, arrive(content: Bytes | Promise<Bytes>): void }>} */
const files = new Map();

/** @param {string} name */
function entry(name) {
  /** @type {(content: Bytes | Promise<Bytes>) => void} */
  let arrive = () => {};
  /** @type {Promise<Bytes>} */
  const content = new Promise((resolve) => {
    arrive = resolve;
  });
  const known = files.get(name) ?? { content, arrive };
  files.set(name, known);
  return known;
}

/** Waits for it. @param {string} name */
export const file = (name) => entry(name).content;

/** @param {string} name */
export const importFile = async (name) =>
  import(URL.createObjectURL(new Blob([await file(name)], { type: "text/javascript" })));

/** @param {Record<string, Bytes | Promise<Bytes> | Blob>} given */
export function take(given) {
  for (const [name, content] of Object.entries(given))
    entry(name).arrive(content instanceof Blob ? content.arrayBuffer().then((all) => new Uint8Array(all)) : content);
}

/** For the page to keep. */
export async function asBlobs() {
  /** @type {Record<string, Blob>} */
  const blobs = {};
  for (const [name, { content }] of files) blobs[name] = new Blob([await content]);
  return blobs;
}

/** Once Python runs, only the broker's client may be needed. */
export function forgetFiles() {
  for (const name of files.keys()) if (name !== "mqtt.js") files.delete(name);
}
