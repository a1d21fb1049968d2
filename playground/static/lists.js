// The dialogs that list the server's scheduled events, and a channel's pinned messages.

import { button, element } from "./dom.js";
import { markdown, oneLine } from "./markdown.js";
import { state, wish } from "./state.js";

const eventsDialog = document.getElementById("events");
const pinsDialog = document.getElementById("pins");
for (const dialog of [eventsDialog, pinsDialog]) {
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
}

function fill(dialog, entries, ifEmpty) {
  const close = button(".close", "Close", () => dialog.close(), "✕");
  const header = element("header", {}, element("h2.heading", {}, dialog.ariaLabel), close);
  dialog.replaceChildren(element("div", {}, header, entries.length ? entries : element("p.subtext", {}, ifEmpty)));
}

export function showEvents() {
  eventsDialog.showModal();
}

export function drawEvents() {
  fill(eventsDialog, state.events.map(drawEvent), "There are no upcoming events.");
}

function drawEvent(event) {
  const stamp = (time, style) => `<t:${new Date(time) / 1000}:${style}>`;
  const { scheduled_start_time: start, scheduled_end_time: end, is_interested: isInterested } = event;
  const isOneDay = new Date(start).toDateString() === new Date(end).toDateString();
  const place = event.entity_metadata?.location ?? state.channels.get(event.channel_id)?.name;
  const toggle = () => wish("interest", { event: event.id, interested: !isInterested });
  const interest = button(isInterested ? ".success" : "", "", toggle, "Interested");
  return element(
    "article.card",
    {},
    markdown(stamp(start, "F") + (end ? ` to ${stamp(end, isOneDay ? "t" : "F")}` : "")),
    element("div.heading", {}, event.name),
    element("div.content", {}, markdown(event.description ?? "")),
    element("div.subtext", {}, `${place} · ${event.user_count} interested`),
    element("div.buttons", {}, Object.assign(interest, { ariaPressed: isInterested })),
  );
}

export function showPins(messages) {
  const drawPin = ({ id, channel_id: channel, author, content, poll }) => {
    const jump = () => {
      pinsDialog.close();
      dispatchEvent(new CustomEvent("jump", { detail: { channel, message: id } }));
    };
    const text = element("p.quoted", {}, oneLine(poll?.question.text ?? content));
    const name = element("div.author", {}, author.username);
    return element("article.card", {}, name, text, element("div.buttons", {}, button("", "", jump, "Jump")));
  };
  fill(pinsDialog, messages.map(drawPin), "Nothing is pinned here.");
  pinsDialog.showModal();
}
