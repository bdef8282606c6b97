# Copy example.env to .env beside this file, fill it in, and run: docker compose up --detach --build
name: peerrev

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://peerrev:${POSTGRES_PASSWORD:?Set it in .env}@postgres/peerrev
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data # the secret key, which all processes share

services:
  web:
    <<: *site
    command: peerrev serve --host 0.0.0.0 --workers 2
    ports:
      - 127.0.0.1:8000:8000 # for the proxy that serves HTTPS
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      timeout: 15s
      start_period: 5m

  worker:
    <<: *site
    command: celery --app peerrev worker --concurrency 4 --without-gossip --without-mingle
    depends_on:
      web: { condition: service_healthy } # it creates and upgrades the tables

  beat:
    <<: *site
    command: celery --app peerrev beat
    depends_on:
      web: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: peerrev
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, peerrev]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that must outlive it

volumes:
  data:
  postgres:
