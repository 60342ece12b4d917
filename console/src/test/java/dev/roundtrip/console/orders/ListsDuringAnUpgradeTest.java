package dev.roundtrip.console.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import dev.roundtrip.console.remote.Connections;
import dev.roundtrip.console.warehouse.WarehousePage;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Tokens;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pages that filter orders, while an instance of the last release has some of them. */
class ListsDuringAnUpgradeTest {
  private static final String WHY = "Roundtrip is being upgraded";
  private static final Vertx VERTX = Vertx.vertx();
  private static String console = "";

  @BeforeAll
  static void serve(@TempDir Path uploads) {
    Settings settings =
        Settings.of(
            Map.of("url", listen(ListsDuringAnUpgradeTest::answer), "console.timeout", "60s"));
    Api api = new Api(VERTX, Tokens.from(settings));
    Site site =
        new Site(
            VERTX,
            api,
            new Connections(settings, () -> false),
            uploads,
            settings.duration("console.refresh"));
    OrderListPage.addTo(site);
    WarehousePage.addTo(site);
    console = listen(api.router());
  }

  @AfterAll
  static void stop() {
    VERTX.close().await();
  }

  @Test
  void theSearchSaysWhyAndStillFindsAWholeId() throws Exception {
    assertThat(page("/console/orders?search=%23ord-17", "en"))
        .contains(WHY, "name=\"search\"", OrderPage.link("ORD-17"));
    assertThat(page("/console/orders?search=17", "en"))
        .contains(WHY)
        .doesNotContain("No order matches", "id=\"exact\"");
  }

  @Test
  void theWarehousePageSaysWhy() throws Exception {
    assertThat(page("/console/warehouse", "en")).contains(WHY);
    assertThat(page("/console/warehouse", "ja")).contains("アップグレード中");
  }

  private static void answer(HttpServerRequest request) {
    switch (String.valueOf(request.path())) {
      case "/orders/ORD-17" -> request.response().end("{\"orderId\": \"ORD-17\"}");
      case "/orders" -> new Problem(409, "It cannot filter.").reply().sendTo(request.response());
      default -> new Problem(404, "There is none.").reply().sendTo(request.response());
    }
  }

  private static String listen(Handler<HttpServerRequest> handler) {
    return "http://127.0.0.1:"
        + VERTX
            .createHttpServer()
            .requestHandler(handler)
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
  }

  private static String page(String path, String language) throws Exception {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .build()
        .send(
            HttpRequest.newBuilder(URI.create(console + path))
                .header("Accept-Language", language)
                .build(),
            HttpResponse.BodyHandlers.ofString())
        .body();
  }
}
