package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The part of {@code openapi.yaml} that one server answers. What its routes already say is added
 * here: who may call each, and its path's parameters.
 */
public final class OpenApi {
  private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)}");
  private static final Pattern STEP = Pattern.compile("(?<=/steps/)[^/]+");

  private OpenApi() {}

  /** The whole file, for every service. */
  public static ObjectNode written() {
    try (InputStream in = requireNonNull(OpenApi.class.getResourceAsStream("openapi.yaml"))) {
      return new YAMLMapper().readValue(in, ObjectNode.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where the file describes a route. Every step has the same ones, under its own name. */
  public static String writtenPath(Api.Operation route) {
    return STEP.matcher(route.path()).replaceFirst("{step}");
  }

  public static JsonNode of(List<Api.Operation> routes) {
    ObjectNode document = written();
    JsonNode written = document.path("paths");
    ObjectNode paths = document.putObject("paths");
    for (Api.Operation route : routes) {
      String method = route.method().name().toLowerCase(Locale.ROOT);
      if (written.path(writtenPath(route)).path(method) instanceof ObjectNode operation) {
        paths.withObjectProperty(route.path()).set(method, completed(operation.deepCopy(), route));
      }
    }
    return document;
  }

  private static ObjectNode completed(ObjectNode operation, Api.Operation route) {
    for (var name : PARAMETER.matcher(route.path()).results().toList()) {
      ObjectNode parameter = operation.withArrayProperty("parameters").addObject();
      parameter.put("name", name.group(1)).put("in", "path").put("required", true);
      parameter.putObject("schema").put("type", "string");
    }
    ObjectNode responses = operation.withObjectProperty("responses");
    if (responses.isEmpty()) {
      responses.putObject("200").put("description", "Done");
    }
    responses.putObject("default").put("$ref", "#/components/responses/Problem");
    if (route.access() == Access.PUBLIC) {
      operation.putArray("security");
    } else {
      ArrayNode roles = operation.putArray("x-roles");
      Stream.of(Role.values())
          .filter(route.access()::admits)
          .forEach(role -> roles.add(role.name().toLowerCase(Locale.ROOT)));
    }
    return operation;
  }
}
