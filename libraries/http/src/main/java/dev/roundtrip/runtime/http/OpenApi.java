package dev.roundtrip.runtime.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.ProblemDetails;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.Webhook;
import dev.roundtrip.base.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The OpenAPI document of one server, made from its operations and their records. */
public final class OpenApi {
  private final ObjectNode document = Json.MAPPER.createObjectNode();
  private final RecordSchemas schemas = new RecordSchemas();

  private OpenApi() {}

  public static JsonNode of(List<Api.Served> routes) {
    return new OpenApi()
        .describe(routes.stream().filter(route -> !route.operation().id().isEmpty()).toList());
  }

  private JsonNode describe(List<Api.Served> routes) {
    document
        .put("openapi", "3.1.0")
        .putObject("info")
        .put("title", "Roundtrip")
        .put("version", "1")
        .put(
            "description",
            "An order's money is in ISO 4217 minor units. Every request is safe to send again. A field or a query parameter that is not listed here is refused.");
    document.putArray("security").addObject().putArray("token");
    routes.forEach(this::addRoute);
    if (routes.stream().anyMatch(route -> route.operation().equals(OrderApi.PLACE))) {
      Stream.of(Webhook.Type.values()).forEach(this::addWebhook);
    }
    ObjectNode components = document.putObject("components");
    components
        .putObject("securitySchemes")
        .putObject("token")
        .put("type", "http")
        .put("scheme", "bearer");
    content(
        components
            .putObject("responses")
            .putObject("Problem")
            .put("description", "The request was not met"),
        "application/problem+json",
        ProblemDetails.class);
    components.set("schemas", schemas.definitions());
    return document;
  }

  private void addRoute(Api.Served route) {
    Operation<?, ?> operation = route.operation();
    ObjectNode node =
        document
            .withObjectProperty("paths")
            .withObjectProperty(route.path())
            .putObject(route.method().toLowerCase(Locale.ROOT))
            .put("operationId", operation.id())
            .put("summary", operation.summary());
    addParameters(node, operation);
    if (operation.body() != Void.class) {
      content(
          node.putObject("requestBody")
              .put("required", !operation.traits().contains(Operation.Trait.BODY_OPTIONAL)),
          operation.body() == byte[].class ? "application/octet-stream" : "application/json",
          operation.body());
    }
    ObjectNode responses = node.putObject("responses");
    Map<Integer, String> statuses = new TreeMap<>(operation.otherStatuses());
    statuses.putIfAbsent(200, "Done");
    statuses.forEach(
        (status, meaning) ->
            content(
                responses.putObject(status.toString()).put("description", meaning),
                operation.answerMediaType(),
                operation.answer()));
    responses.putObject("default").put("$ref", "#/components/responses/Problem");
    if (route.access() == Access.PUBLIC) {
      node.putArray("security");
    } else {
      ArrayNode roles = node.putArray("x-roles");
      Stream.of(Role.values())
          .filter(route.access()::admits)
          .forEach(role -> roles.add(role.name().toLowerCase(Locale.ROOT)));
    }
  }

  private static void addParameters(ObjectNode node, Operation<?, ?> operation) {
    Operation.PATH_PARAMETER
        .matcher(operation.path())
        .results()
        .forEach(
            name ->
                parameter(node, "path", Parameter.text(name.group(1), "Escaped, as one segment"))
                    .put("required", true));
    operation.parameters().forEach(each -> parameter(node, "query", each));
    if (operation.traits().contains(Operation.Trait.WAITS)) {
      parameter(
          node,
          "header",
          Parameter.text(
              "Prefer",
              "wait=30 holds the answer until the order has ended, for up to 300 seconds"));
    }
    if (operation.traits().contains(Operation.Trait.CHECKS_VERSION)) {
      parameter(
          node,
          "header",
          Parameter.text(
              "If-Match",
              "The ETag that was read. If that has changed since, the answer is 412 and nothing is done"));
    }
  }

  private void addWebhook(Webhook.Type type) {
    ObjectNode node =
        document
            .withObjectProperty("webhooks")
            .putObject(type.spelling())
            .putObject("post")
            .put("operationId", "on_" + type.spelling().replace('.', '_'))
            .put("summary", type.meaning());
    node.putArray("security");
    Stream.of(
            Parameter.text("webhook-id", "The same each time that this webhook is sent"),
            Parameter.text("webhook-timestamp", "When it was sent, in seconds since 1970"),
            Parameter.text("webhook-signature", "Check it with a Standard Webhooks library"))
        .forEach(header -> parameter(node, "header", header).put("required", true));
    content(node.putObject("requestBody").put("required", true), "application/json", Webhook.class);
    node.putObject("responses")
        .putObject("2XX")
        .put("description", "Received. After any other answer it is sent again");
  }

  private static ObjectNode parameter(ObjectNode node, String where, Parameter parameter) {
    return node.withArrayProperty("parameters")
        .addObject()
        .put("name", parameter.name())
        .put("in", where)
        .put("description", parameter.description())
        .set("schema", Json.MAPPER.valueToTree(new TreeMap<>(parameter.schema())));
  }

  private void content(ObjectNode node, String mediaType, Class<?> type) {
    node.putObject("content").putObject(mediaType).set("schema", schemas.of(type));
  }
}
