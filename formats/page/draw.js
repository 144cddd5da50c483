// Drawing one sentence: its words in rows, a box over each entity and trigger,
// and an arc from each trigger to each argument.

const ROW = 22, BOX = 18, LANE = 14, GAP = 8, ABREAST = 3, MAX_ARCS = 150, LONG_SPAN = 40;
const VERDICTS = {
  'hit': {sign: '✓', colour: '#1c7c3f'},
  'false alarm': {sign: '✗', colour: '#c62828'},
  'miss': {sign: '○', colour: '#a85b00'},
};
VERDICTS.found = VERDICTS.hit; // the gold's own copy of a hit, within a miss
const HUES = [[/^positive/i, 130], [/^negative/i, 4], [/^regulation/i, 48], [/expression/i, 275], [/^binding/i, 178],
  [/^phospho/i, 325], [/^transcription/i, 245], [/^locali/i, 85], [/catabolism/i, 26], [/^(protein|gene(_or.*)?)$/i, 208]];

// paint gives an element the colours of a type, which are the same on every page.
// Entities are blue, and those that come with the events grey.
function paint(node, {type, args, secondary}) {
  const hash = [...type].reduce((h, c) => (h * 31 + c.codePointAt(0)) % 359, 7);
  const hue = HUES.find(([name]) => name.test(type))?.[1] ?? (args ? (250 + hash % 295) % 360 : 190 + hash % 50);
  node.style.setProperty('--fill', `hsl(${hue} ${secondary ? 10 : 75}% 89%)`);
  node.style.setProperty('--line', `hsl(${hue} ${secondary ? 10 : 50}% 36%)`);
  return node;
}

const spaced = name => name.replaceAll('_', ' ');
const ruler = document.createElement('canvas').getContext('2d');

