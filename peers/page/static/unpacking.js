// Opens a part of the peer. The format is in build/pack.py.

/** @import { Bytes } from "./types.js" */
import { XzReadableStream } from "xz-decompress";

/** @param {ReadableStream<Bytes>} packed */
export async function unpack(packed) {
  const whole = new Uint8Array(
    await new Response(new XzReadableStream(packed).pipeThrough(takingTurns())).arrayBuffer(),
  );
  let at = whole.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(whole.subarray(0, at)));
  /** @type {Record<string, Bytes>} */
  const files = {};
  for (const [name, size] of Object.entries(sizes)) {
    files[name] = whole.subarray(at, at + size);
    at += size;
  }
  return files;
}

/** The decoder would hold its thread to the end, while typing and the other downloads wait. A timer is too slow. */
function takingTurns() {
  const { port1, port2 } = new MessageChannel();
  return new TransformStream({
    transform: (chunk, next) =>
      new Promise((resolve) => {
        next.enqueue(chunk);
        port1.onmessage = () => resolve();
        port2.postMessage(null);
      }),
  });
}
