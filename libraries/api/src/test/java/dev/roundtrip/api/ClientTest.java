package dev.roundtrip.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClientTest {
  private static final Call<OrderView> READ = OrderApi.READ.of("A");

  private volatile String detail = "Because.";
  private final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private Client client;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        call -> {
          requests.add(
              call.getRequestURI() + " " + call.getRequestHeaders().getFirst("Authorization"));
          call.getResponseHeaders().add("Retry-After", "0");
          call.sendResponseHeaders(statuses.remove(), 0);
          call.getResponseBody().write(Json.bytes(Map.of("detail", detail)));
          call.close();
        });
    server.start();
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    client = Client.of(Settings.of(Map.of("services.order", url, "token", "t0ken")), "order");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aBusyServiceIsAskedAgainAndAnIdStaysOneSegment() {
    statuses.addAll(List.of(429, 503, 200));
    client.call(OrderApi.CANCEL.of("#1/a b?"));
    assertThat(requests).hasSize(3).containsOnly("/orders/%231%2Fa%20b%3F/cancel Bearer t0ken");
  }

  @Test
  void anotherServicesAnswerNamesTheSettingAndIsNotAMissingOrder() {
    statuses.add(404);
    detail = ProblemDetails.NO_SUCH_ROUTE;

    assertThatThrownBy(() -> client.find(READ))
        .isInstanceOf(NoSuchRouteException.class)
        .hasMessageContaining("services.order");
  }

  @Test
  void aRefusalIsBadInputAndAFailureIsUnreachable() {
    statuses.addAll(List.of(404, 409, 401, 500));
    assertThat(client.find(READ)).isEmpty();
    assertThatThrownBy(() -> client.find(READ))
        .isInstanceOf(BadInputException.class)
        .hasMessage("Because.");
    assertThatThrownBy(() -> client.call(READ)).hasMessageContaining("--token");
    assertThatThrownBy(() -> client.call(READ)).isInstanceOf(UnreachableException.class);
  }

  @Test
  void theProgramThatUsesItKeepsItsOwnLogging() {
    assertThat(
            List.of(
                "org.slf4j.spi.SLF4JServiceProvider", "ch.qos.logback.classic.spi.Configurator"))
        .noneMatch(service -> Client.class.getResource("/META-INF/services/" + service) != null);
  }
}
