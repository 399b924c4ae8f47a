# The image for InferenceGateway's `image`. Build it in the folder of the installed package, or of a built checkout:
#   docker build --file services/gateway/Dockerfile --tag registry.example.com/plimsoll-gateway .
ARG NODE_IMAGE=node:24.24.0-trixie-slim
FROM ${NODE_IMAGE}
# The pod's user must be able to read the files, whatever umask the package was installed under.
COPY --chmod=0555 dist/services/gateway.js dist/services/gateway.licenses.txt dist/services/gateway.cdx.json /opt/plimsoll/
COPY --chmod=0555 dist/services/key-maker.js dist/services/key-maker.licenses.txt dist/services/key-maker.cdx.json /opt/plimsoll/
USER 65532:65532
ENTRYPOINT ["node", "/opt/plimsoll/gateway.js"]
