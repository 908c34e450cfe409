FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --package stockroute --features kafka \
    && install --strip target/release/stockroute /usr/local/bin/stockroute

FROM debian:bookworm-slim
# Redis is for a node with no STOCKROUTE_REDIS_URL, and curl for the health check.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl libssl3 redis-server zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/stockroute --shell /usr/sbin/nologin stockroute \
    && install -d -m 700 -o stockroute -g stockroute /var/lib/stockroute
COPY --from=build /usr/local/bin/stockroute /usr/local/bin/
COPY LICENSE-APACHE LICENSE-MIT crates/geography/data/NOTICE crates/api/console/web/map/NOTICE.txt /usr/share/doc/stockroute/
USER 10001:10001
ENV STOCKROUTE_LISTEN=0.0.0.0:8080 STOCKROUTE_DATA_DIR=/var/lib/stockroute
VOLUME /var/lib/stockroute
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=30s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["stockroute"]
CMD ["serve"]
