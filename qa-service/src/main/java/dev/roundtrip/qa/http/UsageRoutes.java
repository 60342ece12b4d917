package dev.roundtrip.qa.http;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.UsageReport;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.Policy;
import dev.roundtrip.qa.costs.Grouping;
import dev.roundtrip.qa.costs.ReportCsv;
import dev.roundtrip.qa.costs.ReportCsv.Language;
import dev.roundtrip.qa.costs.ReportQuery;
import dev.roundtrip.qa.kafka.CostLedger;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What was asked, and what it cost. */
public record UsageRoutes(Catalog catalog, PartitionRouter<CostLedger> router) {

  private static final Instant LAST = Instant.parse("9999-01-01T00:00:00Z");

  public void addTo(Routes routes) {
    routes.add(
        QuestionApi.USAGE,
        Access.REVIEW,
        request -> report(request, groupingOf(request).orElse(null), Reply::ok));
    routes.add(QuestionApi.USAGE_CSV, Access.REVIEW, this::download);
  }

  private CompletionStage<Reply> download(Request request) {
    Grouping by = groupingOf(request).orElse(Grouping.HOUR);
    Language language =
        Values.choiceOf(request, QuestionApi.LANGUAGE, Language.class).orElse(Language.EN);
    ReportCsv csv = new ReportCsv(language);
    return report(
        request,
        by,
        report ->
            Reply.of(200, "text/csv; charset=utf-8", csv.write(report, by))
                .with("Content-Disposition", "attachment; filename=questions.csv"));
  }

  private static Optional<Grouping> groupingOf(Request request) {
    return Values.choiceOf(request, QuestionApi.BY, Grouping.class);
  }

  private CompletionStage<Reply> report(
      Request request, @Nullable Grouping by, Function<UsageReport, Reply> reply) {
    Policy policy = catalog.policy();
    ZoneId zone = Values.zoneOf(request, policy);
    Instant from = time(request, QuestionApi.FROM, text -> Period.startOf(text, zone));
    Instant to = time(request, QuestionApi.TO, text -> Period.endOf(text, zone));
    if (from != null && to != null && to.isBefore(from)) {
      throw Problem.invalid("to", "must not be before from");
    }
    ReportQuery query =
        new ReportQuery(
            from,
            to,
            zone,
            request
                .query(QuestionApi.CURRENCY)
                .map(text -> Values.currency("currency", text))
                .orElse(policy.currency()),
            by,
            request.count(QuestionApi.ROWS));
    return router.ask(
        request, CostLedger.KEY, ledger -> reply.apply(ledger.report(query, policy.rates())));
  }

  private static @Nullable Instant time(
      Request request, Parameter parameter, Function<String, Instant> reading) {
    try {
      // An offset's plus sign arrives as a space unless it was escaped.
      return request
          .query(parameter)
          .map(text -> text.replaceFirst("(:[0-9.]+) ", "$1+"))
          .map(reading)
          .map(
              time ->
                  time.isAfter(LAST) ? LAST : time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time)
          .orElse(null);
    } catch (BadInputException e) {
      throw new Problem(400, parameter.name() + ": " + e.getMessage(), parameter.name());
    }
  }
}
