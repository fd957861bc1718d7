"""The spaCy component `wordkin`, which sets `token._.parents` and `token._.word_class`.

Both are None for a token that is left alone. It uses the lemmas and parts of speech of the
components before it, where there are any.
"""

from spacy.language import Language
from spacy.tokens import Doc, Token

from .engine import Engine, load

# On import, so that they exist in each process that unpickles the component.
for _name in "parents", "word_class":
    if not Token.has_extension(_name):
        Token.set_extension(_name, default=None)


class WordFormation:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def __call__(self, doc: Doc) -> Doc:
        forms, lemmas = [token.text for token in doc], [token.lemma_ for token in doc]
        answers = self.engine.annotate(forms, lemmas, [token.pos_ for token in doc])
        for token, answer in zip(doc, answers, strict=True):
            # A list, because a Doc that is saved or sent to another process returns one.
            token._.parents = answer and list(answer.parents)
            token._.word_class = answer and answer.word_class
        return doc


def make_component(
    nlp: Language, name: str, language: str | None, known: str | None, min_confidence: float
) -> WordFormation:
    return WordFormation(load(language or nlp.lang, known=known, min_confidence=min_confidence))


Language.factory(
    "wordkin",
    default_config={"language": None, "known": None, "min_confidence": 0.0},
    assigns=["token._.parents", "token._.word_class"],
    func=make_component,
)
