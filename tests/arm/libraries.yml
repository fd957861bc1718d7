name: wordkin-arm-libraries
channels:
  - conda-forge
dependencies:
  - libabseil>=20260107
  - libhwy>=1.3
