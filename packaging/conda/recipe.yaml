# rattler-build build --recipe packaging/conda
# The versions are those of environment.yml.
package:
  name: wordkin
  version: 0.5.0

source:
  path: ../..

build:
  script: build.sh
  # No path of the build is in a pack, and to search them for one takes long.
  prefix_detection:
    ignore: [share/wordkin/**]

requirements:
  build:
    - gxx_linux-64 15.*
    - sysroot_linux-64 2.28.*
    - cmake 4.*
    - ninja
    - python 3.13.*
    - pip
    - wordfreq ==3.1.1
    - spacy-lookups-data ==1.0.5
    - aoo-mozilla-en-dict-gb ==2024.03.01
  host:
    - python 3.13.*
    - nanobind 2.12.*
    - openfst ==1.8.4
    - thrax ==1.3.10
    - libtorch 2.14.* cpu*
    - libsentencepiece 0.2.*
    - cpp-httplib 0.43.*
    - icu 78.*
    - libabseil 20260526.*
    - libhwy 1.4.*
    - tbb-devel 2023.*
    - cli11 2.7.*
    - nlohmann_json 3.12.*
    - tomlplusplus 3.3.*
    - xxhash 0.8.*
    - zlib-ng 2.3.*
    - bzip2 1.0.*
    - liblzma-devel 5.8.*
    - zstd 1.5.*
  run:
    - python
    - openfst ==1.8.4
    - __glibc >=2.28

tests:
  - script:
      - for language in cs de en es fr nl ru; do wordkin retrieve --lang $language test; done
      - python -c "import wordkin; assert wordkin.load('de').retrieve('Handschuh').parents == ('Hand', 'Schuh')"

about:
  summary: Derives words, and retrieves their parents
  license: MIT AND CC-BY-NC-SA-4.0
  license_file: [LICENSE, docs/packs.md]
