# docs/operating.md explains the variables. tests/stack/ runs these very commands.
name: daily-summit

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://summit@postgres/summit
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis/0
    DAILY_SUMMIT_SECRET_KEY: ${DAILY_SUMMIT_SECRET_KEY:?Put DAILY_SUMMIT_SECRET_KEY in .env}
    DAILY_SUMMIT_URL: ${DAILY_SUMMIT_URL:-}
    # The ports are published on loopback only, and the host's proxy arrives from Docker's network.
    DAILY_SUMMIT_PROXIES: ${DAILY_SUMMIT_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    DAILY_SUMMIT_GAMES: ${DAILY_SUMMIT_GAMES:-}
    DAILY_SUMMIT_TIME_ZONE: ${DAILY_SUMMIT_TIME_ZONE:-}
    DAILY_SUMMIT_COOKIE_PREFIX: ${DAILY_SUMMIT_COOKIE_PREFIX:-}
    DAILY_SUMMIT_DAYS_AHEAD: ${DAILY_SUMMIT_DAYS_AHEAD:-}
    DAILY_SUMMIT_PRIVATE: ${DAILY_SUMMIT_PRIVATE:-}
    DAILY_SUMMIT_SIGNUP: ${DAILY_SUMMIT_SIGNUP:-}
    DAILY_SUMMIT_OIDC_URL: ${DAILY_SUMMIT_OIDC_URL:-}
    DAILY_SUMMIT_OIDC_CLIENT_ID: ${DAILY_SUMMIT_OIDC_CLIENT_ID:-}
    DAILY_SUMMIT_OIDC_CLIENT_SECRET: ${DAILY_SUMMIT_OIDC_CLIENT_SECRET:-}
    DAILY_SUMMIT_OIDC_NAME: ${DAILY_SUMMIT_OIDC_NAME:-}
    DAILY_SUMMIT_OIDC_ADMITS_ALL: ${DAILY_SUMMIT_OIDC_ADMITS_ALL:-}
    DAILY_SUMMIT_OIDC_ONLY: ${DAILY_SUMMIT_OIDC_ONLY:-}
    DAILY_SUMMIT_QUICK_ACCOUNTS: ${DAILY_SUMMIT_QUICK_ACCOUNTS:-}
    DAILY_SUMMIT_RANKED_NEEDS_EMAIL: ${DAILY_SUMMIT_RANKED_NEEDS_EMAIL:-}
    DAILY_SUMMIT_RATE_LIMITS: ${DAILY_SUMMIT_RATE_LIMITS:-}
    DAILY_SUMMIT_ANNOUNCE: ${DAILY_SUMMIT_ANNOUNCE:-}
    DAILY_SUMMIT_EMAIL_FROM: ${DAILY_SUMMIT_EMAIL_FROM:-}
    DAILY_SUMMIT_LOG_FORMAT: ${DAILY_SUMMIT_LOG_FORMAT:-json}
    DAILY_SUMMIT_LOG_REQUESTS: ${DAILY_SUMMIT_LOG_REQUESTS:-on}
    # Printed emails would put password reset links in the containers' logs.
    EMAIL_URL: ${EMAIL_URL:-filemail:////data/mail}
  volumes:
    - data:/data
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-web: &web
  <<: *app
  command: [daily-summit, serve, --host, 0.0.0.0, --metrics-host, 0.0.0.0, --metrics-port, "9000"]
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')
    interval: 10s
    timeout: 10s
    start_period: 30s

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: summit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image opens only once it has finished setting up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, summit]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it needs to outlive a restart.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *app
    command: [daily-summit, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *web
    ports: ["127.0.0.1:8000:8000"]

  web-2:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]

  worker:
    <<: *app
    command: [daily-summit, worker]
    healthcheck:
      test: [CMD, daily-summit, health, worker]
      start_period: 90s

  beat:
    <<: *app
    command: [daily-summit, beat]
    healthcheck:
      test: [CMD, daily-summit, health, beat]
      start_period: 30s

volumes:
  data:
  postgres:
