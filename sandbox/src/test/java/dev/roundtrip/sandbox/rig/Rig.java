package dev.roundtrip.sandbox.rig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.schemas.Context;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A sandbox on a port of its own, with no Kafka. */
public final class Rig implements AutoCloseable {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  public final Host host = Host.listen(Settings.of(Map.of()), 0);
  public final Sandbox sandbox;

  public Rig(Path data) {
    sandbox = Sandbox.open(host, data);
    host.run(List.of(sandbox));
  }

  public String url() {
    return "http://127.0.0.1:" + host.port();
  }

  /** The least that points a step's adapter at an address, and then pairs of key and value. */
  public static Settings settings(String step, String url, String... more) {
    Map<String, String> values =
        new HashMap<>(Map.of(step + ".url", url, step + ".key", "sk_test_any"));
    for (int i = 0; i < more.length; i += 2) {
      values.put(more[i], more[i + 1]);
    }
    return Settings.of(values);
  }

  public void faults(String json) {
    ok("PUT", "/sandbox/faults", json);
  }

  public void advance(String duration) {
    ok("POST", "/sandbox/clock", "{'advance': '" + duration + "'}");
  }

  /** Has the sandbox act on the job's payment, as in {@code pay} or {@code complete}. */
  public void play(Job job, String action, String json) {
    ok("POST", "/sandbox/payments/" + job.reference(Context.PAYMENT_ID) + "/" + action, json);
  }

  public void pay(Job job, String method) {
    play(job, "pay", "{'paymentMethod': '" + method + "'}");
  }

  /** Has the carrier act on the job's label: {@code scan} or {@code void}. */
  public void carrier(Job job, String action, String status) {
    String label = "/sandbox/labels/" + job.reference(Context.SHIPMENT_ID);
    ok("POST", label + "/" + action, "{'status': '" + status + "'}");
  }

  public void reset() {
    faults("{}");
    ok("PUT", "/sandbox/limit", "{}");
  }

  /** One order's entries in one of the ledger's lists. */
  public List<JsonNode> ledger(String list, Job job) {
    return ok("GET", "/sandbox/ledger", "")
        .path(list)
        .valueStream()
        .filter(entry -> entry.path("orderId").asText().equals(job.orderId()))
        .toList();
  }

  public JsonNode ok(String method, String path, String json) {
    HttpResponse<byte[]> response = send(method, path, json);
    assertThat(response.statusCode()).isEqualTo(200);
    return Json.read(response.body(), JsonNode.class);
  }

  /** Single quotes in the JSON stand for double ones. */
  public HttpResponse<byte[]> send(String method, String path, String json) {
    try {
      return HTTP.send(
          HttpRequest.newBuilder(URI.create(url() + path))
              .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
              .build(),
          HttpResponse.BodyHandlers.ofByteArray());
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    host.close();
  }
}
