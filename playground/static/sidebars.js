// The list of channels on the left, and of members on the right.

import { avatar, button, element } from "./dom.js";
import { isForum } from "./forum.js";
import { showEvents } from "./lists.js";
import { askWhomToMessage } from "./menu.js";
import { isDm, isThread, members, nameOf, state, wish } from "./state.js";

const RECENT_THREADS = 5;

export function drawChannels(shown, unread, onShow) {
  const all = [...state.channels.values()];
  const link = (spec, channel, sign) => {
    const node = button(spec, nameOf(channel), () => onShow(channel.id), sign + nameOf(channel));
    node.ariaCurrent = shown.includes(channel.id);
    node.classList.toggle("unread", unread.has(channel.id));
    return node;
  };
  const withThreads = (channel) => [
    link(".channel", channel, "# "),
    ...all
      .filter((thread) => thread.parent_id === channel.id)
      .slice(-RECENT_THREADS)
      .map((thread) => link(".channel.thread", thread, "")),
  ];
  const text = all.filter((channel) => !isThread(channel) && !isDm(channel));
  const dms = all.filter(isDm).map((channel) => link(".channel", channel, "@ "));
  const panels = state.panels.map(({ id, title }) => link(".channel", { id, name: title }, "▣ "));
  const events = state.events.length ? [button(".channel", "", showEvents, `Events — ${state.events.length}`)] : [];
  document
    .getElementById("channels")
    .replaceChildren(
      ...group("Views", [...events, ...panels]),
      ...group("Text channels", text.filter((channel) => !isForum(channel)).flatMap(withThreads)),
      ...group("Forums", text.filter(isForum).flatMap(withThreads)),
      ...group("Direct messages", [...dms, button(".channel", "", askWhomToMessage, "+ New message")]),
    );
}

export function drawMembers() {
  const listed = (label, online) => {
    const nodes = members().filter((user) => user.online === online).map(member);
    return group(`${label} — ${nodes.length}`, nodes);
  };
  document.getElementById("members").replaceChildren(...listed("Online", true), ...listed("Offline", false));
}

function member(user) {
  const message = () => user.bot && wish("open_dm", { user: user.id });
  return button(
    `.member.${user.online ? "online" : "offline"}`,
    user.about,
    message,
    avatar(user.name),
    element("span.name", {}, user.name),
    user.bot && element("span.tag", {}, "APP"),
  );
}

function group(label, nodes) {
  return nodes.length ? [element("h2.group", {}, label), ...nodes] : [];
}
