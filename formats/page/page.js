// Browsing: the filters choose sentences, which are drawn a batch at a time as the reader scrolls.

const BATCH = 20, MAX_LISTED = 50, MAX_WORDED = 40;
const $ = id => document.getElementById(id);
const chosen = {types: new Set(), verdicts: new Set()};
let documents = [], pending = [], terms = [], card;

function element(parent, name, className = '', text = '') {
  return Object.assign(parent.appendChild(document.createElement(name)), {className, textContent: text});
}

const counted = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

// fold keeps every offset, so that a match in the folded text is one in the text.
const fold = text => text.replace(/[^\u0130]+/g, part => part.toLowerCase()).replace(/[\u2010-\u2015\u2212]/g, '-');

function load() {
  const lines = $('documents').textContent.split('\n').filter(line => line);
  $('cut').hidden = !!$('complete');
  if (!$('complete')) lines.pop();
  documents = lines.map(line => JSON.parse(line));
  for (const d of documents) {
    for (const s of d.sentences) {
      s.document = d;
      s.marks ??= [];
      s.text = s.text.replace(/[\0-\x1f]/g, ' ');
      if (/[\ud800-\udbff]/.test(s.text)) toUnits(s);
      for (const m of s.marks) for (const a of m.args ?? []) a.to = s.marks[a.mark];
      s.events = s.marks.filter(m => m.args && m.verdict !== 'found');
    }
  }
}

// toUnits converts offsets from code points to the units of a JavaScript string.
function toUnits(sentence) {
  const units = [0];
  for (const character of sentence.text) units.push(units.at(-1) + character.length);
  for (const m of sentence.marks) m.at = m.at.map(part => part.map(offset => units[offset]));
}

// isSure is false for an event that has a low score, or contains one that has.
function isSure(mark, least) {
  if (mark.checkedAt !== least) {
    mark.checkedAt = least;
    mark.sure = !mark.args || !(mark.score < least) && mark.args.every(a => isSure(a.to, least));
  }
  return mark.sure;
}

function isFound(s) {
  s.haystack ??= fold([s.text, s.document.id, ...s.marks.flatMap(m => m.refs ?? [])].join('\n'));
  return terms.every(term => s.haystack.includes(term));
}

function filter() {
  const least = +$('score').value, whole = $('whole').checked;
  const allows = (set, value) => !set.size || set.has(value);
  const narrowed = chosen.types.size || chosen.verdicts.size;
  $('least').value = least.toFixed(2);
  terms = fold($('search').value).split(/\s+/).filter(term => term);
  pending = [];
  let events = 0, shown = 0;
  for (const d of documents) {
    const matching = d.sentences.filter(s => {
      s.chosen = !terms.length || isFound(s) ? s.events.filter(e => isSure(e, least) && allows(chosen.types, e.type) && allows(chosen.verdicts, e.verdict)) : [];
      events += s.chosen.length;
      return s.chosen.length || whole && !narrowed && (!terms.length || isFound(s));
    });
    if (matching.length) {
      shown++;
      for (const s of whole ? d.sentences : matching) pending.push(s);
    }
  }
  pending.reverse();
  $('count').textContent = `${counted(events, 'event')} in ${shown < documents.length ? shown.toLocaleString('en') + ' of ' : ''}${counted(documents.length, 'document')}`;
  $('results').replaceChildren();
  card = undefined;
  if (!shown) element(element($('results'), 'article'), 'p', 'note', whole ? 'Nothing matches.' : 'No event matches. “Whole text” also searches the sentences without events.');
  scrollTo(0, 0);
  showMore();
}

function showMore() {
  while (pending.length && $('more').getBoundingClientRect().top < 2 * innerHeight) {
    for (let n = 0; n < BATCH && pending.length; n++) showSentence(pending.pop());
  }
}

function newCard(d) {
  const node = element($('results'), 'article'), heading = element(node, 'h2', '', d.title ?? '');
  const about = element(heading, 'span', d.title ? 'source' : '');
  if (d.link) Object.assign(element(about, 'a', '', d.id), {href: d.link, target: '_blank', rel: 'noreferrer'});
  else about.append(d.id);
  if (d.source) element(heading, 'span', 'source', d.source);
  if (d.capped) element(node, 'p', 'note', `Limits cut the work on this document short: ${d.capped.join(', ')}.`);
  return {node, document: d, width: card?.width ?? node.clientWidth - 36};
}

// within returns some marks with all that they contain.
function within(marks) {
  const all = new Set(marks);
  for (const m of all) for (const a of m.args ?? []) all.add(a.to);
  return all;
}

