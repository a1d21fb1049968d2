// Finds each name a spot on the map where it covers no figure and no other name. All is in pixels.

const GAP = 1;

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

// Around what the label names, the nearest first.
function* spotsAround(subject, { width, height }, rings) {
  const middle = subject.x + (subject.width - width) / 2;
  const level = subject.y + (subject.height - height) / 2;
  const [left, right] = [subject.x - width - GAP, subject.x + subject.width + GAP];
  for (let ring = 0; ring < rings; ring++) {
    const above = subject.y - (height + GAP) * (ring + 1);
    const below = subject.y + subject.height + GAP + (height + GAP) * ring;
    const beside = ring ? [] : [[left, level], [right, level]];
    const corners = [[left, above], [right, above], [left, below], [right, below]];
    yield* [[middle, above], [middle, below], ...beside, ...corners];
  }
}

// Each label has a `size`, the box of its `subject`, and how many `rings` of spots it may try.
// Earlier ones choose first. Gives a box for each, or null if it is out of sight or has no room.
export function placeLabels(labels, figures, frame) {
  const taken = [...figures];
  return labels.map(({ size, subject, rings }) => {
    if (!overlap(subject, frame)) return null;
    for (const [x, y] of spotsAround(subject, size, rings)) {
      const box = { x: Math.max(0, Math.min(x, frame.width - size.width)), y, ...size };
      if (y < 0 || y + size.height > frame.height || taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      return box;
    }
    return null;
  });
}
