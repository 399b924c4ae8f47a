name: plimsoll-languages
description: One stack, here in TypeScript
runtime: nodejs
# Without this, Pulumi would run the `main` of the nearest package.json, which is the library.
main: index.ts
