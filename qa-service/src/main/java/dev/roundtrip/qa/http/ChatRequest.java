package dev.roundtrip.qa.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.api.Id;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Sha256;
import dev.roundtrip.qa.ChatAnswerer;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.costs.AskedAbout;
import dev.roundtrip.qa.provider.Asker;
import dev.roundtrip.qa.provider.ChatCall;
import dev.roundtrip.qa.provider.ChatJson;
import dev.roundtrip.runtime.http.Fields;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Request;
import io.vertx.core.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A program's request, read only as far as sharing and counting need. The model's server judges the
 * rest.
 */
final class ChatRequest {
  static final String PRODUCT_HEADER = "Roundtrip-Product";

  private static final Pattern UNSHARED = Pattern.compile("(?i)\\bno-(store|cache)\\b");

  /** Before a caller's name, it stands for a product in reports. */
  private static final String PROGRAM = "/ai/v1/";

  private final Request request;
  private final ObjectNode body;
  private final AskedAbout about;

  /** Throws a {@link Problem} if it cannot be read. */
  ChatRequest(Request request) {
    if (!(ChatJson.parse(request.body()) instanceof ObjectNode given)) {
      throw new Problem(400, "The body must be a JSON object.");
    }
    String model = requireNonNullElse(given.path("model").textValue(), "");
    if (model.isEmpty() || model.length() > Id.MAX_LENGTH) {
      throw Problem.invalid("model", "must be a name of up to " + Id.MAX_LENGTH + " characters");
    }
    if (given.hasNonNull("stream") && !given.get("stream").isBoolean()) {
      throw Problem.invalid("stream", "must be true or false");
    }
    this.request = request;
    this.body = given;
    String productId = request.http().getHeader(PRODUCT_HEADER);
    this.about =
        productId == null
            ? new AskedAbout(PROGRAM + request.caller().name(), null)
            : new AskedAbout(Fields.checkId(PRODUCT_HEADER, productId), questionIn(given));
  }

  boolean streamed() {
    return body.path("stream").booleanValue();
  }

  boolean wantsUsage() {
    return body.path("stream_options").path("include_usage").booleanValue();
  }

  boolean shared() {
    String control = request.http().getHeader(HttpHeaders.CACHE_CONTROL);
    return control == null || !UNSHARED.matcher(control).find();
  }

  AskedAbout about() {
    return about;
  }

  /**
   * A shared call is streamed for whoever may join it, and takes no one caller's options. Audio is
   * the exception: a server streams few of its formats, and their pieces cannot be joined as text.
   */
  ChatCall call(boolean serverStreams) {
    return shared()
        ? new ChatCall(
            Json.MAPPER.createObjectNode().<ObjectNode>setAll(body).without("stream_options"),
            serverStreams && (streamed() || !body.hasNonNull("audio")),
            Asker.PROGRAM)
        : new ChatCall(body, serverStreams && streamed(), Asker.PROGRAM);
  }

  /** Of the token, the product, and all of the body but how the answer is to be sent. */
  ChatAnswerer.Key key() {
    Map<String, JsonNode> fields = new TreeMap<>();
    body.forEachEntry(fields::put);
    fields.remove("stream");
    fields.remove("stream_options");
    Question question = about.question();
    if (question != null) {
      JsonNode messages = body.path("messages").deepCopy();
      ((ObjectNode) lastOf(messages)).put("content", question.key());
      fields.put("messages", messages);
    }
    String token = requireNonNullElse(request.http().getHeader(HttpHeaders.AUTHORIZATION), "");
    byte[] all =
        Json.bytes(
            Json.MAPPER
                .createArrayNode()
                .add(token)
                .add(question == null ? null : about.productId())
                .add(Json.MAPPER.createObjectNode().<ObjectNode>setAll(fields)));
    return new ChatAnswerer.Key(ByteBuffer.wrap(Sha256.newDigest().digest(all)), about);
  }

  private static Question questionIn(ObjectNode body) {
    JsonNode last = lastOf(body.path("messages"));
    String text = last.path("content").textValue();
    if (!last.path("role").asText().equals("user")
        || text == null
        || text.codePointCount(0, text.length()) > Question.MAX_LENGTH) {
      throw Problem.invalid(
          "messages",
          "must end with a user's message whose content is a text of up to %d characters, since %s marks that as a shopper's question"
              .formatted(Question.MAX_LENGTH, PRODUCT_HEADER));
    }
    return AskRoutes.questionOf("messages", text);
  }

  private static JsonNode lastOf(JsonNode messages) {
    return messages.path(messages.size() - 1);
  }
}
