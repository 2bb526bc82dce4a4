# The server alone. docs/server.md shows how to run it.
FROM node:22-bookworm-slim AS node

FROM rust:1.95-slim-bookworm AS build
COPY --from=node /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
WORKDIR /src
COPY . .
RUN cargo install --locked --path crates/gunbai --no-default-features --features serve --root /out \
    && mkdir /out/data

FROM debian:bookworm-slim
# For drand's relays.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/bin/gunbai /usr/local/bin/
COPY LICENSE-APACHE LICENSE-MIT THIRD-PARTY-LICENCES.txt /usr/share/doc/gunbai/
COPY --from=build --chown=10001:10001 /out/data /data
USER 10001:10001
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["gunbai", "serve", "--data", "/data"]
