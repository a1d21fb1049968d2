// One message, drawn from its Discord payload.

import { avatar, button, element } from "./dom.js";
import { markdown, oneLine } from "./markdown.js";
import { askToDelete, openMenu } from "./menu.js";
import { drawPoll } from "./poll.js";
import { state, wish } from "./state.js";

const PICTURE = /^image\/(png|gif|jpeg|webp)$/;
const EPHEMERAL = 1 << 6;
const LOADING = 1 << 7;
const VOICE = 1 << 13;
const BUTTON_STYLES = { 1: ".primary", 2: "", 3: ".success", 4: ".danger" };

// `pane` is told when the person wants to reply, edit or open the thread.
export function drawMessage(message, pane) {
  const { author } = message;
  const isEphemeral = Boolean(message.flags & EPHEMERAL);
  const sent = new Date(message.timestamp);
  const time = sent.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const node = element(
    "article.message",
    { tabIndex: -1 },
    message.message_reference && !message.message_snapshots && repliedTo(message.referenced_message),
    message.interaction_metadata?.name && usedCommand(message.interaction_metadata),
    avatar(author.username),
    element(
      "div.body",
      {},
      element(
        "div.byline",
        {},
        element("span.author", {}, author.username),
        author.bot && element("span.tag", {}, "APP"),
        element("time", { title: sent.toLocaleString() }, time),
        message.edited_timestamp && element("span.edited", {}, "(edited)"),
        message.pinned && element("span.subtext", {}, "· Pinned"),
      ),
      element("div.content", {}, markdown(message.content)),
      message.flags & LOADING && element("div.thinking", {}, `${author.username} is thinking…`),
      message.message_snapshots?.map(forwarded),
      message.poll && drawPoll(message, () => pane.redraw(message.id)),
      message.embeds.map(embed),
      message.attachments.map(attachment),
      message.components.map((row) => buttons(row, message)),
      reactions(message),
      isEphemeral && onlyYou(message),
      threadLink(state.channels.get(message.id), pane),
    ),
    !isEphemeral && actions(message, pane),
  );
  node.classList.toggle("ephemeral", isEphemeral);
  node.classList.toggle("pinged", message.mentions.some((user) => user.id === state.me));
  node.oncontextmenu = (event) => {
    if (isEphemeral || event.target.closest("a") || !getSelection().isCollapsed) return;
    event.preventDefault();
    openMenu(message, pane);
  };
  Object.assign(node.dataset, { id: message.id, author: author.username });
  return node;
}

function repliedTo(target) {
  if (!target) return element("div.replied", {}, element("em", {}, "The original was deleted"));
  const name = element("b", {}, `@${target.author.username}`);
  return element("div.replied", {}, name, oneLine(target.content));
}

function forwarded({ message: { content, embeds, attachments } }) {
  const text = element("div.content", {}, markdown(content));
  const label = element("em.subtext", {}, "Forwarded");
  return element("blockquote", {}, label, text, embeds.map(embed), attachments.map(attachment));
}

function usedCommand({ user, name }) {
  const shown = name === name.toLowerCase() ? `/${name}` : name;
  return element("div.replied", {}, element("b", {}, user.username), " used ", element("span.mention", {}, shown));
}

function onlyYou(message) {
  const remove = () => wish("delete", { channel: message.channel_id, message: message.id });
  const dismiss = button(".dismiss", "Dismiss message", remove, "Dismiss message");
  return element("div.subtext", {}, "Only you can see this · ", dismiss);
}

function buttons(row, message) {
  const draw = ({ label, style, custom_id: id, url, disabled }) => {
    if (url) return element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label);
    const click = () => wish("click", { channel: message.channel_id, message: message.id, id });
    return Object.assign(button(BUTTON_STYLES[style], "", click, label), { disabled });
  };
  return element("div.buttons", {}, row.components.map(draw));
}

function embed({ author, title, description, fields = [], footer, color }) {
  const node = element(
    "div.embed",
    {},
    author?.name && element("div.heading", {}, author.name),
    title && element("div.heading", {}, title),
    description && markdown(description),
    fields.map(({ name, value }) => element("div", {}, element("b", {}, name), markdown(value))),
    footer?.text && element("div.subtext", {}, footer.text),
  );
  if (Number.isInteger(color)) node.style.borderColor = `#${color.toString(16).padStart(6, "0")}`;
  return node;
}

function attachment({ filename: plainName, title, description, size, url, content_type, duration_secs: seconds }) {
  const filename = title ? title + (plainName.match(/\.[^.]*$/)?.[0] ?? "") : plainName;
  const target = { href: url, target: "_blank", rel: "noopener" };
  if (PICTURE.test(content_type)) {
    return element("a.picture", target, element("img", { src: url, alt: description ?? filename }));
  }
  if (content_type.startsWith("audio/")) {
    const player = element("audio", { src: url, controls: true, preload: "metadata" });
    const label = seconds === undefined ? filename : `Voice message, ${seconds.toFixed(1)} s`;
    return element("div.sound", {}, player, element("span.subtext", {}, label));
  }
  const shown = size < 1000 ? `${size} bytes` : `${(size / 1000).toFixed(1)} kB`;
  return element("a.file", target, filename, element("span.subtext", {}, shown));
}

function reactions(message) {
  const chips = message.reactions.map(({ emoji, count, me }) =>
    button(me ? ".mine" : "", emoji.name, () => react(message, emoji.name, !me), `${emoji.name} ${count}`),
  );
  return chips.length > 0 && element("div.reactions", {}, chips);
}

function threadLink(thread, pane) {
  if (!thread || thread.id === pane.channelId) return null;
  const count = `${thread.message_count} message${thread.message_count === 1 ? "" : "s"} ›`;
  const open = () => pane.onShow(thread.id);
  return button(".thread-link", "Open the thread", open, element("b", {}, thread.name), element("span", {}, count));
}

function actions(message, pane) {
  const isMine = message.author.id === state.me;
  const mayEdit = isMine && !message.message_snapshots && !(message.flags & VOICE);
  const mayDelete = isMine || state.channels.get(message.channel_id)?.may_manage;
  return element(
    "div.actions",
    {},
    button("", "React", () => react(message, "👍", true), "👍"),
    button("", "Reply", () => pane.composer.replyTo(message), "Reply"),
    mayEdit && button("", "Edit", () => pane.composer.edit(message), "Edit"),
    mayDelete && button("", "Delete", () => askToDelete(message), "Delete"),
    button("", "More", () => openMenu(message, pane), "⋯"),
  );
}

function react(message, emoji, add) {
  wish("react", { channel: message.channel_id, message: message.id, emoji, add });
}
