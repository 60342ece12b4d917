package dev.roundtrip.order.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.api.Operation;
import dev.roundtrip.base.Json;
import dev.roundtrip.order.http.RegistryApi.Compatibility;
import dev.roundtrip.order.http.RegistryApi.RegistryConfig;
import dev.roundtrip.order.http.RegistryApi.RegistryMode;
import dev.roundtrip.order.http.RegistryApi.SchemaId;
import dev.roundtrip.order.http.RegistryApi.SchemaText;
import dev.roundtrip.order.http.RegistryApi.SchemaVersion;
import dev.roundtrip.order.http.RegistryApi.SubjectVersion;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.UnknownSchemaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/**
 * The released schemas, behind the REST interface of Confluent's Schema Registry, so that people's
 * own tools can decode the topics. Only a release adds one: to register a schema here merely finds
 * its id.
 */
public final class RegistryRoutes {
  private static final RegistryConfig CONFIG = new RegistryConfig("BACKWARD_TRANSITIVE");

  private record ErrorBody(@JsonProperty("error_code") int code, String message) {}

  /** Confluent's codes are an HTTP status and two more digits. */
  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final int code;

    Refusal(int code, String message) {
      super(message, null, false, false);
      this.code = code;
    }
  }

  private final Host host;

  public RegistryRoutes(Host host) {
    this.host = host;
  }

  /** A newer release's too, since its events are on the topics. */
  private Map<String, List<SchemaVersion>> subjects() {
    Map<String, List<SchemaVersion>> subjects = new TreeMap<>();
    for (ReleasedSchemas.Entry entry : host.kafka().schemasOfAllReleases()) {
      String subject = host.kafka().named(entry.topic()) + "-value";
      List<SchemaVersion> versions = subjects.computeIfAbsent(subject, name -> new ArrayList<>());
      versions.add(
          new SchemaVersion(subject, versions.size() + 1, entry.id(), entry.schema().toString()));
    }
    return subjects;
  }

  public void addTo(Api api) {
    serve(api, RegistryApi.TYPES, request -> List.of("AVRO"));
    serve(api, RegistryApi.SCHEMA, this::schemaById);
    serve(api, RegistryApi.USES, this::versionsWithId);
    serve(api, RegistryApi.SUBJECTS, request -> subjects().keySet());
    serve(
        api,
        RegistryApi.VERSIONS,
        request -> versions(request).stream().map(SchemaVersion::version).toList());
    serve(api, RegistryApi.VERSION, this::version);
    serve(api, RegistryApi.BARE_SCHEMA, request -> version(request).schema().getBytes(UTF_8));
    serve(api, RegistryApi.CONFIG, request -> CONFIG);
    serve(api, RegistryApi.SUBJECT_CONFIG, request -> CONFIG);
    serve(api, RegistryApi.MODE, request -> new RegistryMode("READONLY"));
    serve(
        api,
        RegistryApi.FIND,
        request -> posted(request).orElseThrow(() -> new Refusal(40403, "Schema not found.")));
    serve(
        api,
        RegistryApi.REGISTER,
        request ->
            new SchemaId(
                posted(request)
                    .orElseThrow(
                        () ->
                            new Refusal(
                                42205,
                                "This registry is read-only. Schemas come with a release of Roundtrip."))
                    .id()));
    serve(
        api,
        RegistryApi.CHECK,
        request -> new Compatibility(canRead(schemaIn(request), version(request))));
  }

  private void serve(Api api, Operation<?, ?> operation, Function<Request, Object> body) {
    api.serve(operation, Access.INSPECT, request -> onWorkerThread(request, body));
  }

  /** A newer release's schemas are looked up in Kafka, which an HTTP thread must not wait for. */
  private CompletionStage<Reply> onWorkerThread(Request request, Function<Request, Object> body) {
    return host.vertx().executeBlocking(() -> answer(request, body), false).toCompletionStage();
  }

  private static Reply answer(Request request, Function<Request, Object> body) {
    try {
      return new Reply(200, RegistryApi.MEDIA_TYPE, body.apply(request), Map.of());
    } catch (Refusal refusal) {
      return new Reply(
          refusal.code / 100,
          RegistryApi.MEDIA_TYPE,
          new ErrorBody(refusal.code, requireNonNull(refusal.getMessage())),
          Map.of());
    }
  }

  private Object schemaById(Request request) {
    try {
      return new SchemaText(
          host.kafka().registry().schemaOf(Integer.parseInt(request.id("id"))).toString());
    } catch (UnknownSchemaException e) {
      throw new Refusal(50301, "The schema cannot be looked up now. Ask again.");
    } catch (NumberFormatException | CorruptRecordException e) {
      throw new Refusal(40403, "Schema not found.");
    }
  }

  private Object versionsWithId(Request request) {
    var found =
        subjects().values().stream()
            .flatMap(List::stream)
            .filter(each -> Integer.toString(each.id()).equals(request.id("id")))
            .map(each -> new SubjectVersion(each.subject(), each.version()))
            .toList();
    if (found.isEmpty()) {
      throw new Refusal(40403, "Schema not found.");
    }
    return found;
  }

  private List<SchemaVersion> versions(Request request) {
    return Optional.ofNullable(subjects().get(request.id("subject")))
        .orElseThrow(() -> new Refusal(40401, "Subject not found."));
  }

  private SchemaVersion version(Request request) {
    List<SchemaVersion> versions = versions(request);
    String asked = request.id("version");
    if (asked.equals("latest") || asked.equals("-1")) {
      return versions.get(versions.size() - 1);
    }
    if (!asked.matches("[1-9][0-9]{0,8}")) {
      throw new Refusal(42202, "A version is a number from 1, or latest.");
    }
    return versions.stream()
        .skip(Integer.parseInt(asked) - 1)
        .findFirst()
        .orElseThrow(() -> new Refusal(40402, "Version not found."));
  }

  /** The subject's version that has the schema in the request's body. */
  private Optional<SchemaVersion> posted(Request request) {
    List<SchemaVersion> versions = versions(request);
    Schema schema = schemaIn(request);
    return versions.stream().filter(each -> parse(each.schema()).equals(schema)).findFirst();
  }

  private static Schema schemaIn(Request request) {
    try {
      return parse(Json.read(request.body(), JsonNode.class).path("schema").asText());
    } catch (RuntimeException e) {
      throw new Refusal(
          42201, "The body needs a field named schema, with an Avro schema as a string.");
    }
  }

  private static boolean canRead(Schema reader, SchemaVersion written) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, parse(written.schema()))
            .getType()
        == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
  }

  private static Schema parse(String json) {
    return new Schema.Parser().parse(json);
  }
}
