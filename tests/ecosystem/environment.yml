# The tools that wordkin's output and Python package must work with. tests/ecosystem/run installs them
# into build/ecosystem. Its Python is that of ../../environment.yml.
name: wordkin-ecosystem
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pyspark=4.1
  - openjdk=21
  - pyarrow
  - libjemalloc
  - spacy=3.8
  - click  # spaCy imports it, and does not ask for it.
  - pytorch=2.14=cpu*
  - conllu=6
  - udapi=0.5
  - regex
  - pynini=2.1
  - greenlet
  - pyee
  - pip
  - pip:
      - udtools==0.2.9
      - playwright==1.66.1
