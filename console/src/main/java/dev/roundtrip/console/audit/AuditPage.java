package dev.roundtrip.console.audit;

import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.console.kafka.AuditRuns;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Running an audit for a period, and its result.
 *
 * @param run the one that the address names, or else the visitor's latest
 */
public record AuditPage(Optional<AuditRuns.Run> run, List<AuditRuns.Run> kept) {
  public static final int MAX_FINDINGS_SHOWN = 50;

  public static void addTo(Site site, AuditRuns runs) {
    site.page(Section.AUDIT, visit -> show(visit, runs.kept()));
    site.form(Section.AUDIT.path(), Access.INSPECT, visit -> start(visit, runs, periodIn(visit)));
    site.form("/console/audit/disregard", Access.OPERATE, visit -> disregard(visit, runs));
    site.page(
        "/console/audit/download",
        Access.INSPECT,
        visit -> {
          String name = visit.input().text("file");
          Path file =
              runs.report(visit.input().text("run"), name)
                  .orElseThrow(() -> new PageException(404, "audit.gone"));
          return Visit.attachment("audit-" + name, file);
        });
  }

  public static String link(AuditRuns.Run run) {
    return Urls.of(Section.AUDIT.path(), "run", run.id());
  }

  private static Reply show(Visit visit, List<AuditRuns.Run> kept) {
    Optional<AuditRuns.Run> run =
        visit.input().text("run").isEmpty()
            ? kept.stream().filter(each -> each.by().equals(nameOf(visit))).findFirst()
            : named(visit, kept);
    return visit.show("audit", new AuditPage(run, kept));
  }

  private static Optional<AuditRuns.Run> named(Visit visit, List<AuditRuns.Run> kept) {
    return kept.stream().filter(run -> run.id().equals(visit.input().text("run"))).findFirst();
  }

  private static Reply start(Visit visit, AuditRuns runs, Period period) {
    return visit.goTo(
        link(
            runs.start(period, nameOf(visit))
                .orElseThrow(() -> new PageException(409, "audit.busy"))));
  }

  /** Takes only a record that the run has found, and then audits the same period again. */
  private static Reply disregard(Visit visit, AuditRuns runs) {
    PageException gone = new PageException(404, "audit.gone");
    AuditRuns.Run run = named(visit, runs.kept()).orElseThrow(() -> gone);
    Position position =
        Stream.ofNullable(run.summary())
            .flatMap(summary -> summary.findings().stream())
            .filter(finding -> finding.kind() == Finding.Kind.UNREADABLE_RECORD)
            .flatMap(finding -> Stream.ofNullable(finding.position()))
            .filter(found -> found.toString().equals(visit.input().text("position")))
            .findFirst()
            .orElseThrow(() -> gone);
    runs.disregard(position, nameOf(visit));
    return start(visit, runs, run.period());
  }

  private static String nameOf(Visit visit) {
    return visit.caller().orElseThrow().name();
  }

  /** Both days count whole. */
  private static Period periodIn(Visit visit) {
    Optional<String> from = visit.input().day("from").map(LocalDate::toString);
    Optional<String> to = visit.input().day("to").map(LocalDate::toString);
    try {
      return Period.parse(from.orElse(null), to.orElse(null), visit.words().zone().getId());
    } catch (BadInputException e) {
      throw PageException.invalid("period");
    }
  }

  public static String describe(Words words, Period period) {
    Instant from = period.from();
    Instant to = period.to();
    return words.say(
        "audit.period",
        from == null ? words.say("audit.start") : words.format("day", from.atZone(period.zone())),
        to == null
            ? words.say("audit.now")
            : words.format("day", to.minusMillis(1).atZone(period.zone())),
        period.zone().getId());
  }
}
