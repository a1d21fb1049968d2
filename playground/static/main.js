// Routes what the server says to the parts of the page.

import { Pane } from "./pane.js";
import { showPanel } from "./panel.js";
import { drawChannels, drawMembers } from "./sidebars.js";
import { connect, isThread, state } from "./state.js";

const ERROR_MS = 6000;
const wide = matchMedia("(min-width: 900px)");
const middle = new Pane(document.getElementById("channel"), show);
const side = new Pane(document.getElementById("thread"), show);
const panesOf = (id) => [middle, side].filter((pane) => pane.channelId === id);
const unread = new Set();
let standingNotice = "";
let panel;

function show(id, focus = true) {
  history.replaceState(null, "", `#${id}`);
  document.body.classList.remove("choosing");
  showPanel((panel = state.panels.find((each) => each.id === id)));
  if (!panel) showChannel(state.channels.get(id), focus);
  refreshChannels();
}

function showChannel(channel, focus) {
  const main = isThread(channel) ? state.channels.get(channel.parent_id) : channel;
  if (middle.channelId !== main.id) middle.show(main);
  side.show(isThread(channel) ? channel : null);
  [channel.id, main.id].forEach((seen) => unread.delete(seen));
  if (focus) (isThread(channel) ? side : middle).composer.box.focus();
}

function refreshChannels() {
  drawChannels(panel ? [panel.id] : [middle.channelId, side.channelId], unread, show);
}

function showNotice(text) {
  Object.assign(document.getElementById("notice"), { textContent: text, hidden: !text });
}

const handlers = {
  welcome({ server, me, users, roles, channels, panels, examples, notice }) {
    const byId = (items) => new Map(items.map((item) => [item.id, item]));
    Object.assign(state, { me, examples, users: byId(users), roles: byId(roles), channels: byId(channels) });
    document.getElementById("server").textContent = server;
    handlers.notice({ notice });
    handlers.panels({ panels });
    drawMembers();
    const last = location.hash.slice(1);
    middle.channelId = null; // after a lost connection, its history has to be read again
    const isKnown = state.channels.has(last) || state.panels.some(({ id }) => id === last);
    show(isKnown ? last : channels.find(({ name }) => name === "general").id);
  },
  notice({ notice }) {
    showNotice((standingNotice = notice));
  },
  examples({ examples }) {
    state.examples = examples;
    middle.welcome();
  },
  panels({ panels }) {
    state.panels = panels.map((each) => ({ ...each, id: `view-${encodeURIComponent(each.title)}` }));
    refreshChannels();
  },
  role({ role }) {
    state.roles.set(role.id, role);
  },
  commands({ channel, commands }) {
    panesOf(channel).forEach((pane) => pane.composer.offerCommands(commands));
  },
  error({ error }) {
    showNotice(error);
    setTimeout(() => showNotice(standingNotice), ERROR_MS);
  },
  user({ user }) {
    state.users.set(user.id, user);
    [middle, side].forEach((pane) => pane.askForCommands());
    drawMembers();
  },
  channel({ channel, gone }) {
    const isNew = !state.channels.has(channel.id);
    gone ? state.channels.delete(channel.id) : state.channels.set(channel.id, channel);
    middle.redraw(channel.id);
    // The work on your own question is what you came to see.
    if (isNew && !panel && wide.matches && middle.isMyQuestion(channel.id)) show(channel.id, false);
    if (gone && !panel && side.channelId === channel.id) show(middle.channelId);
    refreshChannels();
  },
  message({ message, gone }) {
    const panes = panesOf(message.channel_id);
    panes.forEach((pane) => (gone ? pane.remove(message.id) : pane.put(message)));
    if ((panel || !panes.length) && !gone) unread.add(message.channel_id);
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
for (const menu of document.querySelectorAll(".menu")) {
  menu.onclick = () => document.body.classList.toggle("choosing");
}
addEventListener("complaint", ({ detail }) => handlers.error(detail));
connect(
  (frame) => handlers[frame.type](frame),
  () => showNotice("Parley is not running. This page will reconnect when it is."),
);
