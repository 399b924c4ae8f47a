name: plimsoll-languages
description: One stack, here in Python
runtime:
  name: python
  options:
    toolchain: pip
    virtualenv: venv
