// Ties the page together: it loads and saves the grammar, and asks again after each edit.
import {byId, html, note, percent} from './dom.js';
import {Editor} from './editor.js';
import {showWord} from './word.js';

const PAUSE_MS = 120;

let file = '';
let saved = {text: '', version: ''};
let faults = {error: [], warning: []};
const stale = new Set();
let working = false;
let timer = 0;

async function call(name, request = {}) {
  const response =
      await fetch(`api/${name}`, {
        method: 'POST',
        headers: {'Content-Type': 'application/json', 'Wordkin-Key': location.hash.slice(1)},
        body: JSON.stringify(request),
      }).catch(() => Promise.reject(new Error('The studio has stopped. Your text is still here.')));
  const reply = await response.json().catch(() => ({error: response.statusText}));
  if (!response.ok)
    throw Object.assign(new Error(reply.error), {conflict: response.status === 409});
  return reply;
}

function alertWith(...content) {
  byId('alert').replaceChildren(...content);
  byId('alert').hidden = !content.length;
}

// A message starts with file:line, and perhaps the column.
function locate(message) {
  const place = message.startsWith(`${file}:`) &&
      message.slice(file.length).match(/^:(\d+)(?::(\d+))?(?:: )?(.*)/s);
  return place ? {line: +place[1], column: +(place[2] ?? 1), message: place[3]} : {message};
}

function link(place) {
  const {line, column} = locate(place ?? '');
  return line ?
      html(
          'button', {class: 'link place', click: () => editor.goTo(line, column)}, `line ${line}`) :
      html('small', {}, place);
}

function showFaults(id, type, messages, badge, otherwise) {
  const located = messages.map(locate);
  faults[type] = located.filter((fault) => fault.line).map((fault) => ({...fault, type}));
  editor.mark([...faults.error, ...faults.warning]);
  const items = located.map(
      ({line, message}, i) => html('li', {class: type}, line && link(messages[i]), ' ', message));
  byId(id).replaceChildren(items.length ? html('ul', {}, items) : note(otherwise));
  byId(`${id}-tab`).lastChild.replaceWith(html('b', {class: items.length ? type : 'good'}, badge));
}

function offerSlots(slots) {
  const select = byId('slot');
  const chosen = slots.includes(select.value) ? select.value : '';
  select.replaceChildren(
      new Option('retrieve', ''), ...slots.map((slot) => new Option(`derive ${slot}`, slot)));
  select.value = chosen;
}

async function test() {
  try {
    const {passed, failed, failures, slots} = await call('test', {text: editor.text});
    offerSlots(slots);
    showFaults(
        'tests', 'error', failures,
        failed ? `${failed} of ${passed + failed} fail` : `${passed} pass`,
        passed ? 'All tests pass.' : 'A `yes` or `no` line under a rule is a test.');
  } catch (error) {
    faults.warning = [];
    showFaults('tests', 'error', [error.message], 'error');
    stale.delete(explain);
    stale.delete(survey);
  }
}

function ask(word) {
  byId('word').value = word;
  byId('slot').value = byId('expected').value = '';
  refresh(explain);
}

async function survey() {
  const {findings, words, shortest, pairs, unexplained, endings} =
      await call('survey', {text: editor.text});
  showFaults(
      'findings', 'warning', findings, `${findings.length}`,
      'No rule is idle, shadowed or overgenerates.');
  const chip = (label, word) => html('button', {class: 'chip', click: () => ask(word)}, label);
  const share = ([part, whole]) => percent(part / (whole || 1));
  byId('coverage-tab').lastChild.replaceWith(html('b', {}, share(words)));
  byId('coverage')
      .replaceChildren(
          note(
              `Rules explain ${words[0]} of the ${words[1]} commonest words with ${
                  shortest} letters or more` +
              (pairs[1] ? `, and make ${share(pairs)} of ${pairs[1]} gold pairs.` : '.')),
          html(
              'p', {}, 'Endings left: ',
              endings.slice(0, 10).map(
                  ([ending, count, word]) => chip(`-${ending} ${count}`, word))),
          html('p', {}, 'Words left: ', unexplained.map((word) => chip(word, word))));
}

async function explain() {
  const [word, slot, expected] = ['word', 'slot', 'expected'].map((id) => byId(id).value.trim());
  const record = (answer, verdict) =>
      call('record', {word, slot, answer, verdict}).then(({file}) => {
        byId('state').textContent = `Added a test to ${file}`;
        refresh(test);
      }, (error) => alertWith(error.message));
  const shown = !word ?
      note('Type a word to see how it is analysed.') :
      await call('explain', {text: editor.text, word, slot, expected})
          .then((reply) => showWord(reply, {ask, link, record}), (error) => note(error.message));
  byId('answer').replaceChildren(shown);
}

// One request at a time, the most urgent first, so that typing never builds up a queue.
async function refresh(...parts) {
  parts.forEach((part) => stale.add(part));
  if (working) return;
  working = true;
  document.body.setAttribute('aria-busy', true);
  while (stale.size) {
    const part = [test, explain, survey].find((each) => stale.delete(each));
    await part().catch((error) => alertWith(error.message));
  }
  document.body.removeAttribute('aria-busy');
  working = false;
}

const isEdited = () => editor.text !== saved.text;
const showState = () => byId('state').textContent = isEdited() ? 'Edited' : 'Saved';

const editor = new Editor(byId('editor'), () => {
  showState();
  clearTimeout(timer);
  stale.delete(survey);
  timer = setTimeout(refresh, PAUSE_MS, test, explain, survey);
});

async function load() {
  const pack = await call('open');
  editor.load(pack.text, Boolean(file));
  file = byId('file').textContent = pack.file;
  saved = {text: editor.text, version: pack.version};
  document.title = `${pack.language} · wordkin studio`;
  showState();
  alertWith();
}

async function save() {
  const text = editor.text;
  try {
    saved = {text, version: (await call('save', {text, version: saved.version})).version};
    showState();
    alertWith();
  } catch (error) {
    const choice = html('button', {click: load}, 'Load that version (Ctrl Z brings yours back)');
    alertWith(error.message, ...(error.conflict ? [choice] : []));
  }
}

function selectTab(chosen) {
  for (const tab of document.querySelectorAll('[role=tab]')) {
    tab.setAttribute('aria-selected', tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute('aria-controls')).hidden = tab !== chosen;
  }
  chosen.focus();
}

for (const tab of document.querySelectorAll('[role=tab]')) {
  tab.addEventListener('click', () => selectTab(tab));
  tab.addEventListener('keydown', ({key}) => {
    const next = {ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling}[key];
    if (next) selectTab(next);
  });
}
byId('save').addEventListener('click', save);
byId('question').addEventListener('input', () => refresh(explain));
byId('question').addEventListener('submit', (event) => event.preventDefault());
addEventListener('beforeunload', (event) => isEdited() && event.preventDefault());
addEventListener('keydown', (event) => {
  const action = {s: save, k: () => byId('word').select(), e: () => editor.ace.focus()}[event.key];
  if (!action || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}, true);
load().catch((error) => alertWith(error.message));
