# docker build --build-arg MODULE=order-service -t roundtrip/order .    one service
# docker build --target command -t roundtrip/command .                  the whole roundtrip command

FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN mvn -B -q -Dquick -Pdist -Dmaven.test.skip -pl cli -am package
RUN mkdir /command && tar -xzf cli/target/roundtrip-*.tar.gz -C /command --strip-components=1

FROM eclipse-temurin:17-jre AS base
RUN mkdir /data && chown 10001 /data
USER 10001
WORKDIR /data
VOLUME /data
ENV ROUNDTRIP_HTTP_HOST=0.0.0.0 ROUNDTRIP_STATE_DIR=/data

FROM base AS command
COPY --from=build /command /app
ENTRYPOINT ["/app/bin/roundtrip"]

FROM base AS service
ARG MODULE
COPY --from=build /src/${MODULE}/target/service /app
ENTRYPOINT ["/app/bin/start"]
