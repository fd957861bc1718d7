// Shows all that is known of one word. `actions` has ask(word), link(place) and record(answer,
// verdict).
import {html, note} from './dom.js';
import {drawLattice} from './lattice.js';

const SYSTEMS = {
  fst: 'FST',
  neural: 'Neural',
  hybrid: 'Hybrid'
};

const section = (title, ...content) => html('section', {}, html('h2', {}, title), content);
const wordButton = (word, actions) =>
    html('button', {class: 'link', click: () => actions.ask(word)}, word);

function verdictButtons(answer, actions) {
  const button = (verdict, label) => html(
      'button', {
        'class': verdict,
        'title': `Add a test that this answer is ${verdict}`,
        'aria-label': `${answer} is ${verdict}`,
        'click': (event) => {
          event.preventDefault();
          actions.record(answer, verdict);
        },
      },
      label);
  return html('span', {class: 'verdicts'}, button('right', 'Right'), button('wrong', 'Wrong'));
}

function systemCard(name, answers) {
  const rows = answers.map(
      ({answer, confidence}) => html(
          'li', {}, html('span', {}, answer), html('small', {}, confidence.toFixed(2)),
          html('meter', {'value': confidence, 'aria-hidden': true})));
  return html(
      'div', {class: `card ${name}`}, html('h3', {}, SYSTEMS[name]),
      rows.length ? html('ol', {}, rows) : note('Not trained yet.'));
}

function pathList(path, actions) {
  const steps = path.steps.map(
      (step) => html(
          'li', {}, `${step.kind} `, html('code', {}, step.name), ' ',
          step.remark ? html('small', {}, step.remark) : html('b', {}, step.result), ' ',
          actions.link(step.place)));
  return html(
      'div', {class: 'steps'}, 'rule ', html('code', {}, path.rule), `, weight ${path.weight} `,
      actions.link(path.place), html('ul', {}, steps));
}

function evidence({word, known, dictionaries, zipf, pos}) {
  const facts =
      [...pos, dictionaries ? 'listed' : 'no dictionary form', zipf && `Zipf ${zipf.toFixed(1)}`];
  return note(`${word}: ${known ? facts.filter(Boolean).join(', ') : 'not in the word list'}`);
}

function candidateRow(candidate, actions) {
  const scores =
      [['weight', 'FST weight'], ['by_rules', 'rules and lexicon'], ['by_network', 'network']]
          .filter(([key]) => candidate[key] !== null)
          .map(([key, name]) => `${name} ${candidate[key].toFixed(2)}`);
  return html(
      'div', {class: 'candidate'},
      html(
          'details', candidate.rank === 1 ? {open: ''} : {},
          html(
              'summary', {}, html('b', {}, candidate.answer),
              html('small', {}, ` ${candidate.class}, ${candidate.confidence.toFixed(3)}`)),
          note(scores.join(' · ')), candidate.lexicon.map(evidence),
          candidate.paths.map((path) => pathList(path, actions))),
      verdictButtons(candidate.answer, actions));
}

function whyNot({answer, verdict, rank, reasons, paths}, actions) {
  const sentence = {
    'first': 'ranks first.',
    'outranked': `has rank ${rank}.`,
    'pruned': 'is made by a rule, but was dropped before ranking.',
    'no rule': 'is made by no rule.',
  }[verdict];
  return html(
      'div', {class: `expected ${verdict === 'first' ? 'met' : ''}`},
      html('p', {}, html('b', {}, answer), ` ${sentence} `, verdictButtons(answer, actions)),
      html('ul', {}, reasons.map((reason) => html('li', {}, reason))),
      paths.map((path) => pathList(path, actions)));
}

function tree(node, actions) {
  return html('li', {}, wordButton(node.word, actions), node.parents.length > 0 && [
    html('small', {}, ` ${node.rule}`),
    html('ul', {}, node.parents.map((parent) => tree(parent, actions))),
  ]);
}

function paradigm(cells, actions) {
  if (!cells.length) return note('The grammar declares no slots.');
  const filled = cells.filter((cell) => cell.status !== 'gap');
  const gaps = cells.filter((cell) => cell.status === 'gap').map((cell) => cell.slot);
  const rows = filled.map(
      ({slot, word, status}) => html(
          'tr', {}, html('th', {scope: 'row'}, slot),
          html('td', {}, status === 'possible' && '*', wordButton(word, actions))));
  return [html('table', {}, rows), gaps.length > 0 && note(`Gaps: ${gaps.join(', ')}`)];
}

export function showWord(explanation, actions) {
  const cards = Object.entries(explanation.systems).map((system) => systemCard(...system));
  return html(
      'div', {}, explanation.expected && whyNot(explanation.expected, actions),
      html('div', {class: 'systems'}, cards), section('Lattice', drawLattice(explanation)),
      html(
          'div', {class: 'pair'},
          section('Tree', html('ul', {class: 'tree'}, tree(explanation.tree, actions))),
          section('Paradigm', paradigm(explanation.paradigm, actions))),
      section('Candidates', explanation.candidates.map((each) => candidateRow(each, actions))));
}
