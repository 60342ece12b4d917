package dev.roundtrip.qa.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.qa.StubServer;
import dev.roundtrip.runtime.http.StreamedBody;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RelayedEventsTest {
  private static final Buffer BROKEN_OFF = Buffer.buffer("event: error\n\n");

  private final StubServer owner = new StubServer();
  private final HttpClient http = owner.vertx.createHttpClient();
  private final CompletableFuture<HttpServerResponse> stream = new CompletableFuture<>();

  @AfterEach
  void stop() {
    owner.close();
  }

  @Test
  void anOwnerThatIsLostWithinAnEventGivesAnErrorAndNoHalfEvent() {
    RelayedEvents relay = relayOf("data: 1\n\ndata: ", Duration.ofMinutes(5));
    assertThat(relay.next().join())
        .isEqualTo(new StreamedBody.Part(Buffer.buffer("data: 1\n\n"), false));

    stream.join().reset();

    assertThat(relay.next().orTimeout(1, TimeUnit.MINUTES).join())
        .isEqualTo(new StreamedBody.Part(BROKEN_OFF, true));
  }

  @Test
  void anOwnerThatFallsSilentGivesAnErrorAndIsHungUpOn() {
    RelayedEvents relay = relayOf("data: ", Duration.ofMillis(50));

    assertThat(relay.next().join()).isEqualTo(new StreamedBody.Part(BROKEN_OFF, true));
    await().atMost(Duration.ofMinutes(1)).until(stream.join()::closed);
  }

  private RelayedEvents relayOf(String said, Duration patience) {
    owner.behaviour =
        response -> {
          StubServer.beginStream(response).write(said);
          stream.complete(response);
        };
    RequestOptions options = new RequestOptions().setAbsoluteURI(owner.settings().text("qa.url"));
    return Future.<RelayedEvents>future(
            relay ->
                owner.vertx.runOnContext(
                    now ->
                        http.request(options)
                            .compose(request -> request.send("{}"))
                            .map(response -> new RelayedEvents(response, patience, BROKEN_OFF))
                            .onComplete(relay)))
        .await();
  }
}
