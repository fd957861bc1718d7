"""Prints a word list for a language that has no recipe: `word_list.py LANG`.

The words are simplemma's lemmas, and each one's count is wordfreq's, in a billion tokens.
"""

import argparse

import sources
import wordfreq


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=sorted(wordfreq.available_languages()))
    language = parser.parse_args().language
    frequencies = wordfreq.get_frequency_dict(language)
    print("word\tcount")
    for word in sorted(set(sources.lemmas(language).values())):
        if word.replace("-", "").isalpha():
            print(f"{word}\t{round(1e9 * frequencies.get(word.casefold(), 0))}")


if __name__ == "__main__":
    main()
