package dev.roundtrip.console.web;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.runtime.http.Reply;
import io.vertx.ext.web.Router;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** The style sheet, scripts and icons, from the class path. */
final class Assets {
  private static final String OURS = "/dev/roundtrip/console/assets/";
  private static final String SCRIPT = "text/javascript; charset=utf-8";

  private Assets() {}

  static void addTo(Router router) {
    add(router, "console.css", "text/css; charset=utf-8", OURS + "console.css");
    add(router, "console.js", SCRIPT, OURS + "console.js");
    add(router, "charts.js", SCRIPT, OURS + "charts.js");
    add(router, "icons.svg", "image/svg+xml", OURS + "icons.svg");
    add(router, "logo.svg", "image/svg+xml", OURS + "logo.svg");
    add(router, "chart.js", SCRIPT, "/META-INF/resources/webjars/chart.js/4.4.1/dist/chart.umd.js");
  }

  private static void add(Router router, String name, String type, String resource) {
    router
        .get("/console/assets/" + name)
        .blockingHandler(
            context -> {
              byte[] bytes = read(resource);
              context
                  .response()
                  .putHeader("Cache-Control", "no-cache")
                  .putHeader("X-Content-Type-Options", "nosniff");
              if (context.etag(Integer.toHexString(Arrays.hashCode(bytes))).isFresh()) {
                context.response().setStatusCode(304).end();
              } else {
                Reply.of(200, type, bytes).sendTo(context.response());
              }
            },
            false);
  }

  private static byte[] read(String resource) {
    try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(resource), resource)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
