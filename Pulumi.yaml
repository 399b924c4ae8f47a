name: plimsoll-reference
description: A small regulated platform, built from Plimsoll's components
runtime: nodejs
main: stacks/reference/
config:
  plimsoll:config:
    value: stacks/reference/plimsoll.yaml
