name: plimsoll-nvidia-driver
description: NVIDIA's DRA driver, with the settings that GpuClass needs
runtime: nodejs
# Without this, Pulumi would run the `main` of the nearest package.json, which is the library.
main: index.ts
