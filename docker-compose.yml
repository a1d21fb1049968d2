# docker compose up -d                       the whole team, with DISCORD_TOKEN in .env
# docker compose --profile all up -d         also each bot that has a token of its own
# docker compose --profile playground up -d  no keys: open http://127.0.0.1:8765
# See docs/deployment.md.
name: parley

# A key with no value is passed on from .env if it is set there. They are listed, since `env_file`
# would give every container every token.
x-settings: &settings
  DATABASE_URL: ${DATABASE_URL:-postgresql://parley@database:5432/parley}
  PGPASSWORD: ${POSTGRES_PASSWORD:-parley}
  METRICS_HOST: 0.0.0.0
  METRICS_PORT: 9100
  # Where a bot turns if it has no token, and if it has no model.
  PLAYGROUND_URL: http://playground:8765
  LOCAL_MODEL_URL: http://model:8080
  HOST_GATEWAY: host.docker.internal  # where it looks for a model's server on 127.0.0.1
  OWN_CONTAINERS:
  # The settings of every bot. `make team` writes them.
  OPENAI_API_KEY:
  OPENAI_BASE_URL:
  OPENAI_MODEL:
  OPENAI_REASONING_EFFORT:
  MODEL_TIMEOUT:
  PROMPT_STYLE:
  WARM_UP:
  STREAM_ANSWERS:
  MODEL_VISION:
  EMBEDDING_MODEL:
  RERANKER_MODEL:
  TRANSCRIPTION_MODEL:
  LOCAL_SPEECH_MODEL:
  WOLFRAM_ALPHA_URL:
  WOLFRAM_MONTHLY_CALLS:
  PUBLIC_WEB:
  DISCORD_TOKEN:
  DISCORD_API_BASE:
  DISCORD_MESSAGE_CONTENT:
  READ_HISTORY:
  SHARD_COUNT:
  SHARD_IDS:
  ALLOWED_SERVERS:
  MAX_STEPS:
  MAX_CALLS:
  MAX_DEPTH:
  MAX_TOKENS:
  MAX_COST:
  DAILY_TOKENS_PER_PERSON:
  DAILY_TOKENS_PER_SERVER:
  DAILY_TOKENS:
  INPUT_PRICE:
  OUTPUT_PRICE:
  DAILY_COST_PER_PERSON:
  DAILY_COST_PER_SERVER:
  DAILY_COST:
  MAX_RUNNING:
  MAX_QUEUED:
  MAX_QUEUED_PER_PERSON:
  DRAIN_SECONDS:
  RETENTION_DAYS:
  LOG_LEVEL:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_EXPORTER_OTLP_PROTOCOL:
  OTEL_EXPORTER_OTLP_TRACES_HEADERS:
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL:
  OTEL_SERVICE_NAME:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_SDK_DISABLED:
  OTEL_TRACES_EXPORTER:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:
  OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT:
  # End of the settings of every bot.

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-health: &health
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 1m

x-parley: &parley
  <<: *service
  build: .
  user: parley
  init: true
  # It keeps a bad token or a crash from becoming a login loop under the restart policy.
  entrypoint: [python, -P, -m, parley_cli.container]

x-bot: &bot
  <<: *parley
  stop_grace_period: 40s  # more than DRAIN_SECONDS
  volumes:
    - &roster ./agents.yaml:/team/agents.yaml:ro
    - &custom ./custom:/team/custom:ro
    - &models models:/home/parley/.cache
  extra_hosts: ["host.docker.internal:host-gateway"]
  depends_on:
    database:
      condition: service_healthy
  healthcheck:
    <<: *health
    test: [CMD, python, -c, &fetch "import sys, urllib.request; urllib.request.urlopen(sys.argv[1])", "http://127.0.0.1:9100/healthz"]

# `team` runs the agents that share DISCORD_TOKEN, and your own. Only it gets the rest of .env,
# which has the keys that agents.yaml names.
x-team: &team
  <<: *bot
  command: [parley, up]
  healthcheck:
    <<: *health
    start_period: 3m  # its agents log in by turns
    test: [CMD, python, -c, *fetch, "http://127.0.0.1:9099/healthz"]
  env_file:
    - path: .env
      required: false
  depends_on:
    database:
      condition: service_healthy
    model:
      condition: service_healthy
      required: false

services:
  # The default roster's bots. `make team` writes them.
  team:
    <<: *team
    volumes: [*roster, *custom, *models, "./library:/team/library:ro"]
    environment:
      <<: *settings
      HEALTH_PORT: 9099
      CONSOLE_PORT: "off"
      WOLFRAM_ALPHA_APPID:
      SEARXNG_URL:
      # It is told which bots have tokens of their own, and is given none of those.
      BOT_SERVICES_WITH_TOKENS: &with-tokens >-
        ${DISCORD_ADMIN_TOKEN:+admin}
        ${DISCORD_WOLFRAM_TOKEN:+wolfram}
        ${DISCORD_LIBRARIAN_TOKEN:+librarian}
        ${DISCORD_SCOUT_TOKEN:+scout}
        ${DISCORD_PLANNER_TOKEN:+planner}
        ${DISCORD_ANALYST_TOKEN:+analyst}
        ${DISCORD_HOST_TOKEN:+host}
        ${DISCORD_ARTIST_TOKEN:+artist}
        ${DISCORD_TRADER_TOKEN:+trader}
        ${DISCORD_MARIA_TOKEN:+maria}
        ${DISCORD_INSTRUCTOR_TOKEN:+instructor}
        ${DISCORD_SOLVER_TOKEN:+solver}
        ${DISCORD_TOWN_TOKEN:+town}
        ${DISCORD_LOUISE_TOKEN:+louise}
      DISCORD_ADMIN_TOKEN: ""
      DISCORD_ADMIN_ID: ""
      DISCORD_WOLFRAM_TOKEN: ""
      DISCORD_WOLFRAM_ID: ""
      DISCORD_LIBRARIAN_TOKEN: ""
      DISCORD_LIBRARIAN_ID: ""
      DISCORD_SCOUT_TOKEN: ""
      DISCORD_SCOUT_ID: ""
      DISCORD_PLANNER_TOKEN: ""
      DISCORD_PLANNER_ID: ""
      DISCORD_ANALYST_TOKEN: ""
      DISCORD_ANALYST_ID: ""
      DISCORD_HOST_TOKEN: ""
      DISCORD_HOST_ID: ""
      DISCORD_ARTIST_TOKEN: ""
      DISCORD_ARTIST_ID: ""
      DISCORD_TRADER_TOKEN: ""
      DISCORD_TRADER_ID: ""
      DISCORD_MARIA_TOKEN: ""
      DISCORD_MARIA_ID: ""
      DISCORD_INSTRUCTOR_TOKEN: ""
      DISCORD_INSTRUCTOR_ID: ""
      DISCORD_SOLVER_TOKEN: ""
      DISCORD_SOLVER_ID: ""
      DISCORD_TOWN_TOKEN: ""
      DISCORD_TOWN_ID: ""
      DISCORD_LOUISE_TOKEN: ""
      DISCORD_LOUISE_ID: ""
      BOT_SERVICES: &services admin wolfram librarian scout planner analyst host artist trader maria instructor solver town louise

  admin:
    <<: *bot
    command: [parley, run, admin]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_ADMIN_TOKEN:
      DISCORD_ADMIN_ID:

  wolfram:
    <<: *bot
    command: [parley, run, wolfram]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_WOLFRAM_TOKEN:
      DISCORD_WOLFRAM_ID:
      WOLFRAM_ALPHA_APPID:

  librarian:
    <<: *bot
    profiles: [librarian, all]
    command: [parley, run, librarian]
    volumes: [*roster, *custom, *models, "./library:/team/library:ro"]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_LIBRARIAN_TOKEN:
      DISCORD_LIBRARIAN_ID:

  scout:
    <<: *bot
    profiles: [scout, all]
    command: [parley, run, scout]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_SCOUT_TOKEN:
      DISCORD_SCOUT_ID:
      SEARXNG_URL:

  planner:
    <<: *bot
    profiles: [planner, all]
    command: [parley, run, planner]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_PLANNER_TOKEN:
      DISCORD_PLANNER_ID:

  analyst:
    <<: *bot
    profiles: [analyst, all]
    command: [parley, run, analyst]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_ANALYST_TOKEN:
      DISCORD_ANALYST_ID:

  host:
    <<: *bot
    profiles: [host, all]
    command: [parley, run, host]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_HOST_TOKEN:
      DISCORD_HOST_ID:

  artist:
    <<: *bot
    profiles: [artist, all]
    command: [parley, run, artist]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_ARTIST_TOKEN:
      DISCORD_ARTIST_ID:

  trader:
    <<: *bot
    profiles: [traders, all]
    command: [parley, run, trader]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_TRADER_TOKEN:
      DISCORD_TRADER_ID:

  maria:
    <<: *bot
    profiles: [traders, all]
    command: [parley, run, maria]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_MARIA_TOKEN:
      DISCORD_MARIA_ID:

  instructor:
    <<: *bot
    profiles: [society, all]
    command: [parley, run, instructor]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_INSTRUCTOR_TOKEN:
      DISCORD_INSTRUCTOR_ID:

  solver:
    <<: *bot
    profiles: [society, all]
    command: [parley, run, solver]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_SOLVER_TOKEN:
      DISCORD_SOLVER_ID:

  town:
    <<: *bot
    profiles: [town, all]
    command: [parley, run, town]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_TOWN_TOKEN:
      DISCORD_TOWN_ID:

  louise:
    <<: *bot
    profiles: [louise, all]
    command: [parley, run, louise]
    environment:
      <<: *settings
      BOT_SERVICES: *services
      DISCORD_LOUISE_TOKEN:
      DISCORD_LOUISE_ID:
  # End of the default roster's bots.

  # The owner's console. `docker compose logs console` has the link that signs you in.
  # It has the settings of `team`, so that it can check them.
  console:
    <<: *parley
    command: [parley, console]
    environment:
      <<: *settings
      # It is told which keys are set, and is given none of them.
      STAND_IN_KEY: https://withheld.invalid
      DISCORD_TOKEN: ${DISCORD_TOKEN:+withheld}
      OPENAI_API_KEY: ${OPENAI_API_KEY:+withheld}
      OTEL_EXPORTER_OTLP_HEADERS: ""
      OTEL_EXPORTER_OTLP_TRACES_HEADERS: ""
      BOT_SERVICES_WITH_TOKENS: *with-tokens
      CONSOLE_HOST: 0.0.0.0
      CONSOLE_PORT: ${CONSOLE_PORT:-8767}
    ports:
      - 127.0.0.1:${CONSOLE_PORT:-8767}:${CONSOLE_PORT:-8767}
    volumes: [*roster, *custom, *models]
    extra_hosts: ["host.docker.internal:host-gateway"]
    depends_on:
      database:
        condition: service_healthy
      model:
        condition: service_healthy
        required: false
    healthcheck:
      <<: *health
      test: [CMD, python, -c, *fetch, "http://127.0.0.1:${CONSOLE_PORT:-8767}/sign-in"]

  database:
    <<: *service
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: parley
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-parley}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      interval: 5s
      # Over TCP, since the server that runs during first set-up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, parley]

  model:
    <<: *parley
    build: {context: ., target: model}
    profiles: [local-model, playground]
    command: [parley, model, --host, 0.0.0.0, --port, "8080"]
    environment:
      LOCAL_ENGINE:
      LOCAL_MODEL:
      LOG_LEVEL:
    volumes:
      - models:/home/parley/.cache
    healthcheck:
      <<: *health
      test: [CMD, python, -c, *fetch, "http://127.0.0.1:8080/healthz"]

  # Scout's own search engine. Also set SEARXNG_URL=http://searxng:8080 in .env.
  searxng:
    <<: *service
    image: searxng/searxng:latest  # engines change their pages, so an old one stops finding
    profiles: [searxng]
    user: searxng
    environment:
      SEARXNG_SECRET: ${SEARXNG_SECRET:-parley}  # only this network can reach it
    volumes:
      - ./agents/scout/searxng.yml:/etc/searxng/settings.yml:ro
    healthcheck:
      <<: *health
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8080/healthz"]

  playground:
    <<: *parley
    profiles: [playground]
    command: [parley, playground, --url, "http://playground:8765"]
    environment:
      DATABASE_URL: ${DATABASE_URL:-postgresql://parley@database:5432/parley}
      PGPASSWORD: ${POSTGRES_PASSWORD:-parley}
      PLAYGROUND_HOST: 0.0.0.0
      PLAYGROUND_PORT: 8765
      WORLD_VIEW_PORT: ${WORLD_VIEW_PORT:-8766}
      DISCORD_MESSAGE_CONTENT:
      LOG_LEVEL:
    ports:
      - 127.0.0.1:${PLAYGROUND_PORT:-8765}:8765
      - 127.0.0.1:${WORLD_VIEW_PORT:-8766}:${WORLD_VIEW_PORT:-8766}
    volumes:
      - ./agents.yaml:/team/agents.yaml:ro
      - playground:/team/data
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      <<: *health
      test: [CMD, python, -c, *fetch, "http://127.0.0.1:8765/healthz"]

volumes:
  database:
  models:
  playground:
