# Two servers on one Redis and one PostgreSQL, behind nginx. See docs/deployment.md.

services:
  app:
    build: .
    deploy:
      replicas: 2
    environment:
      BLOCKFALL_PUBLIC_URL: ${BLOCKFALL_PUBLIC_URL:?set it to the address that players open}
      BLOCKFALL_SECRET_KEY: ${BLOCKFALL_SECRET_KEY:?set it to 50 or more random characters}
      BLOCKFALL_ALLOWED_HOSTS: ${BLOCKFALL_ALLOWED_HOSTS:-}
      BLOCKFALL_CONTEST_RETENTION_DAYS: ${BLOCKFALL_CONTEST_RETENTION_DAYS:-}
      BLOCKFALL_SOCKETS_PER_ADDRESS: ${BLOCKFALL_SOCKETS_PER_ADDRESS:-}
      # The proxy below, and any of your own that stand in front of it.
      BLOCKFALL_TRUSTED_PROXIES: 172.29.84.2,${BLOCKFALL_TRUSTED_PROXIES:-}
      DATABASE_URL: postgres://blockfall:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/blockfall
      REDIS_URL: redis://redis:6379/0
      TZ: ${TZ:-UTC}
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    stop_grace_period: 15s
    restart: unless-stopped

  proxy:
    image: nginx:1.30-alpine
    ports:
      - "8000:80"
    volumes:
      - ./deploy/compose-nginx.conf:/etc/nginx/conf.d/default.conf:ro
    networks:
      default:
        ipv4_address: 172.29.84.2
    depends_on:
      - app
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: blockfall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "blockfall"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.84.0/24
          # The other containers keep clear of the proxy's address.
          ip_range: 172.29.84.128/25
          gateway: 172.29.84.1

volumes:
  postgres:
