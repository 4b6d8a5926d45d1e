# Makhos behind Caddy, with HTTPS:
#   MAKHOS_DOMAIN=checkers.example.org docker compose up --detach
#   docker compose exec makhos makhos admin
services:
  makhos:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    environment:
      MAKHOS_PUBLIC_URL: https://${MAKHOS_DOMAIN:-localhost}
      # Only Caddy can reach this container: it publishes no port.
      MAKHOS_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - makhos:/var/lib/makhos

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - makhos
    environment:
      MAKHOS_DOMAIN: ${MAKHOS_DOMAIN:-localhost}
      MAKHOS_UPSTREAM: makhos:8080
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./packaging/caddy:/etc/caddy:ro
      - certificates:/data

volumes:
  makhos:
  certificates:
