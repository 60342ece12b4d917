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
import dev.roundtrip.tables.ColumnChoices;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.ReadOptions.DateOrder;
import dev.roundtrip.tables.RefusedFileException;
import dev.roundtrip.tables.Wording;
import dev.roundtrip.tables.Wording.Controls;
import dev.roundtrip.tables.Wording.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;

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
    ReadOptions options = optionsOf(request);
    Wording wording =
        Values.choiceOf(request, QuestionApi.READER_LANGUAGE, Language.class)
            .map(
                language ->
                    new Wording(
                        language, Controls.FORM, language == Language.JA ? "ログ" : "The log"))
            .orElse(new Wording(Language.EN, Controls.QUERY, "The log"));
    if (!turn.tryAcquire()) {
      throw new Problem(429, "Another log is being analysed. Send this one again.");
    }
    return host.vertx()
        .executeBlocking(() -> analyze(request.body(), zone, options, wording), false)
        .onComplete(done -> turn.release())
        .toCompletionStage();
  }

  private static ReadOptions optionsOf(Request request) {
    try {
      return new ReadOptions(
              ReadOptions.encodingNamed(request.query(QuestionApi.ENCODING).orElse("UTF-8")),
              null,
              Values.choiceOf(request, QuestionApi.DATES, DateOrder.class).orElse(null),
              request.query(QuestionApi.SHEET).orElse(null))
          .choosing(
              ColumnChoices.parse(
                  request.query(QuestionApi.COLUMN).orElse(""),
                  request.query(QuestionApi.IGNORE_COLUMN).orElse("")));
    } catch (BadInputException e) {
      throw new Problem(400, requireNonNull(e.getMessage()), QuestionApi.ENCODING.name());
    }
  }

  private Reply analyze(byte[] log, ZoneId zone, ReadOptions options, Wording wording)
      throws IOException {
    Path file = Files.createTempFile("roundtrip-log", null);
    try {
      return Reply.ok(
          QuestionLog.analyze(
              Files.write(file, log), options, zone, host.settings().duration("qa.ttl"), wording));
    } catch (RefusedFileException e) {
      throw new Problem(400, e.in(wording));
    } finally {
      Files.delete(file);
    }
  }
}
