# The image for GpuMeter's `image`. Build it in the folder of the installed package, or of a built checkout:
#   docker build --file services/gpu-meter/Dockerfile --tag registry.example.com/plimsoll-gpu-meter .
ARG NODE_IMAGE=node:24.24.0-trixie-slim
FROM ${NODE_IMAGE}
# The pod's user must be able to read the files, whatever umask the package was installed under.
COPY --chmod=0555 dist/services/gpu-meter.js dist/services/gpu-meter.licenses.txt dist/services/gpu-meter.cdx.json /opt/plimsoll/
USER 65532:65532
ENTRYPOINT ["node", "/opt/plimsoll/gpu-meter.js"]
