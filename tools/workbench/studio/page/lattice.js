// Draws a word's lattice: each candidate is a path from the word's start to its end, through the
// places where its parents begin and stop.
import {svg} from './dom.js';

const MOST_PATHS = 7;
const WIDTH = 640;
const ROW = 34;
const TOP = 44;

// The stretches of a candidate's word: a parent's, or an affix or linker between them.
function stretches(candidate, letters) {
  const all = [];
  let at = 0;
  const affix = (end) => {
    if (end > at) all.push({begin: at, end, label: letters.slice(at, end).join(''), kind: 'affix'});
  };
  for (const {word, span: [begin, end]} of candidate.parents) {
    affix(begin);
    all.push({begin, end, label: word, kind: 'parent'});
    at = end;
  }
  affix(letters.length);
  return all;
}

function drawPath(candidate, letters, y) {
  const x = (position) => 12 + position * (WIDTH - 150) / letters.length;
  const parts = stretches(candidate, letters);
  const places = [0, ...parts.map((part) => part.end)];
  return svg(
      'g', {class: candidate.rank === 1 ? 'path best' : 'path'},
      parts.map(
          ({begin, end, label, kind}) =>
              [svg('line', {class: kind, x1: x(begin), x2: x(end), y1: y, y2: y}),
               svg('text', {class: kind, x: x((begin + end) / 2), y: y - 7}, label),
  ]),
      places.map((place) => svg('circle', {cx: x(place), cy: y, r: 4})),
      svg('text', {class: 'rule', x: WIDTH - 124, y: y + 4},
          `${candidate.confidence.toFixed(2)}  ${candidate.rule.slice(0, 12)}`));
}

export function drawLattice({word, slot, candidates}) {
  const shown = candidates.slice(0, MOST_PATHS);
  const lettersOf = (candidate) => [...(slot ? candidate.answer : word)];
  const letters = lettersOf(shown[0]);
  const step = (WIDTH - 150) / letters.length;
  const heading = letters.map(
      (letter, i) => svg('text', {class: 'letter', x: 12 + (i + 0.5) * step, y: 16}, letter));
  return svg(
      'svg', {
        'class': 'lattice',
        'role': 'img',
        'aria-label': 'The best paths through the word',
        'viewBox': `0 0 ${WIDTH} ${TOP + ROW * (shown.length - 1) + 14}`,
      },
      heading, shown.map((each, i) => drawPath(each, lettersOf(each), TOP + ROW * i)));
}
