package dev.roundtrip.console.audit;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.console.kafka.AuditRuns;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/** Running an audit for a period, and the result of the latest. */
public record AuditPage(Optional<AuditRuns.Run> run) {
  public static final int MAX_FINDINGS_SHOWN = 50;

  public static void addTo(Site site, AuditRuns runs) {
    site.page(Section.AUDIT, visit -> visit.show("audit", new AuditPage(runs.latest())));
    site.form(
        Section.AUDIT.path(),
        Access.INSPECT,
        visit -> {
          if (!runs.start(periodIn(visit), visit.caller().orElseThrow().name())) {
            throw new PageException(409, "audit.busy");
          }
          return visit.again(null, Map.of());
        });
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
