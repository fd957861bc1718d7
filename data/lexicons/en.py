"""English: WordNet's lemmas, as spaCy ships them, give the parts of speech.

Two old dictionaries and a spelling checker add the rare words that corpora lack.
"""

import sources
from english_words import get_english_words_set
from lexicon import Lexicon

POS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}


def build() -> Lexicon:
    lexicon = Lexicon("en", min_case_share=0.5)

    def recased(word: str) -> str:
        """For lists whose letter case says nothing: a capital only for known names."""
        name = word.capitalize()
        return name if name in lexicon.lists and word.lower() not in lexicon.lists else word.lower()

    lexicon.add_list((word, "") for word in sources.hunspell_words("en-GB"))
    lexicon.add_list((word, "") for word in get_english_words_set(["web2"]))
    index = sources.spacy_table("en_lemma_index")
    lexicon.add_list([(recased(word), pos) for tag, pos in POS.items() for word in index[tag]])
    lexicon.add_list([(recased(word), "") for word in get_english_words_set(["gcide"])])
    for word in lexicon.lists:
        if word[:1].isupper():
            lexicon.pos[word].add("name")
    return lexicon
