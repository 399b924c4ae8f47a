name: plimsoll-reference
description: A small regulated platform, built from Plimsoll's components
runtime: nodejs
# A file, because for a folder Pulumi would run the main entry of package.json, which is the library.
main: stacks/reference/index.ts
config:
  plimsoll:config:
    value: stacks/reference/plimsoll.yaml
