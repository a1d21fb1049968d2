// A message's menu: forward it, pin it, link to it, or use a bot's command on it.

import { button, element } from "./dom.js";
import { isDm, isThread, labelOf, state, wish } from "./state.js";

const dialog = document.getElementById("menu");
dialog.onclick = ({ target }) => {
  if (target === dialog || target.tagName === "BUTTON") dialog.close();
};

export function openMenu(message, pane) {
  const place = { channel: message.channel_id, message: message.id };
  const entry = (label, act) => button(".entry", "", act, label);
  const heading = (label) => element("h2.group", {}, label);
  const apps = pane.menu.map((name) => entry(name, () => wish("menu", { ...place, name })));
  const targets = [...state.channels.values()].filter((channel) => !isThread(channel));
  const entries = [
    entry("Copy Message Link", () => navigator.clipboard.writeText(linkTo(message))),
    entry(message.pinned ? "Unpin Message" : "Pin Message", () => wish("pin", { ...place, pinned: !message.pinned })),
    apps.length > 0 && heading("Apps"),
    apps,
    heading("Forward to"),
    targets.map((to) => entry(labelOf(to), () => wish("forward", { ...place, to: to.id }))),
  ];
  dialog.replaceChildren(element("div", {}, ...entries));
  dialog.showModal();
}

// In Discord's form, which is what the bots read and write.
function linkTo({ id, channel_id }) {
  const channel = state.channels.get(channel_id);
  return `https://discord.com/channels/${isDm(channel) ? "@me" : channel.guild_id}/${channel_id}/${id}`;
}
