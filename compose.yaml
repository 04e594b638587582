# A site that can grow: see docs/deployment.md.
#
#     (umask 077; printf 'DATABASE_PASSWORD=%s\nQUEUE_PASSWORD=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) > .env)
#     docker compose up --build --detach

name: paperkata

x-node: &node
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Longer than PAPERKATA_DRAIN_SECONDS, for which a node goes on grading after it is told to stop.
  stop_grace_period: 20s

x-settings: &settings
  PAPERKATA_QUEUE_URL: redis://:${QUEUE_PASSWORD:?set it in .env, as the top of compose.yaml shows}@queue
  PAPERKATA_LOG_FORMAT: json
  # No service publishes this port, so only the containers on its networks reach it.
  PAPERKATA_METRICS_HOST: 0.0.0.0
  PAPERKATA_METRICS_PORT: ${PAPERKATA_METRICS_PORT:-}

services:
  web:
    <<: *node
    command: [serve]
    environment:
      <<: *settings
      PAPERKATA_DATABASE_URL: postgresql://paperkata:${DATABASE_PASSWORD:?set it in .env, as the top of compose.yaml shows}@database/paperkata
      PAPERKATA_PUBLIC_URL: ${PAPERKATA_PUBLIC_URL:-}
      PAPERKATA_TRUSTED_PROXIES: ${PAPERKATA_TRUSTED_PROXIES:-}
      PAPERKATA_REQUIRE_SIGN_IN: ${PAPERKATA_REQUIRE_SIGN_IN:-}
      PAPERKATA_REQUIRE_INVITATION: ${PAPERKATA_REQUIRE_INVITATION:-}
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    networks: [public, storage, grading]
    depends_on:
      database: {condition: service_healthy}
      queue: {condition: service_healthy}

  # Runs learners' code, so it has no route to the database or the internet.
  worker:
    <<: *node
    command: [worker]
    environment: *settings
    networks: [grading]
    depends_on:
      queue: {condition: service_healthy}

  database:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: paperkata
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in .env, as the top of compose.yaml shows}
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [storage]
    healthcheck:
      # By TCP, because the server that first sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=paperkata]
      interval: 5s
      start_period: 60s

  # Saves nothing: the web nodes put lost jobs back from the database.
  queue:
    image: docker.io/library/redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${QUEUE_PASSWORD:?set it in .env, as the top of compose.yaml shows}"]
    environment:
      REDISCLI_AUTH: ${QUEUE_PASSWORD:?set it in .env, as the top of compose.yaml shows}
    networks: [grading]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

networks:
  public:
  storage: {internal: true}
  grading: {internal: true}

volumes:
  database:
