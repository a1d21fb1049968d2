// What is wrong with a page's layout, labels or contrast, with every folded part opened.
([width, theme]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const details of all("details")) details.open = true;
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const known = {};
  const luminance = (colours) => (known[colours] ??= measure(colours));
  const measure = (colours) => {
    for (pixel.fillStyle of ["white", ...colours]) pixel.fillRect(0, 0, 1, 1);
    const linear = (c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const grounds = (e) => (e ? [...grounds(e.parentElement), getComputedStyle(e).backgroundColor] : []);
  const isFaint = (e) => {
    const ratio = luminance(grounds(e)) / luminance([getComputedStyle(e).color]);
    return Math.max(ratio, 1 / ratio) < 4.5; // WCAG's level AA
  };
  const hasWords = (e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const named = (fault) => (e) => `${fault}: ${e.outerHTML.slice(0, 80)}`;
  return [
    ...(document.documentElement.scrollWidth > width ? ["too wide"] : []),
    ...(luminance(grounds(document.body)) < 0.5 === (theme === "dark") ? [] : [`not ${theme}`]),
    ...all("img[src=x]").map(named("markup from a member")),
    ...(all("h1").length === 1 ? [] : ["not one heading"]),
    ...all("body *").filter((e) => e.checkVisibility() && hasWords(e) && isFaint(e)).map(named("faint")),
    ...all("input, select, textarea").filter((e) => e.labels?.length === 0).map(named("no label")),
  ];
}
