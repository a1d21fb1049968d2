// The only way in which this page makes elements. Text is always a text node, and never HTML.

export function element(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function button(spec, label, onclick, ...children) {
  return element(`button${spec}`, { type: "button", title: label, onclick }, ...children);
}

export function avatar(name) {
  const face = element("span.avatar", { ariaHidden: "true" }, [...name][0].toUpperCase());
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 7);
  face.style.background = `hsl(${hue} 50% 42%)`;
  return face;
}
