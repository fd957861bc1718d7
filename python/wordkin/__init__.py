"""Word formation: the parents of words, and the words that a base derives.

>>> import wordkin
>>> wordkin.load("de").retrieve("Handschuh").parents
('Hand', 'Schuh')
"""

from .engine import Engine, languages, load
from .native import native
from .results import Answer, Cell, Node, Part, Tree

__all__ = ["Answer", "Cell", "Engine", "Node", "Part", "Tree", "languages", "load"]
__version__ = native.version
