ARG GO_IMAGE=golang:1.26

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=container
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/recess ./cmd/recess \
    && mkdir -p /out/empty

# The binary is static and has the time zones in it, so it needs only certificates.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/recess /usr/local/bin/recess
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/empty /data
USER 65532:65532
WORKDIR /data
# This keeps the games of a host who mounts nothing. Dockerfile.railway is a copy without it.
VOLUME /data
ENV PATH=/usr/local/bin METRICS_ADDR=127.0.0.1:9090
HEALTHCHECK --start-period=1m CMD ["recess", "health"]
ENTRYPOINT ["recess"]
