// The page's menus: a message's, the question before it is deleted, and whom to write to.

import { button, element } from "./dom.js";
import { isForum } from "./forum.js";
import { oneLine } from "./markdown.js";
import { isDm, isThread, labelOf, members, state, wish } from "./state.js";

const dialog = document.getElementById("menu");
dialog.onclick = ({ target }) => {
  if (target === dialog || target.tagName === "BUTTON") dialog.close();
};

const entry = (label, act) => button(".entry", "", act, label);
const heading = (label) => element("h2.group", {}, label);

function open(label, entries) {
  dialog.ariaLabel = label;
  dialog.replaceChildren(element("div", {}, ...entries));
  dialog.showModal();
}

export function askToDelete(message) {
  const remove = () => wish("delete", { channel: message.channel_id, message: message.id });
  const question = "Delete this message for good?";
  const quoted = element("p.quoted", {}, element("b", {}, message.author.username), oneLine(message.content));
  // The first button has the focus, so a stray Enter keeps the message.
  open(question, [heading(question), quoted, entry("Keep it", null), button(".entry.danger", "", remove, "Delete it")]);
}

export function askWhomToMessage() {
  const bots = members().filter(({ bot }) => bot);
  const choice = ({ id, name, online }) => entry(online ? name : `${name} (offline)`, () => wish("open_dm", { user: id }));
  open("New direct message", [heading("Write to"), bots.map(choice), entry("Cancel", null)]);
}

export function openMenu(message, pane) {
  const place = { channel: message.channel_id, message: message.id };
  const apps = pane.menu.map((name) => entry(name, () => wish("menu", { ...place, name })));
  const targets = [...state.channels.values()].filter((channel) => !isThread(channel) && !isForum(channel));
  const entries = [
    entry("Copy Message Link", () => navigator.clipboard.writeText(linkTo(message))),
    state.channels.get(message.channel_id).may_pin &&
      entry(message.pinned ? "Unpin Message" : "Pin Message", () => wish("pin", { ...place, pinned: !message.pinned })),
    apps.length > 0 && heading("Apps"),
    apps,
    heading("Forward to"),
    targets.map((to) => entry(labelOf(to), () => wish("forward", { ...place, to: to.id }))),
  ];
  open("Message menu", entries);
}

// In Discord's form, which is what the bots read and write.
function linkTo({ id, channel_id }) {
  const channel = state.channels.get(channel_id);
  return `https://discord.com/channels/${isDm(channel) ? "@me" : channel.guild_id}/${channel_id}/${id}`;
}
