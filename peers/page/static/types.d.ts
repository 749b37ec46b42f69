import type { GameEntry, Hosting } from "../../web/static/core/types.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** What the shelf tells of a table in the clear. It holds no secret. */
export interface Label {
  game: string;
  name: string;
  /** Its journal is gone, and its one record is the transcript. */
  finished: boolean;
  /** Its money so far, sealed, for the ledger. Empty if it has none, and missing if an older page kept the table. */
  nights?: string;
}

export interface Saved {
  id: string;
  owner: string;
  count: number;
  updated: number;
  /** Of the address at which it was first opened. */
  linkEnd?: string;
  label?: Label;
}

/** How to come to a table that has no journal yet. With no name it is to watch. */
export interface Wish {
  name: string | null;
  link?: string;
  hosting?: Hosting;
  /** For a host: the finished table whose players are invited to this one. */
  after?: string;
}

export interface Ledger {
  players: { fingerprint: string; name: string; net: string }[];
  payments: string[];
  /** Players who share a name. */
  namesakes: { name: string; fingerprints: string[] }[];
  open: { text: string; payments: string[] }[];
}

/** What the page may ask of the worker: the methods of `Worker` in inside/worker.py. */
export interface WorkerCalls {
  games(): GameEntry[];
  table_of(link: string): string;
  who_learns(inviteOrServers: string | string[]): string | null;
  check(name: string, hosting: Hosting, page: string): null;
  sit(id: string, wish: Wish | null, page: string, key: Bytes | null, records: Bytes[], identity: string | null): null;
  show_result(id: string, page: string, key: Bytes, records: Bytes[]): null;
  invite_from(id: string, page: string, key: Bytes, records: Bytes[]): null;
  identity(key: Bytes, sealed: string | null): { fingerprint: string; word: string };
  seal_identity(key: Bytes, pasted: string): string;
  nights_of(id: string, key: Bytes, records: Bytes[]): string;
  ledger(key: Bytes, nights: Record<string, string>, same: string[][], countOpen: boolean): Ledger;
  receive(message: string): null;
  request(path: string, body: Bytes): [status: number, body: Bytes, type: string];
  audit(name: string, transcript: Bytes): string;
  wake(): null;
  library(number: number, method: string, given: unknown[]): { value?: unknown; error?: { message: string } };
}

/** What the worker may ask of the page. */
export interface PageCalls {
  append(record: Bytes, label: Label): Promise<void>;
  /** Erases the journal. With a record, that stays in its place. */
  finish(record?: Bytes, label?: Label): Promise<void>;
  keepNights(nights: string): Promise<void>;
  /** The other branches of the history, if a majority took back play. */
  ended(branches: string[]): void;
  approve(warning: string): Promise<boolean>;
  /** Before `seated`: the share of the game so far that has been checked. */
  catchingUp(share: number): void;
  seated(): void;
  show(message: string): void;
  /** For the JavaScript module, about one of its decks or peers. */
  library(number: number, what: string, value: unknown): unknown;
}
