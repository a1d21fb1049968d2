// A forum: the form for a new post, the list of posts, and a post's tags.

import { button, element } from "./dom.js";
import { state, wish } from "./state.js";

const FORUM = 15;

export const isForum = (channel) => channel?.type === FORUM;

const chip = (tag, isOn, onclick) => Object.assign(button(".chip", "", onclick, tag.name), { ariaPressed: isOn });
const usable = (forum) => forum.available_tags.filter((tag) => !tag.moderated || forum.may_manage_threads);

export class Forum {
  #id = null;
  #chosen = new Set(); // the new post's tags

  constructor(root, onShow) {
    this.root = root;
    this.onShow = onShow;
  }

  #open() {
    this.root.append(document.getElementById("forum").content.cloneNode(true));
    this.form = this.root.querySelector("form");
    this.form.onsubmit = (event) => {
      event.preventDefault();
      const { heading, text } = this.form.elements;
      wish("post", { channel: this.#id, title: heading.value, text: text.value, tags: [...this.#chosen] });
    };
  }

  // What was typed stays until the server has taken the post.
  clear() {
    this.form?.reset();
    this.#chosen.clear();
    this.draw(this.#id);
  }

  draw(id) {
    const forum = state.channels.get(id);
    if (id !== this.#id) {
      this.#chosen.clear();
      this.root.replaceChildren();
      if (isForum(forum)) this.#open();
    }
    this.#id = id;
    this.root.hidden = !isForum(forum);
    if (this.root.hidden) return;
    const toggle = (tag) => ({ target }) => {
      this.#chosen.delete(tag.id) || this.#chosen.add(tag.id);
      target.ariaPressed = this.#chosen.has(tag.id);
    };
    const chips = usable(forum).map((tag) => chip(tag, this.#chosen.has(tag.id), toggle(tag)));
    this.form.querySelector(".chips").replaceChildren(...chips);
    const posts = [...state.channels.values()].filter((each) => each.parent_id === id).reverse();
    const cards = posts.map((post) => this.#card(post, forum));
    this.root.querySelector(".posts").replaceChildren(...(cards.length ? cards : [element("p.subtext", {}, "There are no posts yet.")]));
  }

  #card(post, forum) {
    const tags = forum.available_tags.filter((tag) => post.applied_tags.includes(tag.id));
    const replies = Math.max(post.message_count - 1, 0);
    return button(
      ".card",
      "",
      () => this.onShow(post.id),
      element("span.chips", {}, tags.map((tag) => element("span.chip", {}, tag.name))),
      element("span.heading", {}, post.name),
      element("span.subtext", {}, `${state.users.get(post.owner_id)?.name} · ${replies} ${replies === 1 ? "reply" : "replies"}`),
    );
  }
}

// A post's title and tags. Its author and moderators can change the tags that are theirs to apply.
export function postHeading(post) {
  const forum = state.channels.get(post?.parent_id);
  if (!isForum(forum)) return [];
  const own = post.owner_id === state.me || forum.may_manage_threads ? usable(forum) : [];
  const draw = (tag) => {
    const isOn = post.applied_tags.includes(tag.id);
    const tags = isOn ? post.applied_tags.filter((id) => id !== tag.id) : [...post.applied_tags, tag.id];
    if (own.includes(tag)) return chip(tag, isOn, () => wish("tag", { channel: post.id, tags }));
    return isOn && element("span.chip", {}, tag.name);
  };
  return [element("h3.title", {}, post.name), element("div.chips", {}, forum.available_tags.map(draw))];
}
