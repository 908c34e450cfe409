# One node on Redis and PostgreSQL: see docs/install.md.
name: stockroute

services:
  stockroute:
    build: .
    environment:
      STOCKROUTE_ADMIN_KEY: ${STOCKROUTE_ADMIN_KEY:?choose an admin key}
      STOCKROUTE_REDIS_URL: redis://redis:6379
      STOCKROUTE_DATABASE_URL: postgres://stockroute:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/stockroute
      STOCKROUTE_DEMO: ${STOCKROUTE_DEMO:-false}
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Up to 30 seconds for requests and the journal.
    stop_grace_period: 45s
    restart: unless-stopped

  redis:
    image: redis:8
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 30
    volumes:
      - redis:/data
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: stockroute
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one of letters and digits}
    healthcheck:
      # Over TCP, as the server that initialises the database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stockroute]
      interval: 2s
      retries: 30
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  postgres:
  redis:
