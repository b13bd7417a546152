tools: [perl]
detect:
  may:
    - file: cpanfile
    - file: dist.ini
    - file: Makefile.PL
    - file: lib/**/*.pm
