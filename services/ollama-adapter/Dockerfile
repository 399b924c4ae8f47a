# The image for OllamaServer's `adapterImage`. Build it in the folder of the installed package, or of a built checkout:
#   docker build --file services/ollama-adapter/Dockerfile --tag registry.example.com/plimsoll-ollama-adapter .
ARG NODE_IMAGE=node:24.24.0-trixie-slim
FROM ${NODE_IMAGE}
# The pod's user must be able to read the files, whatever umask the package was installed under.
COPY --chmod=0555 dist/services/ollama-adapter.js dist/services/ollama-adapter.licenses.txt dist/services/ollama-adapter.cdx.json /opt/plimsoll/
USER 65532:65532
ENTRYPOINT ["node", "/opt/plimsoll/ollama-adapter.js"]
