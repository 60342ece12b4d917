package dev.roundtrip.qa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One running qa-service, and a client of it. */
final class Instance implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Response(int status, String text) {
    JsonNode json() {
      return Json.read(text.getBytes(UTF_8), JsonNode.class);
    }

    String at(String pointer) {
      return json().at(pointer).asText();
    }
  }

  final Host host;

  Instance(Settings settings, InstantSource clock) {
    host = Host.listen(settings, 0);
    host.run(List.of(new QaService(host, settings, clock)));
  }

  Instance ready() {
    host.ready().orTimeout(90, TimeUnit.SECONDS).join();
    return this;
  }

  CompletableFuture<Response> askLater(String productId, String question) {
    byte[] body = Json.bytes(Map.of("productId", productId, "question", question));
    return send("storefront", "POST", "/questions", new String(body, UTF_8));
  }

  Response ask(String productId, String question) {
    return askLater(productId, question).join();
  }

  Response get(String path) {
    return edit("GET", path, "");
  }

  /** Single quotes in the body stand for double ones. */
  Response edit(String method, String path, String body) {
    return send("editor", method, path, body.replace('\'', '"')).join();
  }

  CompletableFuture<Response> send(String token, String method, String path, String body) {
    return HTTP.sendAsync(
            HttpRequest.newBuilder(URI.create("http://" + host.address() + path))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build(),
            HttpResponse.BodyHandlers.ofString(UTF_8))
        .thenApply(response -> new Response(response.statusCode(), response.body()));
  }

  /** A POST whose answer is read as it comes. Single quotes in the body stand for double ones. */
  CompletableFuture<HttpResponse<Stream<String>>> open(
      String path, String body, String... headers) {
    return HTTP.sendAsync(
        HttpRequest.newBuilder(URI.create("http://" + host.address() + path))
            .headers(headers)
            .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
            .build(),
        HttpResponse.BodyHandlers.ofLines());
  }

  /** The same, read to its end. */
  Response post(String path, String body, String... headers) {
    HttpResponse<Stream<String>> response = open(path, body, headers).join();
    return new Response(response.statusCode(), response.body().collect(joining("\n")));
  }

  @Override
  public void close() {
    host.close();
  }
}
