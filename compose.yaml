# `docker compose up` serves http://127.0.0.1:8080, to this machine alone. For a classroom, set
# TREBUCHET_ADDRESS to this machine's address on its network. See docs/hosting.md.
services:
  trebuchet:
    build: .
    ports:
      - "${TREBUCHET_ADDRESS:-127.0.0.1}:${TREBUCHET_PORT:-8080}:8080"
    volumes:
      - data:/data
    environment:
      TREBUCHET_PUBLIC_URL: "http://${TREBUCHET_ADDRESS:-127.0.0.1}:${TREBUCHET_PORT:-8080}"
      # Each of these is passed on from .env or the shell, if it is set there.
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

volumes:
  data:
