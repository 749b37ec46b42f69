// The journals, in IndexedDB. Their records come sealed from the worker.

/** @import { Bytes, Label, Saved } from "./types.js" */
import { reasonOf, Trouble } from "./calls.js";
import { forgetStart } from "./keeping.js";

/** @typedef {{ key?: Bytes, salt?: Bytes, check?: string, name?: string, brokers?: string, identity?: string } & Reckoning} Profile */
/** The tables that are `paid`, and the fingerprints that are one person's. @typedef {{ paid?: string[], same?: string[][] }} Reckoning */
/** @typedef {Record<"profile" | "tables" | "records", IDBObjectStore>} Stores */

const VERSION = 1;
const TRIES = 2;
/** @type {Record<string, string>} */
const ADVICE = {
  QuotaExceededError: "Free some space, and then reload",
  SecurityError: "Allow this site to store data, or use another browser; then reload",
};
const STORES = ["profile", "tables", "records"];
/** @type {(size: number) => Bytes} */
export const randomBytes = (size) => crypto.getRandomValues(new Uint8Array(size));
/** @type {(bytes: Bytes) => string} */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const THIS_TAB = hex(randomBytes(16));

/** Of an invite this is part of the checksum, which gives nothing away. */
export const linkEnd = () => location.hash.slice(-6);

export class OpenElsewhere extends Trouble {
  constructor() {
    super("this table is open in another tab");
  }
}

/** @type {Promise<IDBDatabase> | null} */
let database = null;
/** How many records each table that this tab has claimed has. @type {Map<string, number>} */
const counts = new Map();

/** Changes the profile in one step, and returns it. @type {(change: (old: Profile) => Profile) => Promise<Profile>} */
export const changeProfile = (change) =>
  transact(async ({ profile }) => {
    const changed = change((await result(profile.get("profile"))) ?? {});
    profile.put(changed, "profile");
    return changed;
  });

/** The newest first. @type {() => Promise<Saved[]>} */
export const savedTables = () =>
  transact(async ({ tables }) => {
    const all = await result(tables.getAll());
    return all.filter((table) => table.label).sort((a, b) => b.updated - a.updated);
  });

/** From now on only this tab can write to the table. Returns its records. @type {(id: string) => Promise<Bytes[]>} */
export const claim = (id) =>
  transact(async ({ tables, records }) => {
    const fresh = { id, count: 0, updated: Date.now(), linkEnd: linkEnd() };
    tables.put({ ...fresh, ...(await result(tables.get(id))), owner: THIS_TAB });
    const all = await result(records.getAll(recordsOf(id)));
    counts.set(id, all.length);
    return all;
  });

/** Settles once the record is on the disk. @type {(id: string, record: Bytes, label: Label) => Promise<void>} */
export function append(id, record, label) {
  const place = counts.get(id) ?? 0;
  counts.set(id, place + 1);
  return asOwner(id, ({ tables, records }, table) => {
    if (table.count === place + 1) return; // The first try was stored, though its connection was lost.
    if (table.count !== place) throw new Error("an earlier record is missing");
    records.add(record, [id, place]);
    tables.put({ ...table, count: place + 1, updated: Date.now(), label: { ...table.label, ...label } });
  });
}

/** Erases the journal. A `record` takes its place. @type {(id: string, record?: Bytes, label?: Label) => Promise<void>} */
export const finish = (id, record, label) =>
  asOwner(id, ({ tables, records }, table) => {
    records.delete(recordsOf(id));
    if (!record) return void tables.delete(id);
    records.add(record, [id, 0]);
    tables.put({ ...table, count: 1, label: { ...table.label, ...label } });
  });

/** @type {(id: string, nights: string) => Promise<void>} */
export const keepNights = (id, nights) =>
  asOwner(id, ({ tables }, table) => void tables.put({ ...table, label: { ...table.label, nights } }));

/** Whether the browser will keep this site's data though it is idle, or the disk is short. Plain http cannot ask. */
export const askToLast = async () => !!(await navigator.storage?.persist?.().catch(() => false));

export const eraseEverything = () =>
  transact(async (stores) => {
    for (const store of Object.values(stores)) store.clear();
  });

/**
 * Plain http has no Web Locks, and a frozen tab may wake at any time. So each write checks whose the table is.
 * @type {(id: string, write: (stores: Stores, table: Saved) => void) => Promise<void>}
 */
const asOwner = (id, write) =>
  transact(async (stores) => {
    const table = await result(stores.tables.get(id));
    if (table?.owner !== THIS_TAB) throw new OpenElsewhere();
    write(stores, table);
  });

/**
 * iOS closes the database of a tab in the background, and may not say so. A failure therefore gets a second try, on a
 * new connection, and `work` must do no harm if it is done twice.
 * @type {<T>(work: (stores: Stores) => Promise<T>) => Promise<T>}
 */
async function transact(work) {
  for (let tries = 1; ; tries++) {
    try {
      return await transactOnce(work);
    } catch (failure) {
      if (failure instanceof Trouble) throw failure;
      database?.then((old) => old.close()).catch(() => {});
      database = null;
      if (failure instanceof Error && failure.name === "QuotaExceededError") await forgetStart();
      if (tries < TRIES) continue;
      const advice = ADVICE[failure instanceof Error ? failure.name : ""] ?? "Reload the page";
      throw new Trouble(`this browser will not keep your seat (${reasonOf(failure)}). ${advice}`);
    }
  }
}

/** @type {<T>(work: (stores: Stores) => Promise<T>) => Promise<T>} */
async function transactOnce(work) {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORES, "readwrite", { durability: "strict" });
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("the write was dropped"));
  });
  const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
  return (await Promise.all([work(/** @type {Stores} */ (stores)), committed]))[0];
}

function openDatabase() {
  const request = indexedDB.open("mentalcards", VERSION);
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name, name === "tables" ? { keyPath: "id" } : {});
  };
  return result(request);
}

/** @type {(id: string) => IDBKeyRange} */
const recordsOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
