# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PEERREV_DATA_DIR=/data
RUN useradd --system --uid 10001 peerrev && install --directory --owner peerrev --mode 700 /data
RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source

USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["peerrev", "serve", "--host", "0.0.0.0"]
