// Routes what the server says to the parts of the page.

import { drawEvents, showEvents, showPins } from "./lists.js";
import { openForm } from "./form.js";
import { Pane } from "./pane.js";
import { closePanel, drawPanel, openPanel, openPanelId } from "./panel.js";
import { drawChannels, drawMembers } from "./sidebars.js";
import { connect, isThread, state } from "./state.js";

const ERROR_MS = 6000;
const wide = matchMedia("(min-width: 900px)");
const middle = new Pane(document.getElementById("channel"), show);
const side = new Pane(document.getElementById("thread"), show);
const panesOf = (id) => [middle, side].filter((pane) => pane.channelId === id);
const general = () => [...state.channels.values()].find(({ name }) => name === "general");
const unread = new Set();
let standingNotice = "";
const isPanel = (id) => id === openPanelId() || state.panels.some((each) => each.id === id);

// Each place is an entry in the browser's history, so that Back returns to the one before.
function show(id, focus = true) {
  if (location.hash !== `#${id}`) history.pushState(null, "", `#${id}`);
  document.body.classList.remove("choosing");
  if (isPanel(id)) {
    openPanel(id);
    showChannel(state.channels.get(middle.channelId) ?? general(), false);
  } else {
    if (!wide.matches) closePanel();
    showChannel(state.channels.get(id), focus);
  }
  refreshChannels();
}

function showWhatTheAddressNames() {
  const id = location.hash.slice(1);
  if (!state.channels.has(id) && !isPanel(id)) history.replaceState(null, "", `#${general().id}`);
  show(location.hash.slice(1));
}

function offerOtherPerson() {
  const { name } = state.users.get(state.me);
  const isGuest = new URLSearchParams(location.search).has("as");
  Object.assign(document.getElementById("person"), {
    textContent: `You are ${name}. ${isGuest ? "Switch back" : "Be a second person"}`,
    onclick: () => (location.search = isGuest ? "" : "?as=guest"),
  });
}

function showChannel(channel, focus) {
  const main = isThread(channel) ? state.channels.get(channel.parent_id) : channel;
  if (middle.channelId !== main.id) middle.show(main);
  side.show(isThread(channel) ? channel : null);
  [channel.id, main.id].forEach((seen) => unread.delete(seen));
  if (focus) (isThread(channel) ? side : middle).composer.box.focus();
}

function refreshChannels() {
  drawChannels([openPanelId(), middle.channelId, side.channelId], unread, show);
}

function showNotice(text) {
  Object.assign(document.getElementById("notice"), { textContent: text, hidden: !text });
}

const handlers = {
  welcome({ server, me, users, roles, channels, panels, events, examples, notice }) {
    const byId = (items) => new Map(items.map((item) => [item.id, item]));
    Object.assign(state, { me, examples, users: byId(users), roles: byId(roles), channels: byId(channels) });
    document.getElementById("server").textContent = server;
    handlers.notice({ notice });
    handlers.panels({ panels });
    handlers.events({ events });
    drawMembers();
    offerOtherPerson();
    // After a lost connection, the channel's history has to be read again.
    if (middle.channelId) middle.show(state.channels.get(middle.channelId) ?? general());
    showWhatTheAddressNames();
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
    drawPanel();
    refreshChannels();
  },
  events({ events }) {
    state.events = events;
    drawEvents();
    refreshChannels();
  },
  pins({ messages }) {
    showPins(messages);
  },
  role({ role }) {
    state.roles.set(role.id, role);
  },
  commands({ channel, commands, menu }) {
    for (const pane of panesOf(channel)) {
      pane.composer.offerCommands(commands);
      pane.menu = menu;
    }
  },
  form: openForm,
  suggestions({ channel, name, option, values }) {
    panesOf(channel).forEach((pane) => pane.composer.suggest(name, option, values));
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
    if (channel.applied_tags) [...panesOf(channel.parent_id), ...panesOf(channel.id)].forEach((pane) => pane.welcome());
    // The work on your own question is what you came to see.
    if (isNew && document.getElementById("panel").hidden && wide.matches && middle.isMyQuestion(channel.id)) show(channel.id, false);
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
  posted({ channel }) {
    middle.forum.clear();
    show(channel);
  },
  show({ channel }) {
    show(channel);
  },
};

side.part(".close").onclick = () => show(middle.channelId);
for (const menu of document.querySelectorAll(".menu")) {
  menu.onclick = () => document.body.classList.toggle("choosing");
}
document.querySelector("#panel .close").onclick = () => {
  closePanel();
  show(middle.channelId);
};
document.getElementById("shade").onclick = () => document.body.classList.remove("choosing");
addEventListener("popstate", () => {
  closePanel();
  showWhatTheAddressNames();
});
addEventListener("jump", ({ detail: { channel, message } }) => {
  if (!state.channels.has(channel)) return handlers.error({ error: "You cannot see that channel." });
  if (!panesOf(channel).length) show(channel, false);
  panesOf(channel)[0].jumpTo(message);
});
addEventListener("events", showEvents);
addEventListener("complaint", ({ detail }) => handlers.error(detail));
connect(
  (frame) => handlers[frame.type](frame),
  () => showNotice("Parley is not running. This page will reconnect when it is."),
);
