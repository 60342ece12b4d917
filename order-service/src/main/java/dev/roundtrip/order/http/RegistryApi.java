package dev.roundtrip.order.http;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Operation;

/** The operations of Confluent's REST interface that the registry has, and their bodies. */
final class RegistryApi {
  static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

  record SchemaVersion(String subject, int version, int id, String schema) {}

  record SchemaText(String schema) {}

  record SchemaId(int id) {}

  record SubjectVersion(String subject, int version) {}

  record RegistryConfig(String compatibilityLevel) {}

  record RegistryMode(String mode) {}

  record Compatibility(@JsonProperty("is_compatible") boolean compatible) {}

  @Doc("The start of an Avro schema")
  record AvroSchema(String type, String name) {}

  static final Operation<?, ?> TYPES =
      get("listSchemaTypes", "/schemas/types", "The kinds of schema", String[].class);
  static final Operation<?, ?> SCHEMA =
      get("readSchema", "/schemas/ids/{id}", "A schema by its id", SchemaText.class);
  static final Operation<?, ?> USES =
      get(
          "listSchemaUses",
          "/schemas/ids/{id}/versions",
          "A schema's subjects and versions",
          SubjectVersion[].class);
  static final Operation<?, ?> SUBJECTS =
      get("listSubjects", "/subjects", "Every subject", String[].class);
  static final Operation<?, ?> VERSIONS =
      get("listVersions", "/subjects/{subject}/versions", "A subject's versions", int[].class);
  static final Operation<?, ?> VERSION =
      get(
          "readVersion",
          "/subjects/{subject}/versions/{version}",
          "One version, or the latest",
          SchemaVersion.class);
  static final Operation<?, ?> BARE_SCHEMA =
      get(
          "readBareSchema",
          "/subjects/{subject}/versions/{version}/schema",
          "One version's bare schema",
          AvroSchema.class);
  static final Operation<?, ?> CONFIG =
      get("readRegistryConfig", "/config", "The compatibility level", RegistryConfig.class);
  static final Operation<?, ?> SUBJECT_CONFIG =
      get(
          "readSubjectConfig",
          "/config/{subject}",
          "A subject's compatibility level",
          RegistryConfig.class);
  static final Operation<?, ?> MODE =
      get("readRegistryMode", "/mode", "Says that the registry is read-only", RegistryMode.class);
  static final Operation<?, ?> FIND =
      post(
          "findSchema",
          "/subjects/{subject}",
          "Find a schema under a subject",
          SchemaVersion.class);
  static final Operation<?, ?> REGISTER =
      post(
          "registerSchema",
          "/subjects/{subject}/versions",
          "The id of a released schema. A new one is refused",
          SchemaId.class);
  static final Operation<?, ?> CHECK =
      post(
          "checkCompatibility",
          "/compatibility/subjects/{subject}/versions/{version}",
          "Whether a schema can read a version",
          Compatibility.class);

  private RegistryApi() {}

  private static Operation<?, ?> get(String id, String path, String summary, Class<?> answer) {
    return confluents(Operation.get(id, "/registry" + path, summary, answer));
  }

  private static Operation<?, ?> post(String id, String path, String summary, Class<?> answer) {
    return confluents(Operation.post(id, "/registry" + path, summary, SchemaText.class, answer));
  }

  private static Operation<?, ?> confluents(Operation<?, ?> operation) {
    return operation.that(Operation.Trait.FOREIGN).answeringAs(MEDIA_TYPE);
  }
}
