// What makes a later visit quick: the peer's files, unpacked, and its Python's memory before it knew any secret.
// All of it can be made again, so it has a database of its own, and no failure here is anyone's concern.

/** @typedef {{ files: Record<string, Blob>, servedByPlayer: boolean }} Start */

const VERSION = 1;
// A start takes 50 MB, and must never take the room that a journal needs.
const ROOM_WANTED = 500e6;

/** @type {(name: string) => Promise<Start | null>} */
export async function keptStart(name) {
  try {
    /** @type {Start & { name: string } | undefined} */
    const stored = await inStore("readonly", (store) => store.get("start"));
    return stored?.name === name ? stored : null;
  } catch {
    return null;
  }
}

/** It replaces the one before, so an upgrade leaves nothing behind. @type {(name: string, start: Start) => Promise<void>} */
export async function keepStart(name, start) {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  if (quota - usage < ROOM_WANTED) return;
  await inStore("readwrite", (store) => store.put({ name, ...start }, "start"));
}

/** For when a journal finds no room. */
export const forgetStart = () => inStore("readwrite", (store) => store.clear()).catch(() => {});

/** @type {<Value>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<Value>) => Promise<Value>} */
async function inStore(mode, act) {
  const opening = indexedDB.open("mentalcards-start", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore("starts");
  await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
  try {
    const transaction = opening.result.transaction("starts", mode);
    const request = act(transaction.objectStore("starts"));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } finally {
    opening.result.close();
  }
}
