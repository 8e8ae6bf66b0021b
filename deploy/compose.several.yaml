# Goes on top of compose.yaml and compose.https.yaml: two daemons share the rooms, by the first
# character of their names. caddy/several.caddy has the same table. See docs/hosting.md.
services:
  trebuchet:
    environment:
      TREBUCHET_LETTERS: "abcdefghijklm01234_"

  # The same as the first, but for its letters, port and volume. `extends` would copy the port too.
  second:
    build: .
    ports:
      - "127.0.0.1:${TREBUCHET_SECOND_PORT:-8081}:8080"
    volumes:
      - second-data:/data
    environment:
      TREBUCHET_LETTERS: "nopqrstuvwxyz56789-"
      TREBUCHET_PUBLIC_URL: "https://${TREBUCHET_DOMAIN:?must be set, as in example.org}"
      TREBUCHET_PROXY: "${TREBUCHET_PROXY:-172.16.0.0/12}"
      TREBUCHET_EMBED_IN:
      TREBUCHET_IDLE:
      TREBUCHET_KEEP:
      TREBUCHET_MAX_CONNECTIONS:
      TREBUCHET_MAX_DATA:
      TREBUCHET_MAX_PER_ADDRESS:
      TREBUCHET_MAX_ROOMS:
    restart: unless-stopped
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }
    ulimits:
      nofile: 65536
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    command: [caddy, run, --config, /etc/caddy/several.caddy, --adapter, caddyfile]
    environment:
      TREBUCHET_SECOND_PORT: "${TREBUCHET_SECOND_PORT:-8081}"

volumes:
  second-data:
