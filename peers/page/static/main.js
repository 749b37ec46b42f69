// The page that is a whole peer. What it shows depends on the address's fragment, which no server is sent.

import { keepForOffline } from "./app/install.js";
import { Trouble } from "./calls.js";
import { ask, loadPeer } from "./loading.js";
import { busy, fail, OWN_TABLE, redraw } from "./screens/frame.js";
import { showHome } from "./screens/home.js";
import { agreeToJoin, askName } from "./screens/join.js";
import { changeProfile, linkEnd, savedTables } from "./shelf.js";
import { reopen, takeSeat, watch } from "./table.js";
import { isOpenElsewhere } from "./tabs.js";

async function open() {
  const link = location.hash;
  /** @type {import("./screens/frame.js").Kept} */
  const kept = { profile: {}, tables: [], trouble: null };
  try {
    // This is a write, so a browser that keeps nothing is found out before anyone counts on the player.
    [kept.profile, kept.tables] = [await changeProfile((profile) => profile), await savedTables()];
  } catch (trouble) {
    kept.trouble = trouble;
  }
  if (!link) return showHome(kept);
  busy("Finding the table");
  const isOwn = link.startsWith(OWN_TABLE);
  const id = isOwn ? Promise.resolve(link.slice(OWN_TABLE.length)) : ask("table_of", location.href);
  if (history.state?.watching === link) return watch(await id, link);
  // Only the peer can say which table a link leads to. While it loads, other tabs answer, and a new guest can type.
  const looksKnown = isOwn || history.state?.wish || kept.tables.some((table) => table.linkEnd === linkEnd());
  const typed = looksKnown ? null : askName(kept);
  const tables = kept.tables.map((table) => ({ table, elsewhere: isOpenElsewhere(table.id) }));
  for (const { table, elsewhere } of tables) if (table.id === (await id)) return reopen(table, await elsewhere);
  if (history.state?.wish) return takeSeat(await id, history.state.wish);
  if (isOwn)
    throw new Trouble("this browser keeps no such table. To join a friend's, ask for the link under their Invite");
  const [name] = await Promise.all([typed ?? askName(kept), id]);
  await agreeToJoin(name);
  await (name === null ? watch(await id, link) : takeSeat(await id, { name, link }));
}

addEventListener("hashchange", () => location.reload());
// A file dropped beside its target would take the place of the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
loadPeer(redraw).then(keepForOffline).catch(fail);
open().catch(fail);
