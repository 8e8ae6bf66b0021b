# Goes on top of compose.yaml: Caddy serves TREBUCHET_DOMAIN over HTTPS. See docs/hosting.md.
services:
  trebuchet:
    environment:
      TREBUCHET_PUBLIC_URL: "https://${TREBUCHET_DOMAIN:?must be set, as in example.org}"
      # What comes to a port published on 127.0.0.1 arrives from Docker's gateway.
      TREBUCHET_PROXY: "${TREBUCHET_PROXY:-172.16.0.0/12}"

  caddy:
    image: caddy:2
    # Behind Docker's NAT, many visitors could seem to have one address, and share its limits.
    network_mode: host
    volumes:
      - ./deploy/caddy:/etc/caddy:ro
      - certificates:/data
    environment:
      TREBUCHET_DOMAIN:
      TREBUCHET_PORT: "${TREBUCHET_PORT:-8080}"
    restart: unless-stopped
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }
    ulimits:
      nofile: 65536
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]

volumes:
  certificates:
