package dev.roundtrip.qa.http;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.logs.QuestionLog;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.ReadOptions.DateOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Analyses an uploaded log, one at a time. Nothing of it is kept. */
public final class AnalysisRoutes {
  private static final int MAX_LOG_BYTES = 16 * 1024 * 1024;

  private final Host host;
  private final Catalog catalog;
  private final Semaphore turn = new Semaphore(1);

  public AnalysisRoutes(Host host, Catalog catalog) {
    this.host = host;
    this.catalog = catalog;
  }

  public void addTo(Routes routes) {
    routes.api().serve(QuestionApi.ANALYZE, Access.REVIEW, MAX_LOG_BYTES, this::upload);
  }

  private CompletionStage<Reply> upload(Request request) {
    ZoneId zone = Values.zoneOf(request, catalog.policy());
    String encoding = request.query(QuestionApi.ENCODING).orElse("UTF-8");
    DateOrder dates = Values.choiceOf(request, QuestionApi.DATES, DateOrder.class).orElse(null);
    String sheet = request.query(QuestionApi.SHEET).orElse(null);
    if (!turn.tryAcquire()) {
      throw new Problem(429, "Another log is being analysed. Send this one again.");
    }
    return host.vertx()
        .executeBlocking(() -> analyze(request.body(), zone, encoding, dates, sheet), false)
        .onComplete(done -> turn.release())
        .toCompletionStage();
  }

  private Reply analyze(
      byte[] log, ZoneId zone, String encoding, @Nullable DateOrder dates, @Nullable String sheet)
      throws IOException {
    Path file = Files.createTempFile("roundtrip-log", null);
    try {
      ReadOptions options =
          new ReadOptions(ReadOptions.encodingNamed(encoding), null, dates, sheet);
      return Reply.ok(
          QuestionLog.analyze(
              Files.write(file, log), options, zone, host.settings().duration("qa.ttl")));
    } catch (BadInputException e) {
      // The reader's advice names the command's options, which are query parameters here.
      String advice = requireNonNull(e.getMessage()).replaceAll("--(encoding|dates|sheet) ", "$1=");
      throw new Problem(400, advice.replace(file.toString(), "The log"));
    } finally {
      Files.delete(file);
    }
  }
}
