// Takes a seat, and hands the table's own page a connection to the worker.

/** @import { Connection } from "../../web/static/core/types.js" */
/** @import { Bytes, Saved, Wish } from "./types.js" */
import { h } from "../../web/static/core/h.js";
import { app } from "../../web/static/core/store.js";
import { button } from "../../web/static/parts/buttons.js";
import { openDialog } from "../../web/static/parts/dialogs.js";
import { download } from "../../web/static/parts/download.js";
import { showTable } from "../../web/static/shell/page.js";
import { ownKey } from "./key.js";
import { answers, ask, loading } from "./loading.js";
import { blameTheBrowser } from "./network/barred.js";
import { directCalls } from "./network/direct.js";
import { agree, busy, busyAt, fail, goTo, hideStart, OWN_TABLE, whoServed } from "./screens/frame.js";
import { erase } from "./screens/saved.js";
import {
  append,
  askToLast,
  changeProfile,
  claim,
  finish,
  hex,
  keepNights,
  OpenElsewhere,
  randomBytes,
} from "./shelf.js";
import { hold, letGo } from "./tabs.js";

/** The other branches of the history, once the table has ended. @type {string[]} */
const branches = [];

/** @type {(saved: Saved, isOpenElsewhere: boolean) => Promise<void>} */
export async function reopen({ id, label }, isOpenElsewhere) {
  if (label?.finished) return showResult(id);
  if (isOpenElsewhere)
    await agree("This table is open in another tab", "Only one tab can hold your seat.", "Play here instead");
  await takeSeat(id, null);
}

/** @param {string} id */
async function showResult(id) {
  const [key, records] = [await ownKey(), await claim(id)];
  busy("Opening the result");
  await play(id, () => ask("show_result", id, pageAddress(), key, records));
}

/** If the table has a journal, that decides, and not the `wish`. @type {(id: string, wish: Wish | null) => Promise<void>} */
export async function takeSeat(id, wish) {
  const key = await ownKey();
  busy(wish ? "Taking a seat" : "Returning to your seat");
  const records = await claim(id);
  hold(id, () => fail(new OpenElsewhere()));
  answers.append = (record, label) => append(id, record, label);
  answers.finish = (record, label) => finish(id, record, label).then(letGo);
  answers.keepNights = (nights) => keepNights(id, nights);
  void askToLast();
  const { identity = null } = await changeProfile((profile) => profile);
  const seated = () => inviteFrom(history.state?.wish?.after, key).catch(fail);
  await play(id, () => ask("sit", id, wish, pageAddress(), key, records, identity), seated);
  letGo();
}

/** @type {(before: string | undefined, key: Bytes) => Promise<void>} */
async function inviteFrom(before, key) {
  const records = before ? await claim(before) : [];
  if (before && records.length) await ask("invite_from", before, pageAddress(), key, records);
}

/** An onlooker signs nothing, so it needs no storage. @type {(id: string, link: string) => Promise<void>} */
export function watch(id, link) {
  history.replaceState({ ...history.state, watching: link }, "");
  busy("Finding the table");
  return play(id, () => ask("sit", id, { name: null, link }, pageAddress(), null, [], null));
}

const pageAddress = () => location.href.split(/[?#]/)[0] ?? "";

/** @type {(id: string, untilTheEnd: () => Promise<unknown>, seated?: () => unknown) => Promise<void>} */
async function play(id, untilTheEnd, seated) {
  Object.assign(answers, directCalls);
  answers.approve = (warning) => agree("Before you join", warning, "Join all the same").then(() => true);
  answers.catchingUp = (share) => busyAt("Catching up with the table", share);
  answers.seated = () => {
    hideStart();
    showTable(connection(id), /** @type {HTMLElement} */ (document.getElementById("table")));
    seated?.();
  };
  answers.ended = (others) => void branches.push(...others);
  addEventListener("online", () => ask("wake"));
  document.addEventListener("visibilitychange", () => document.hidden || ask("wake"));
  await untilTheEnd().catch(blameTheBrowser);
}

/** @type {(id: string) => Connection} */
const connection = (id) => ({
  key: id,
  open(listener) {
    answers.show = (message) => listener.received(JSON.parse(message));
    listener.opened();
  },
  send(message) {
    ask("receive", JSON.stringify(message)).catch(fail);
    return true;
  },
  async request(path, init) {
    const given = new Uint8Array(await new Response(init?.body).arrayBuffer());
    const [status, body, type] = await ask("request", path, given);
    return new Response(body, { status, headers: { "content-type": type } });
  },
  // An onlooker has no key and no journal, so it starts again as a player.
  join() {
    history.replaceState({ ...history.state, watching: undefined }, "");
    location.reload();
  },
  comeBack: () =>
    h(
      "p",
      {},
      "Your seat is kept. ",
      button("Come back to it", () => location.reload()),
    ),
  moveOn(reply) {
    const wish = /** @type {Wish} */ (JSON.parse(reply));
    if (wish.link) goTo(`#${wish.link}`, wish);
    else goTo(OWN_TABLE + hex(randomBytes(16)), { ...wish, after: id });
  },
  results: () => [
    branches.map((text, at) =>
      button(`Branch ${at + 1}`, () => download(new Blob([text]), `${app.result?.fileName}.${at + 1}`), {
        title: "A majority took back some play. The ledger command needs this file too",
      }),
    ),
    app.result?.status === "left" &&
      !location.hash.startsWith(OWN_TABLE) &&
      button("Join again", () => confirm("This erases the transcript that is kept here. Go on?") && erase(id)),
    button("Your tables", () => goTo("")),
  ],
  menu: () => [
    loading.servedByPlayer && button("Who served this page", () => openDialog("Who served this page", whoServed)),
    !app.result && button("Your tables", () => goTo("")),
  ],
});
