name: plimsoll-legacy
description: An ordinary neglected program, which the policy pack refuses
runtime: nodejs
# Without this, Pulumi would run the `main` of the nearest package.json, which is the library.
main: index.ts
