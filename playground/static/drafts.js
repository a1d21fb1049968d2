// What a person has not sent yet, by channel. A text outlasts a reload of its tab.

import { state } from "./state.js";

const files = new Map();
const keyOf = (channelId) => `draft ${state.me} ${channelId}`;

export function keepText(channelId, text) {
  try {
    sessionStorage.setItem(keyOf(channelId), text);
  } catch {
    sessionStorage.removeItem(keyOf(channelId)); // it is too large, and an older one would mislead
  }
}

export const keptText = (channelId) => sessionStorage.getItem(keyOf(channelId)) ?? "";
export const keepFiles = (channelId, held) => files.set(channelId, held);
export const keptFiles = (channelId) => files.get(channelId) ?? [];

// A reload would drop the files, so the browser asks first.
addEventListener("beforeunload", (event) => {
  if ([...files.values()].some((held) => held.length)) event.preventDefault();
});