function measure(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

function shape(parent, name, attributes = {}, text = '') {
  const node = parent.appendChild(document.createElementNS('http://www.w3.org/2000/svg', name));
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = text;
  return node;
}

// boxesOf gives one box to the marks that differ only in their arguments.
function boxesOf(marks) {
  const boxes = new Map(), boxOf = new Map();
  for (const m of marks) {
    const modifiers = m.modifiers ?? [], verdict = VERDICTS[m.verdict];
    const label = (verdict ? verdict.sign + ' ' : '') + (modifiers.includes('Negation') ? 'NOT ' : '') +
      spaced(m.type).replace(/^(Pos|Neg)[ia]tive regulation$/, '$1. regulation').slice(0, 30) + (modifiers.includes('Speculation') ? ' ?' : '');
    const key = [m.at, m.type, label, !m.args].join();
    if (!boxes.has(key)) boxes.set(key, {label, width: measure(label, 11) + 10, marks: [], at: m.at, ends: []});
    boxes.get(key).marks.push(m);
    boxOf.set(m, boxes.get(key));
  }
  return {boxes: [...boxes.values()], boxOf};
}

function arcsOf(marks, boxOf) {
  const arcs = [];
  for (const m of marks) {
    for (const {role, to} of m.args ?? []) {
      const source = boxOf.get(m), target = boxOf.get(to);
      let arc = arcs.find(a => a.source === source && a.target === target && a.role === role);
      if (!arc && arcs.length === MAX_ARCS) return {arcs, capped: true};
      if (!arc) arcs.push(arc = {source, target, role, marks: []});
      arc.marks.push(m);
    }
  }
  return {arcs, capped: false};
}

// chunksOf cuts the text into the words, or short spans, that move as one.
function chunksOf(text, boxes) {
  const glued = new Uint8Array(text.length + 1), chunks = [];
  const spans = boxes.flatMap(b => b.at), starts = new Set(spans.map(([start]) => start));
  for (const [start, end] of spans) glued.fill(1, start + 1, Math.min(end, start + LONG_SPAN));
  for (let start = 0, end = 1, boxed = false; start < text.length; end++) {
    boxed ||= starts.has(end - 1);
    const tooLong = end - start > 2 * LONG_SPAN && !/[\udc00-\udfff]/.test(text[end]);
    const nextWord = text[end - 1] === ' ' && text[end] !== ' ', nextBox = boxed && starts.has(end);
    if (end < text.length && !tooLong && (glued[end] || !nextWord && !nextBox)) continue;
    const words = text.slice(start, end), width = measure(words, 15);
    chunks.push({
      start, end, words, width, left: 0, right: width, boxes: [],
      x(offset) { return measure(words.slice(0, Math.max(0, offset - this.start)), 15); },
    });
    [start, boxed] = [end, false];
  }
  return chunks;
}

// lowestFree returns the lowest height from floor on at which a thing clears those placed before.
function lowestFree(placed, left, right, floor, size) {
  const inTheWay = placed.filter(p => p.left < right && left < p.right).sort((a, b) => a.bottom - b.bottom);
  return inTheWay.reduce((y, p) => (p.bottom < y + size && y < p.top ? p.top : y), floor);
}

// spread shifts the few boxes of one span to stand abreast, so that an arc can join them.
function spread(boxes) {
  const bySpan = new Map();
  for (const box of boxes) bySpan.set(`${box.at}`, [...bySpan.get(`${box.at}`) ?? [], box]);
  for (const group of bySpan.values()) {
    if (group.length > ABREAST) continue;
    let x = -group.reduce((sum, box) => sum + box.width + GAP, 0) / 2;
    for (const box of group) {
      box.shift = x + (box.width + GAP) / 2;
      x += box.width + GAP;
    }
  }
}

// stack centres each box over its span, entities lowest, and widens the chunks to hold them.
function stack(chunks, boxes) {
  spread(boxes);
  const at = new Map(chunks.map(c => [c.start, c]));
  for (const box of boxes.toSorted((a, b) => !!a.marks[0].args - !!b.marks[0].args)) {
    const [start, end] = box.at.at(-1);
    let first = start;
    while (!at.has(first)) first--;
    const chunk = box.chunk = at.get(first);
    box.centre = (chunk.x(start) + chunk.x(end)) / 2 + (box.shift ?? 0);
    Object.assign(box, {left: box.centre - box.width / 2 - 2, right: box.centre + box.width / 2 + 2});
    box.bottom = lowestFree(chunk.boxes, box.left, box.right, 0, BOX);
    box.top = box.bottom + BOX;
    chunk.boxes.push(box);
    chunk.left = Math.min(chunk.left, box.left);
    chunk.right = Math.max(chunk.right, box.right);
  }
}

// wrap fills rows. A box may overhang the words beside it, but not another box.
function wrap(chunks, width) {
  const rows = [];
  let row, x, boxed;
  for (const chunk of chunks) {
    if (row && chunk.boxes.length) x = Math.max(x, boxed - Math.min(...chunk.boxes.map(b => b.left)));
    if (!row || x + chunk.right > width) {
      rows.push(row = {index: rows.length, chunks: [], placed: [], legs: []});
      [x, boxed] = [-chunk.left, 0];
    }
    Object.assign(chunk, {row, offset: x});
    row.chunks.push(chunk);
    for (const box of chunk.boxes) {
      Object.assign(box, {row, centre: box.centre + x, left: box.left + x, right: box.right + x});
      row.placed.push(box);
      boxed = Math.max(boxed, box.right + 6);
    }
    x += chunk.width;
  }
  return rows;
}

// route gives each arc a leg in the row of either end, and each leg a lane above what it crosses.
function route(arcs, rows, width) {
  for (const arc of arcs) {
    const {source, target} = arc, forward = target.row.index - source.row.index;
    const end = (box, toward) => box.ends[box.ends.push({box, toward}) - 1];
    const [out, back] = forward > 0 ? [width + 6, -6] : [-6, width + 6];
    if (forward === 0) source.row.legs.push({arc, from: end(source, target.centre), to: end(target, source.centre)});
    else {
      source.row.legs.push({arc, from: end(source, out), to: {x: out}});
      target.row.legs.push({arc, from: {x: back}, to: end(target, back)});
    }
  }
  for (const row of rows) {
    for (const box of row.placed) { // spread the ends so that the nearest arcs nest innermost
      const order = e => 1 / (e.toward - box.centre || 1);
      const step = Math.min(12, (box.width - 8) / box.ends.length);
      box.ends.sort((a, b) => order(a) - order(b)).forEach((e, i) => { e.x = box.centre + (i - (box.ends.length - 1) / 2) * step; });
    }
    const length = leg => Math.abs(leg.to.x - leg.from.x);
    for (const leg of row.legs.sort((a, b) => length(a) - length(b))) {
      leg.labelWidth = measure(leg.arc.role, 11) + 4;
      leg.middle = (leg.from.x + leg.to.x) / 2;
      const reach = Math.max(length(leg), leg.labelWidth) / 2 + 2;
      Object.assign(leg, {left: leg.middle - reach, right: leg.middle + reach});
      const under = row.placed.filter(p => p.marks && p.left < leg.right && leg.left < p.right);
      leg.bottom = lowestFree(row.placed, leg.left, leg.right, Math.max(BOX, ...under.map(p => p.top)) + 4, LANE);
      leg.top = leg.bottom + LANE;
      row.placed.push(leg);
    }
  }
}

function drawLeg(svg, leg, floor) {
  const {arc, from, to} = leg, mark = arc.marks[0], verdict = VERDICTS[mark.verdict];
  const g = paint(shape(svg, 'g', {class: mark.verdict === 'miss' ? 'arc miss' : 'arc'}), mark);
  if (verdict) g.style.setProperty('--line', verdict.colour);
  const y = floor - leg.bottom - LANE / 2, bend = Math.sign(to.x - from.x) * Math.min(6, Math.abs(to.x - from.x) / 2);
  const foot = end => floor - end.box.top + 2;
  shape(g, 'path', {d: (from.box ? `M${from.x} ${foot(from)}V${y + 6}Q${from.x} ${y} ${from.x + bend} ${y}` : `M${from.x} ${y}`) +
    (to.box ? `H${to.x - bend}Q${to.x} ${y} ${to.x} ${y + 6}V${foot(to) - 2}` : `H${to.x}`)});
  if (to.box) shape(g, 'path', {class: 'head', d: `M${to.x} ${foot(to)}l-3.2 -6h6.4z`});
  shape(g, 'rect', {x: leg.middle - leg.labelWidth / 2, y: y - 5, width: leg.labelWidth, height: 10});
  shape(g, 'text', {x: leg.middle, y: y + 4}, arc.role);
  g.marks = arc.marks;
}

function drawBox(svg, box, floor, text) {
  const mark = box.marks[0], verdict = VERDICTS[mark.verdict];
  const g = paint(shape(svg, 'g', {class: 'box'}), mark);
  g.classList.toggle('speculated', !!mark.modifiers?.includes('Speculation'));
  g.classList.toggle('judged', !!verdict);
  if (verdict) g.style.setProperty('--verdict', verdict.colour);
  shape(g, 'rect', {x: box.centre - box.width / 2, y: floor - box.top + 2, width: box.width, height: BOX - 3, rx: 3});
  shape(g, 'text', {x: box.centre, y: floor - box.bottom - 4.5}, box.label);
  const score = Math.max(...box.marks.map(m => m.score ?? 0));
  shape(g, 'title', {}, [`${spaced(mark.type)}: ${wordsOf(mark, text)}`, ...mark.refs ?? [], ...mark.modifiers ?? [], score ? `score ${score.toFixed(2)}` : ''].join('\n').trim());
  g.marks = box.marks;
}

const wordsOf = (mark, text) => mark.at.map(([start, end]) => text.slice(start, end)).join(' … ');

// draw appends the picture of some marks of a text, with the matches of a
// search, and reports whether it had to leave out arcs.
function draw(parent, text, marks, matches, width) {
  const {boxes, boxOf} = boxesOf(marks), {arcs, capped} = arcsOf(marks, boxOf);
  const chunks = chunksOf(text, boxes);
  stack(chunks, boxes);
  const rows = wrap(chunks, width);
  route(arcs, rows, width);
  const svg = shape(parent, 'svg', {width});
  const tints = [...boxes.flatMap(b => b.at.map(at => ({at, mark: b.marks[0]}))), ...matches.map(at => ({at}))];
  let floor = 0;
  for (const row of rows) {
    floor += Math.max(0, ...row.placed.map(p => p.top)) + (row.placed.length ? 4 : 0);
    const here = tints.filter(({at}) => at[0] < row.chunks.at(-1).end && row.chunks[0].start < at[1]);
    for (const chunk of row.chunks) {
      for (const {at: [start, end], mark} of here.filter(({at}) => at[0] < chunk.end && chunk.start < at[1])) {
        const tint = shape(svg, 'rect', {class: mark ? 'span' : 'match', x: chunk.offset + chunk.x(start), y: floor + 1, width: chunk.x(end) - chunk.x(start), height: ROW - 3, rx: 2});
        if (mark) paint(tint, mark);
      }
    }
    const line = shape(svg, 'text', {y: floor + 16});
    for (const chunk of row.chunks) shape(line, 'tspan', {x: chunk.offset}, chunk.words);
    for (const leg of row.legs.toReversed()) drawLeg(svg, leg, floor);
    for (const box of row.placed.filter(p => p.marks)) drawBox(svg, box, floor, text);
    floor += ROW;
  }
  svg.setAttribute('height', floor);
  return capped;
}
