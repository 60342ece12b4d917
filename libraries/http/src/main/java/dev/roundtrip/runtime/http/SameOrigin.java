package dev.roundtrip.runtime.http;

import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.util.regex.Pattern;

/**
 * Keeps other web sites away from a server that has no tokens. A page can make the browser call
 * loopback directly, which Origin and Sec-Fetch-Site show, or through a name of its own that it
 * points there, which Host shows.
 */
final class SameOrigin {
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[?::1\\]?", Pattern.CASE_INSENSITIVE);

  private SameOrigin() {}

  static boolean loopback(String host) {
    return host.equals("127.0.0.1") || LOOPBACK.matcher(host).matches();
  }

  static boolean holdsFor(HttpServerRequest request) {
    HostAndPort host = request.authority();
    String origin = request.getHeader("Origin");
    String site = request.getHeader("Sec-Fetch-Site");
    return (host == null || loopback(host.host()))
        && (origin == null || origin.equalsIgnoreCase("http://" + request.getHeader("Host")))
        && (site == null
            || site.equals("same-origin")
            || site.equals("none")
            || followsLink(request));
  }

  /** A link from elsewhere may open a page; the other site sees nothing of it. */
  private static boolean followsLink(HttpServerRequest request) {
    return request.method().equals(HttpMethod.GET)
        && "document".equals(request.getHeader("Sec-Fetch-Dest"));
  }
}
