// A column of chat: a channel in the middle, or a thread beside it.

import { Composer } from "./composer.js";
import { button, element } from "./dom.js";
import { Forum, postHeading } from "./forum.js";
import { drawMessage } from "./message.js";
import { Scroller } from "./scroller.js";
import { isDm, isThread, labelOf, state, wish } from "./state.js";

const TYPING_MS = 10_000;

export class Pane {
  channelId = null;
  menu = []; // the names of the commands in a message's menu
  #sought = null; // the message that a link leads to, until it is shown
  #messages = new Map();
  #typists = new Map(); // each one's timer

  constructor(root, onShow) {
    root.append(document.getElementById("pane").content.cloneNode(true));
    this.root = root;
    this.onShow = onShow;
    this.part = (selector) => root.querySelector(selector);
    this.scroller = new Scroller(this.part(".scroller"), this.part(".newer"));
    this.forum = new Forum(this.part(".forum"), onShow);
    this.composer = new Composer(this.part(".composer"), this);
    this.part(".pins").onclick = () => wish("pins", { channel: this.channelId });
    this.part(".earlier").onclick = () =>
      wish("history", { channel: this.channelId, message: this.part(".message")?.dataset.id });
  }

  show(channel) {
    const hasMoved = this.channelId !== (channel?.id ?? null);
    this.channelId = channel?.id ?? null;
    this.root.hidden = !channel;
    if (hasMoved) this.composer.move();
    this.#messages.clear();
    this.part(".messages").replaceChildren();
    [...this.#typists.keys()].forEach((id) => this.setTyping(id, false));
    if (!channel) return;
    const label = labelOf(channel);
    this.part("h2").textContent = label;
    this.part(".topic").textContent = channel.topic ?? "";
    const isHeard = state.users.get(channel.owner_id)?.reads_content;
    const inThread = isHeard ? "Message the thread" : "Mention a bot, or reply to one";
    this.composer.box.placeholder = isThread(channel) ? inThread : `Message ${label}`;
    this.scroller.follow();
    this.welcome();
    wish("history", { channel: channel.id });
    this.askForCommands();
  }

  askForCommands() {
    if (this.channelId) wish("commands", { channel: this.channelId });
  }

  welcome() {
    const channel = state.channels.get(this.channelId);
    const tryIt = (text) => ({ detail: clicks }) => {
      if (clicks > 1) return;
      wish("say", { channel: this.channelId, text });
      this.scroller.follow();
    };
    const examples = state.examples.map((text) => button(".example", "Send this", tryIt(text), text));
    const invitation = element("p", {}, "Mention a bot to ask it something, type / for commands, or try one of these.");
    const shown = channel && !isThread(channel) && !isDm(channel);
    const heading = shown && element("h3", {}, `Welcome to #${channel.name}`);
    this.part(".welcome").replaceChildren(...(shown ? [heading, invitation, ...examples] : postHeading(channel)));
    this.forum.draw(this.channelId);
  }

  addHistory(messages, more) {
    messages.forEach((message) => this.put(message));
    this.part(".earlier").hidden = !more;
    if (this.#sought) this.jumpTo(this.#sought);
  }

  jumpTo(id) {
    const node = this.#node(id);
    const first = this.part(".message")?.dataset.id;
    const isEarlier = first && !this.part(".earlier").hidden && BigInt(id) < BigInt(first);
    this.#sought = !node && (!first || isEarlier) ? id : null;
    if (isEarlier) this.part(".earlier").click();
    if (!node) return;
    this.scroller.stay();
    node.scrollIntoView({ block: "center" });
    node.focus();
  }

  put(message) {
    const isNew = !this.#messages.has(message.id);
    this.#messages.set(message.id, message);
    if (!isNew) return this.redraw(message.id);
    this.setTyping(message.author.id, false);
    let next = null;
    let before = this.part(".messages").lastElementChild;
    for (; before && BigInt(before.dataset.id) > BigInt(message.id); before = before.previousElementSibling) {
      next = before;
    }
    this.part(".messages").insertBefore(drawMessage(message, this), next);
    if (!next) this.scroller.noteNewMessage();
  }

  redraw(id) {
    if (this.#messages.has(id)) this.#node(id).replaceWith(drawMessage(this.#messages.get(id), this));
  }

  remove(id) {
    if (this.#messages.delete(id)) this.#node(id).remove();
  }

  // A bot posts the question of a slash command itself, under the name of whoever asked.
  isMyQuestion(id) {
    const { author, content } = this.#messages.get(id) ?? {};
    return author?.bot ? content.startsWith(`**${state.users.get(state.me).name}:**`) : author?.id === state.me;
  }

  setTyping(userId, typing) {
    clearTimeout(this.#typists.get(userId));
    this.#typists.delete(userId);
    if (typing) this.#typists.set(userId, setTimeout(() => this.setTyping(userId, false), TYPING_MS));
    const names = [...this.#typists.keys()].map((id) => state.users.get(id)?.name);
    const verb = names.length > 1 ? "are" : "is";
    this.part(".typing").textContent = names.length ? `${names.join(" and ")} ${verb} typing…` : "";
  }

  #node(id) {
    return this.part(`.message[data-id="${id}"]`);
  }
}
