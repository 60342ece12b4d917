package dev.roundtrip.qa.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.roundtrip.api.Call;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Texts;
import dev.roundtrip.qa.kafka.CatalogTopic;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * {@code ETag} and {@code If-Match} for what people edit. A version is a digest of the content, so
 * it is the same on every instance and after a restore.
 */
final class Versions {
  private Versions() {}

  static Reply reply(Object content) {
    return Reply.ok(content).with("ETag", of(content));
  }

  /** Makes the change, unless the request names another version than the subject has by then. */
  static CompletableFuture<Void> checked(
      Request request,
      CatalogTopic changes,
      String subject,
      Supplier<Optional<?>> current,
      Supplier<CompletableFuture<Void>> change) {
    String expected = request.http().getHeader("If-Match");
    return expected == null
        ? change.get()
        : changes.writeIf(subject, () -> matches(expected, current.get()), change);
  }

  /** The header may list several tags, and a proxy that compresses marks them as weak. */
  private static boolean matches(String expected, Optional<?> current) {
    return expected.equals("*")
        ? current.isPresent()
        : expected.contains(current.map(Versions::of).orElse(Call.NO_VERSION));
  }

  private static String of(Object content) {
    try {
      String json =
          Json.MAPPER
              .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
              .writeValueAsString(content);
      return '"' + Texts.digest(json) + '"';
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
