// What the page knows of the server, and the socket over which it learns and acts.

export const state = {
  me: null,
  users: new Map(),
  roles: new Map(),
  channels: new Map(),
  events: [],
  examples: [],
  panels: [],
};

const RECONNECT_MS = 1000;
let socket;

export function connect(onFrame, onLost) {
  socket = new WebSocket(new URL(`page${location.search}`, location.href).href.replace(/^http/, "ws"));
  socket.onmessage = (event) => onFrame(JSON.parse(event.data));
  socket.onclose = () => {
    onLost();
    setTimeout(connect, RECONNECT_MS, onFrame, onLost);
  };
}

// False if there is no connection, so that the caller can keep what was typed.
export function wish(type, fields) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify({ type, ...fields }));
  return true;
}

// Posts a message with files. False if that failed, and then the person has been told why.
export async function upload(fields, files) {
  const body = new FormData();
  body.set("payload_json", JSON.stringify(fields));
  files.forEach((file, index) => body.set(`files[${index}]`, file));
  try {
    const reply = await fetch(`page${location.search}`, { method: "POST", body });
    if (!reply.ok) complain((await reply.json()).message);
    return reply.ok;
  } catch {
    complain("The upload failed. Try again.");
    return false;
  }
}

export function complain(error) {
  dispatchEvent(new CustomEvent("complaint", { detail: { error } }));
}

// History also has the names of bots that are no longer in the server.
export const members = () =>
  [...state.users.values()].filter((user) => user.is_member).sort((a, b) => a.name.localeCompare(b.name));

export const isThread = (channel) => Boolean(channel.parent_id);
export const isDm = (channel) => Boolean(channel.recipients);
export const nameOf = (channel) => (isDm(channel) ? channel.recipients[0].username : channel.name);
export const labelOf = (channel) => `${isDm(channel) ? "@" : isThread(channel) ? "" : "#"}${nameOf(channel)}`;

// As a person would type it.
export function plain(content) {
  return content.replace(/<@!?(\d+)>/g, (mention, id) =>
    state.users.has(id) ? `@${state.users.get(id).name}` : mention,
  );
}
