// Sorts the report's tables, and browses the words where systems disagree. Words only ever become
// text nodes. This file is compiled into the program, and must be ASCII.

const MOST_ROWS = 200;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function sortBy(heading) {
  const table = heading.closest('table');
  const down = heading.ariaSort !== 'descending';
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = down ? 'descending' : 'ascending';
  const text = (row) => row.cells[heading.cellIndex].firstChild?.textContent.trim() ?? '';
  const number = (row) => Number(text(row).replace(/^</, '') || -Infinity);
  const order = (a, b) => number(a) - number(b) || text(a).localeCompare(text(b));
  table.tBodies[0].append(
      ...[...table.tBodies[0].rows].sort((a, b) => down ? order(b, a) : order(a, b)));
}

function makeSortable(table) {
  for (const heading of table.tHead.rows[0].cells) {
    const name = heading.textContent || 'name';
    heading.replaceChildren(make('button', {onclick: () => sortBy(heading)}, name));
  }
  return table;
}

function browse(root, {errors, tests}) {
  const options = (names) => names.map((name, index) => new Option(name, index - 1));
  const test = make('select', {id: 'test'}, ...tests.map(({name}) => new Option(name)));
  const [right, wrong] = ['right', 'wrong'].map((id) => make('select', {id}));
  const type = make('select', {id: 'type'}, ...options(['any', ...errors]));
  const search = make('input', {id: 'search', type: 'search'});
  const results = make('div', {className: 'wide'});

  function fits([word, gold, ...answers]) {
    const errs = wrong.value < 0 ? answers : [answers[wrong.value]];
    return (right.value < 0 || answers[right.value][1] < 0) &&
        errs.some(
            ([, error]) =>
                type.value < 0 ? error >= 0 || wrong.value < 0 : error === +type.value) &&
        `${word} ${gold}`.toLowerCase().includes(search.value.toLowerCase());
  }

  function show() {
    const {systems, words, total} = tests[test.selectedIndex];
    const found = words.filter(fits);
    const answer = ([text, error]) => make(
        'td', {className: error < 0 ? 'right' : 'wrong'}, text,
        make('small', {}, errors[error] ?? 'right'));
    const rows =
        found.slice(0, MOST_ROWS)
            .map(
                ([word, gold, ...answers]) => make(
                    'tr', {}, make('th', {}, word), make('td', {}, gold), ...answers.map(answer)));
    const head =
        make('tr', {}, ...['input', 'gold', ...systems].map((name) => make('th', {}, name)));
    const sample = words.length < total ? `, an even sample of ${total}` : '';
    results.replaceChildren(
        make(
            'p', {role: 'status'},
            `${found.length} of ${words.length} words fit${sample}. ${rows.length} are shown.`),
        makeSortable(make('table', {}, make('thead', {}, head), make('tbody', {}, ...rows))));
  }

  test.oninput = () => {
    for (const select of [right, wrong])
      select.replaceChildren(...options(['any', ...tests[test.selectedIndex].systems]));
  };
  const controls =
      {'Test ': test, 'Right: ': right, 'Wrong: ': wrong, 'Error: ': type, 'Find ': search};
  root.append(
      ...Object.entries(controls).map(([name, control]) => make('label', {}, name, control)),
      results);
  root.oninput = show;
  test.oninput();
  show();
}

document.querySelectorAll('table').forEach(makeSortable);
browse(
    document.getElementById('browser'), JSON.parse(document.getElementById('words').textContent));