function matchesIn(text) {
  const folded = fold(text), matches = [];
  for (const term of terms) {
    for (let at = folded.indexOf(term); at >= 0 && matches.length < 200; at = folded.indexOf(term, at + term.length)) matches.push([at, at + term.length]);
  }
  return matches;
}

function showSentence(s) {
  if (card?.document !== s.document) card = newCard(s.document);
  const node = element(card.node, 'div', 'sentence');
  if (s.section && s.section !== card.section) element(node, 'div', 'section', s.section);
  card.section = s.section;
  const used = within(s.chosen), marks = s.marks.filter(m => used.has(m) || !m.args && !m.secondary);
  if (draw(node, s.text, marks, matchesIn(s.text), card.width)) element(node, 'p', 'note', `Only the first ${MAX_ARCS} arcs are drawn: filter to see others.`);

  // An inner event is listed within the outer one, unless it has a verdict of its own to show.
  const inner = new Set(s.chosen.flatMap(e => e.args.map(a => a.to)));
  const listed = s.chosen.filter(e => e.verdict || !inner.has(e)).sort((a, b) => a.at[0][0] - b.at[0][0]);
  const list = element(node, 'ul');
  for (const e of listed.slice(0, MAX_LISTED)) listEvent(element(list, 'li'), e, s.text);
  if (listed.length > MAX_LISTED) element(list, 'li', 'note', `and ${listed.length - MAX_LISTED} more`);
  node.onmouseover = ({target}) => light(node, target.closest('g, li')?.marks);
  node.onmouseleave = () => light(node);
}

function listEvent(item, event, text) {
  item.marks = [event];
  if (event.verdict) {
    element(item, 'span', 'verdict', `${VERDICTS[event.verdict].sign} ${event.verdict}`).style.setProperty('--verdict', VERDICTS[event.verdict].colour);
  }
  if (!$('scored').hidden) element(item, 'span', 'score', event.score?.toFixed(2) ?? '');
  let room = MAX_WORDED;
  (function word(m) {
    if (!m.args) return element(item, 'b', '', wordsOf(m, text));
    for (const modifier of m.modifiers ?? []) element(item, 'span', 'modifier', ({Negation: 'not', Speculation: 'possibly'}[modifier] ?? modifier) + ' ');
    paint(element(item, 'span', 'type', spaced(m.type)), m);
    if (!m.args.length) return item.append(` “${wordsOf(m, text)}”`);
    element(item, 'span', 'bracket', m === event ? '' : ' (');
    for (const [i, a] of m.args.entries()) {
      if (room-- <= 0) return item.append(' …');
      element(item, 'span', 'role', `${i ? ', ' : m === event ? ' ' : ''}${a.role}: `);
      word(a.to);
    }
    element(item, 'span', 'bracket', m === event ? '' : ')');
  })(event);
  if (event.cause) element(item, 'span', 'note', ` — ${event.cause}`);
}

// light fades all of a sentence but some marks and what they contain.
function light(node, marks) {
  const lit = within(marks ?? []);
  node.classList.toggle('focused', !!marks?.[0].args);
  for (const g of node.querySelectorAll('g')) g.classList.toggle('lit', g.marks.some(m => lit.has(m)));
}

// addChips offers a button for each value that the events have under a key, commonest first.
function addChips(name, events, key) {
  const counts = new Map();
  for (const e of events) if (e[key]) counts.set(e[key], (counts.get(e[key]) ?? 0) + 1);
  for (const [value, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const verdict = key === 'verdict' && VERDICTS[value];
    const chip = paint(element($(name), 'button', '', verdict ? `${verdict.sign} ${value}` : spaced(value)), {type: value, args: []});
    if (verdict) chip.style.cssText = `--fill: #fff; --line: ${verdict.colour}; color: ${verdict.colour}`;
    element(chip, 'small', '', count.toLocaleString('en'));
    chip.ariaPressed = false;
    chip.onclick = () => {
      chip.ariaPressed = !chosen[name].delete(value) && !!chosen[name].add(value);
      filter();
    };
  }
}

function afterPause(action) {
  let timer;
  return () => { clearTimeout(timer); timer = setTimeout(action, 120); };
}

addEventListener('DOMContentLoaded', () => {
  load();
  const events = documents.flatMap(d => d.sentences.flatMap(s => s.events));
  addChips('verdicts', events, 'verdict');
  addChips('types', events, 'type');
  $('scored').hidden = !events.some(e => e.score);
  $('whole').checked = !events.length;
  $('search').oninput = $('score').oninput = afterPause(filter);
  $('whole').onchange = filter;
  let width = innerWidth;
  addEventListener('resize', afterPause(() => (width === (width = innerWidth) ? showMore() : filter())));
  addEventListener('scroll', showMore, {passive: true});
  filter();
});
