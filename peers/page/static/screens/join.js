/** @import { Kept } from "./frame.js" */
import { h } from "../../../web/static/core/h.js";
import { button } from "../../../web/static/parts/buttons.js";
import { ask } from "../loading.js";
import { whoLearns } from "../network/servers.js";
import { changeProfile } from "../shelf.js";
import { agree, field, form, note, problem, prompt } from "./frame.js";

/** @param {Kept} kept */
export const nameField = ({ profile }) =>
  field("Your name", "name", { defaultValue: profile.name, required: true, pattern: ".*\\S.*", maxLength: 32 });

/** The player's name, or null to watch. @type {(kept: Kept) => Promise<string | null>} */
export function askName(kept) {
  const shown = whoLearns(location.hash);
  return prompt((answer) => [
    h("h2", {}, "You are invited to a table"),
    form(
      ({ name = "" }) => answer(name.trim()),
      kept.trouble ? problem(kept.trouble) : nameField(kept),
      shown && note(shown),
      h(
        "div.choices",
        {},
        !kept.trouble && h("button.primary", {}, "Join"),
        button("Watch", () => answer(null)),
      ),
    ),
  ]);
}

/** @param {string | null} name */
export async function agreeToJoin(name) {
  // The peer has the last word, and can also read a link that a chat program has mangled.
  const warning = await ask("who_learns", location.href);
  if (warning && warning !== whoLearns(location.hash))
    await agree("This table is on the internet", warning, "Continue");
  if (name !== null) await changeProfile((profile) => ({ ...profile, name }));
}
