package dev.roundtrip.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.UnknownSchemaException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.avro.Schema;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The shop's own Confluent-compatible registry, at {@code registry.url}. */
final class OutsideRegistry implements SchemaRegistry {
  private static final Logger LOG = LoggerFactory.getLogger(OutsideRegistry.class);
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final int SCHEMA_NOT_FOUND = 40403;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(PATIENCE).build();
  private final Map<String, Integer> ids = new ConcurrentHashMap<>();
  private final Kafka kafka;
  private final URI url;

  OutsideRegistry(Kafka kafka) {
    this.kafka = kafka;
    this.url = kafka.settings().url("registry.url");
  }

  /** Waits for the registry the first time, which is at a service's start. */
  @Override
  public int idOf(Topic<?> topic) {
    if (!ids.containsKey(topic.name())) {
      ids.put(topic.name(), idOf(topic, topic.codec().schema()));
    }
    return requireNonNull(ids.get(topic.name()));
  }

  /** Waits for the registry, and registers the schema if the topic's subject lacks it. */
  int idOf(Topic<?> topic, Schema schema) {
    while (true) {
      try {
        return register(topic, schema);
      } catch (IOException e) {
        LOG.warn("Waiting for the schema registry at {}: {}", url, e.toString());
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  /** Looks first, so that schemas registered beforehand need no right to write. */
  private int register(Topic<?> topic, Schema written) throws IOException {
    String subject = kafka.named(topic) + "-value";
    var schema = BodyPublishers.ofByteArray(Json.bytes(Map.of("schema", written.toString())));
    HttpResponse<byte[]> answer = send(request("/subjects/" + subject).POST(schema));
    if (answer.statusCode() == 404) {
      answer = send(request("/subjects/" + subject + "/versions").POST(schema));
    }
    if (answer.statusCode() != 200) {
      throw new BadInputException(
          "The schema registry at %s answered %d for %s. %s"
              .formatted(
                  url,
                  answer.statusCode(),
                  subject,
                  answer.statusCode() == 409
                      ? "That subject holds an incompatible schema: delete it, or use another topics.prefix."
                      : "Check registry.url and registry.credentials."));
    }
    int id = Json.MAPPER.readTree(answer.body()).path("id").asInt();
    if (id <= 0) {
      throw new IOException("its answer holds no id");
    }
    return id;
  }

  @Override
  public Schema schemaOf(int id) {
    try {
      HttpResponse<byte[]> answer = send(request("/schemas/ids/" + id));
      JsonNode body = Json.MAPPER.readTree(answer.body());
      // A proxy's 404 has no such code, and says nothing of the id.
      if (answer.statusCode() == 404 && body.path("error_code").asInt() == SCHEMA_NOT_FOUND) {
        throw new CorruptRecordException("the registry has no schema " + id);
      }
      if (answer.statusCode() != 200 || !body.hasNonNull("schema")) {
        throw new IOException("it answered " + answer.statusCode() + " with no schema");
      }
      return avro(id, body.path("schema").asText());
    } catch (IOException e) {
      throw new UnknownSchemaException(id, "cannot be had from " + url + " (" + e + ")");
    }
  }

  /** The registry may hold other programs' schemas, in other languages. */
  private static Schema avro(int id, String text) {
    try {
      return new Schema.Parser().parse(text);
    } catch (RuntimeException e) {
      throw new CorruptRecordException("schema " + id + " is not Avro");
    }
  }

  /** Its ids say nothing of releases, so the schema itself must be new. */
  @Override
  public boolean isNewer(int id, Schema schema) {
    return ReleasedSchemas.ALL.stream().noneMatch(entry -> entry.schema().equals(schema));
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(PATIENCE)
            .header("Content-Type", "application/vnd.schemaregistry.v1+json");
    kafka
        .settings()
        .optional("registry.credentials")
        .map(both -> Base64.getEncoder().encodeToString(both.getBytes(UTF_8)))
        .ifPresent(encoded -> request.header("Authorization", "Basic " + encoded));
    return request;
  }

  private HttpResponse<byte[]> send(HttpRequest.Builder request) throws IOException {
    try {
      HttpResponse<byte[]> answer = http.send(request.build(), BodyHandlers.ofByteArray());
      if (answer.statusCode() >= 500 || answer.statusCode() == 429) {
        throw new IOException("it answered " + answer.statusCode());
      }
      return answer;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Stopped while waiting for the schema registry", e);
    }
  }
}
