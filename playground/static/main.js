// Routes what the server says to the parts of the page.

import { Pane } from "./pane.js";
import { drawChannels, drawMembers } from "./sidebars.js";
import { connect, isThread, state } from "./state.js";

const ERROR_MS = 6000;
const wide = matchMedia("(min-width: 900px)");
const middle = new Pane(document.getElementById("channel"), show);
const side = new Pane(document.getElementById("thread"), show);
const panesOf = (id) => [middle, side].filter((pane) => pane.channelId === id);
const unread = new Set();
let standingNotice = "";

function show(id, focus = true) {
  const channel = state.channels.get(id);
  const main = isThread(channel) ? state.channels.get(channel.parent_id) : channel;
  if (middle.channelId !== main.id) middle.show(main);
  side.show(isThread(channel) ? channel : null);
  [id, main.id].forEach((seen) => unread.delete(seen));
  history.replaceState(null, "", `#${id}`);
  document.body.classList.remove("choosing");
  refreshChannels();
  if (focus) (isThread(channel) ? side : middle).composer.box.focus();
}

function refreshChannels() {
  drawChannels([middle.channelId, side.channelId], unread, show);
}

function showNotice(text) {
  Object.assign(document.getElementById("notice"), { textContent: text, hidden: !text });
}

const handlers = {
  welcome({ server, me, users, channels, examples, notice }) {
    const byId = (items) => new Map(items.map((item) => [item.id, item]));
    Object.assign(state, { me, examples, users: byId(users), channels: byId(channels) });
    document.getElementById("server").textContent = server;
    handlers.notice({ notice });
    drawMembers();
    const last = location.hash.slice(1);
    middle.channelId = null; // after a lost connection, its history has to be read again
    show(state.channels.has(last) ? last : channels.find(({ name }) => name === "general").id);
  },
  notice({ notice }) {
    showNotice((standingNotice = notice));
  },
  examples({ examples }) {
    state.examples = examples;
    middle.welcome();
  },
  error({ error }) {
    showNotice(error);
    setTimeout(() => showNotice(standingNotice), ERROR_MS);
  },
  user({ user }) {
    state.users.set(user.id, user);
    drawMembers();
  },
  channel({ channel, gone }) {
    const isNew = !state.channels.has(channel.id);
    gone ? state.channels.delete(channel.id) : state.channels.set(channel.id, channel);
    middle.redraw(channel.id);
    // The work on your own question is what you came to see.
    if (isNew && wide.matches && middle.authorOf(channel.id) === state.me) show(channel.id, false);
    if (gone && side.channelId === channel.id) show(middle.channelId);
    refreshChannels();
  },
  message({ message, gone }) {
    const panes = panesOf(message.channel_id);
    panes.forEach((pane) => (gone ? pane.remove(message.id) : pane.put(message)));
    if (!panes.length && !gone) unread.add(message.channel_id);
    refreshChannels();
  },
  history({ channel, messages, more }) {
    panesOf(channel).forEach((pane) => pane.addHistory(messages, more));
  },
  typing({ channel_id, user_id }) {
    panesOf(channel_id).forEach((pane) => pane.setTyping(user_id, true));
  },
  show({ channel }) {
    show(channel);
  },
};

side.part(".close").onclick = () => show(middle.channelId);
middle.part(".menu").onclick = () => document.body.classList.toggle("choosing");
connect(
  (frame) => handlers[frame.type](frame),
  () => showNotice("Parley is not running. This page will reconnect when it is."),
);
