// The grammar's editor: Ace, with the colours of the rule language and with faults marked in place.

const {Mode} = ace.require('ace/mode/text');
const {TextHighlightRules} = ace.require('ace/mode/text_highlight_rules');
const {Range} = ace.require('ace/range');

const LETTER = '[^\\s!"+\\-()|?*&:,=/_#>]';
const WORD = `${LETTER}+(?:-${LETTER}+)*`;

function colourOf(word) {
  if (/^(STEM|weight|maybe)$/.test(word)) return 'keyword';
  if (/^(noun|verb|adjective|adverb|name|numeral|other|any)$/.test(word)) return 'support';
  if (/^[\d.]+$/.test(word)) return 'constant';
  return /^\p{Lu}/u.test(word) ? 'variable' : 'text';
}

class Colours extends TextHighlightRules {
  constructor() {
    super();
    const comment = {token: 'comment', regex: /!.*/};
    this.$rules = {
      start: [
        comment,
        {
          token: ['keyword', 'entity'],
          regex: `^(\\s*(?:rule|spelling|transducer)\\s+)("[^"]*"|${WORD})`,
        },
        {token: ['keyword', 'text'], regex: /^(\s*(?:yes|no|except)\b)([^!]*)/},
        {
          token: 'keyword',
          regex: /^\s*(?:letters|capitalize|slots|clitics|class|induced|form|spell|arc|paths)\b/,
        },
        {token: 'string', regex: /"[^"]*"/},
        {token: 'operator', regex: /->/},
        {token: 'added', regex: `\\+${WORD}`},
        {token: 'removed', regex: `-${WORD}`},
        {token: colourOf, regex: WORD},
        {token: 'operator', regex: /\S/},
      ],
    };
  }
}

export class Editor {
  #markers = [];

  constructor(element, onChange) {
    const mode = Object.assign(new Mode(), {HighlightRules: Colours, lineCommentStart: '!'});
    this.ace = ace.edit(element, {
      mode,
      theme: {cssClass: 'ace-wordkin'},
      tabSize: 2,
      wrap: true,
      fontSize: 14,
      showPrintMargin: false,
      showFoldWidgets: false,
      enableKeyboardAccessibility: true,
      textInputAriaLabel: 'Grammar',
      useWorker: false,
    });
    // These would load files that are not served, or take the page's own keys.
    this.ace.commands.removeCommands([
      'showSettingsMenu',
      'openCommandPalette',
      'gotoline',
      'findnext',
      'findprevious',
      'goToNextError',
      'goToPreviousError',
    ]);
    this.ace.on('change', onChange);
  }

  get text() {
    return this.ace.getValue();
  }

  // With `undoable`, the text that it replaces can be brought back.
  load(text, undoable) {
    if (undoable) {
      this.ace.setValue(text, -1);
    } else {
      this.ace.session.setValue(text);
    }
  }

  // The program counts code points, and Ace counts UTF-16 units.
  #offset(line, column) {
    return [...this.ace.session.getLine(line - 1)].slice(0, column - 1).join('').length;
  }

  goTo(line, column = 1) {
    this.ace.gotoLine(line, this.#offset(line, column));
    this.ace.scrollToLine(line - 1, true);
    this.ace.focus();
  }

  // Each fault has a line, a column, a message, and the type 'error' or 'warning'.
  mark(faults) {
    const session = this.ace.session;
    this.#markers.forEach((marker) => session.removeMarker(marker));
    this.#markers = faults.map(({line, column, type}) => {
      const start = this.#offset(line, column);
      const size = session.getLine(line - 1).slice(start).match(/^[^\s,:]*/)[0].length;
      const range = new Range(line - 1, start - (size ? 0 : 1), line - 1, start + size);
      return session.addMarker(range, `fault ${type}`, 'text');
    });
    session.setAnnotations(
        faults.map(({line, message, type}) => ({row: line - 1, text: message, type})));
  }
}
