package dev.roundtrip.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A route with a fixed path is found without the router, and must behave like any other. */
class DispatchTest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Parameter FAIL = Parameter.flag("fail", "Whether to throw");
  private static Host host;

  private static Operation<byte[], Integer> upload(String path) {
    return Operation.post("", path, "Measure a body", byte[].class, Integer.class).taking(FAIL);
  }

  @BeforeAll
  static void start() {
    host = Host.listen(Settings.of(Map.of("auth.editor", "editor", "auth.auditor", "auditor")), 0);
    host.run(
        List.of(
            new Service() {
              @Override
              public String name() {
                return "echo";
              }

              @Override
              public void start(Api api) {
                Endpoint measure =
                    request ->
                        request.flag(FAIL).orElse(false)
                            ? Reply.ok(List.of().get(0)).now()
                            : Reply.ok(request.body().length).now();
                api.serve(upload("/fixed"), Access.EDIT, measure);
                api.serve(upload("/things/{id}"), Access.EDIT, measure);
              }

              @Override
              public Optional<String> notReady() {
                return Optional.empty();
              }

              @Override
              public void close() {}
            }));
  }

  @AfterAll
  static void stop() {
    host.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/fixed", "/fixed/", "/things/1"})
  void accessLimitsAndErrorsAreTheSame(String path) {
    assertThat(send("POST", path, "editor", Api.MAX_BODY_BYTES).body()).isEqualTo("2097152");
    assertThat(send("POST", path, "editor", 0).body()).isEqualTo("0");
    assertThat(
            List.of(
                send("POST", path + "?fail=maybe", "editor", 1),
                send("POST", path, "nobody", 100_000),
                send("POST", path, "auditor", 1),
                send("PUT", path, "editor", 1),
                send("POST", path, "editor", Api.MAX_BODY_BYTES + 1),
                send("POST", path + "?fail=true", "editor", 1)))
        .allMatch(response -> response.body().contains("\"detail\""))
        .extracting(HttpResponse::statusCode)
        .containsExactly(400, 401, 403, 405, 413, 500);
  }

  @Test
  void largeBodiesPastTheBudgetAreRefusedUntilThoseInHandHaveGone() throws IOException {
    List<Socket> stalled = new ArrayList<>();
    for (int held = 0; held < BodyBudget.MAX_BYTES; held += Api.MAX_BODY_BYTES) {
      Socket socket = new Socket(InetAddress.getLoopbackAddress(), host.port());
      socket.setSoTimeout(60_000);
      stalled.add(socket);
      socket
          .getOutputStream()
          .write(
              String.join(
                      "\r\n",
                      "POST /fixed HTTP/1.1",
                      "Host: localhost",
                      "Authorization: Bearer editor",
                      "Expect: 100-continue",
                      "Content-Length: " + Api.MAX_BODY_BYTES,
                      "\r\n")
                  .getBytes(UTF_8));
      assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).endsWith("100");
    }

    await().until(() -> send("POST", "/fixed", "editor", 100_000).statusCode() == 429);
    assertThat(send("POST", "/fixed", "editor", BodyBudget.SMALL_BYTES).statusCode())
        .isEqualTo(200);

    for (Socket socket : stalled) {
      socket.close();
    }
    // More in all than the budget holds, so each answer must have given its share back.
    for (int sent = 0; sent <= BodyBudget.MAX_BYTES; sent += Api.MAX_BODY_BYTES) {
      await()
          .pollDelay(Duration.ZERO)
          .until(() -> send("POST", "/fixed", "editor", Api.MAX_BODY_BYTES).statusCode() == 200);
    }
  }

  /** Sent in chunks and called a form, as careless clients do. */
  private static HttpResponse<String> send(String method, String path, String token, int bytes) {
    return HTTP.sendAsync(
            HttpRequest.newBuilder(URI.create("http://" + host.address() + path))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .method(
                    method,
                    BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[bytes])))
                .build(),
            HttpResponse.BodyHandlers.ofString(UTF_8))
        .join();
  }
}
