package dev.roundtrip.console.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.http.Tokens;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.Session;
import io.vertx.ext.web.handler.BodyHandler;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SessionsTest {
  private static final String TOKEN = "an-operators-token";
  private static final Vertx VERTX = Vertx.vertx();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static volatile Instant now = Instant.EPOCH;
  private static int port;

  @BeforeAll
  static void serve() {
    Tokens tokens = Tokens.from(Settings.of(Map.of("auth.operator", TOKEN)));
    Sessions sessions = new Sessions(VERTX, tokens, () -> now);
    Router router = Router.router(VERTX);
    sessions
        .issueCsrfToken(sessions.open(router.get("/form")))
        .handler(context -> context.end(Sessions.csrfTokenOf(context)));
    sessions
        .open(router.get("/signed-in"))
        .handler(context -> context.end("" + sessions.personOf(context).isPresent()));
    sessions.open(router.post());
    sessions
        .checkCsrfToken(router.post().handler(BodyHandler.create(false)))
        .handler(
            context -> {
              if (context.normalizedPath().equals("/sign-in")) {
                sessions.signIn(context, TOKEN);
              }
              context.end();
            })
        .failureHandler(context -> context.response().setStatusCode(context.statusCode()).end());
    port =
        VERTX.createHttpServer().requestHandler(router).listen(0, "127.0.0.1").await().actualPort();
  }

  @AfterAll
  static void stop() {
    VERTX.close().await();
  }

  @Test
  void cookiesAreHiddenFromScriptsAndOtherSitesAndStayOnHttps() throws Exception {
    assertThat(cookiesSetBy(new Browser("http").get("/form")))
        .hasSize(2)
        .allMatch(cookie -> cookie.contains("HTTPOnly") && cookie.contains("SameSite="))
        .noneMatch(cookie -> cookie.contains("; Secure"));

    Browser secure = new Browser("https");
    assertThat(cookiesSetBy(secure.get("/form")))
        .hasSize(2)
        .allMatch(cookie -> cookie.contains("; Secure"));
    assertThat(cookiesSetBy(secure.signIn()))
        .singleElement()
        .asString()
        .contains("roundtrip_session=", "; Secure", "HTTPOnly", "SameSite=Lax");
  }

  @Test
  void signingInStartsANewSessionThatNeitherTheOldIdNorItsFormsReach() throws Exception {
    Browser person = new Browser("http");
    String oldForm = person.get("/form").body();
    Browser planter = new Browser("http");
    planter.cookies.putAll(person.cookies);

    person.signIn();

    assertThat(person.get("/signed-in").body()).isEqualTo("true");
    assertThat(planter.get("/signed-in").body()).isEqualTo("false");
    assertThat(person.post("/act", oldForm).statusCode()).isEqualTo(403);
  }

  @Test
  void aSessionEndsAfterTwelveHoursHoweverBusyItIs() throws Exception {
    Browser person = new Browser("http");
    person.signIn();
    now = now.plus(Duration.ofHours(12).minusSeconds(1));
    assertThat(person.get("/signed-in").body()).isEqualTo("true");
    now = now.plusSeconds(1);
    assertThat(person.get("/signed-in").body()).isEqualTo("false");
  }

  @Test
  void aFormStillWorksAfterAnotherTabHasPostedButNeverWithoutItsToken() throws Exception {
    Browser person = new Browser("http");
    String firstTab = person.get("/form").body();
    assertThat(person.post("/act", person.get("/form").body()).statusCode()).isEqualTo(200);
    assertThat(person.post("/act", firstTab).statusCode()).isEqualTo(200);

    assertThat(person.post("/act", "").statusCode()).isEqualTo(403);
    assertThat(new Browser("http").post("/act", firstTab).statusCode()).isEqualTo(403);
  }

  @Test
  void manyVisitorsTakeBoundedMemoryAndSignNobodyOut() {
    BoundedSessionStore store =
        new BoundedSessionStore(VERTX, Duration.ofHours(1), session -> !session.isEmpty());
    Session signedIn = store.createSession(1).put("person", "someone");
    store.put(signedIn);
    for (int visitor = 0; visitor < 3 * BoundedSessionStore.MAX_SESSIONS_OF_A_KIND; visitor++) {
      store.put(store.createSession(1));
    }

    assertThat(store.size().result()).isEqualTo(BoundedSessionStore.MAX_SESSIONS_OF_A_KIND + 1);
    assertThat(store.get(signedIn.id()).result()).isSameAs(signedIn);
  }

  private static List<String> cookiesSetBy(HttpResponse<String> response) {
    return response.headers().allValues("Set-Cookie");
  }

  /** Keeps cookies, behind a proxy that speaks the given protocol to it. */
  private static final class Browser {
    final Map<String, String> cookies = new HashMap<>();
    private final String protocol;

    Browser(String protocol) {
      this.protocol = protocol;
    }

    HttpResponse<String> signIn() throws Exception {
      return post("/sign-in", get("/form").body());
    }

    HttpResponse<String> get(String path) throws Exception {
      return send(path, HttpRequest.newBuilder());
    }

    HttpResponse<String> post(String path, String csrf) throws Exception {
      return send(
          path,
          HttpRequest.newBuilder()
              .header("Content-Type", "application/x-www-form-urlencoded")
              .POST(
                  BodyPublishers.ofString(
                      "csrf=" + URLEncoder.encode(csrf, StandardCharsets.UTF_8))));
    }

    private HttpResponse<String> send(String path, HttpRequest.Builder request) throws Exception {
      request
          .uri(URI.create("http://127.0.0.1:" + port + path))
          .header("X-Forwarded-Proto", protocol)
          .header("Cookie", String.join("; ", cookies.values()));
      HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
      cookiesSetBy(response)
          .forEach(set -> cookies.put(set.split("=", -1)[0], set.split(";", -1)[0]));
      return response;
    }
  }
}
