# From the root of the checkout: docker build -f deploy/container/Dockerfile -t overrelax .
FROM eclipse-temurin:25-jdk AS build
RUN apt-get update && apt-get install --yes --no-install-recommends curl unzip
COPY . /source
RUN mkdir /opt/overrelax \
    && tar -xf "$(/source/scripts/package)" -C /opt/overrelax --strip-components=1

FROM debian:stable-slim
# The fonts are for pictures.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fontconfig fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /work overrelax \
    && install -d -o overrelax -m 700 /state
COPY --from=build /opt/overrelax /opt/overrelax
ENV PATH=/opt/overrelax/bin:$PATH
USER overrelax
WORKDIR /work
ENTRYPOINT ["sor"]
