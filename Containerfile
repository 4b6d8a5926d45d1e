# podman build --tag makhos .
# podman run --publish 8080:8080 --volume makhos:/var/lib/makhos makhos
ARG BASE=debian:13-slim

FROM $BASE AS build
COPY . /src
RUN /src/scripts/package /dist

FROM $BASE
RUN --mount=type=bind,from=build,source=/dist,target=/dist \
    apt-get update && \
    apt-get install --yes --no-install-recommends ca-certificates /dist/makhos_*.deb && \
    rm -rf /var/lib/apt/lists/* && \
    install -d -o 10001 -g 10001 -m 700 /var/lib/makhos
USER 10001:10001
ENV MAKHOS_HOST=0.0.0.0 MAKHOS_DATA=/var/lib/makhos
VOLUME /var/lib/makhos
EXPOSE 8080
ENTRYPOINT ["makhos"]
CMD ["serve"]
