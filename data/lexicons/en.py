"""English: WordNet's lemmas, as spaCy ships them, give the parts of speech.

Two old dictionaries and a spelling checker add the rare words that corpora lack.
"""

import sources
from english_words import get_english_words_set
from lexicon import Lexicon


def build() -> Lexicon:
    lexicon = Lexicon("en", min_case_share=0.5)

    def recased(word: str) -> str:
        """For lists whose letter case says nothing: a capital only for known names."""
        name = word.capitalize()
        return name if name in lexicon.lists and word.lower() not in lexicon.lists else word.lower()

    lexicon.add_words(sources.Hunspell.of_conda("en-GB").words())
    lexicon.add_words(get_english_words_set(["web2"]))
    lexicon.add_list([(recased(word), pos) for word, pos in sources.tagged_lemmas("en")])
    lexicon.add_words([recased(word) for word in get_english_words_set(["gcide"])])
    lexicon.tag_names()
    return lexicon
