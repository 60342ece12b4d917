package dev.roundtrip.audit.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import dev.roundtrip.audit.Audit;
import dev.roundtrip.audit.Summary;
import dev.roundtrip.audit.books.Charge;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.Totals;
import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.base.Money;
import dev.roundtrip.base.Period;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;

/** An audit as one page, with no script and nothing to fetch. The template escapes every value. */
public final class HtmlReport {
  private static final Mustache PAGE =
      new DefaultMustacheFactory("dev/roundtrip/audit/report").compile("report.html");

  private static final String HEADINGS = "report.";

  private final Summary summary;
  private final Period period;
  private final String language;

  private HtmlReport(Summary summary, String language) {
    this.summary = summary;
    this.period = summary.period();
    this.language = language;
  }

  /** In one of {@link Phrase#LANGUAGES}. Closes the stream. */
  public static void write(Audit audit, String language, OutputStream out) {
    try (Writer html = new BufferedWriter(new OutputStreamWriter(out, UTF_8))) {
      PAGE.execute(html, new HtmlReport(audit.summary(), language).page(audit.charges()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, Object> page(Iterable<Charge> charges) {
    Iterable<Map<String, Object>> chargeRows =
        () -> StreamSupport.stream(charges.spliterator(), false).map(this::row).iterator();
    return Map.ofEntries(
        entry("language", language),
        entry("words", headings()),
        entry("summary", summary),
        entry("verdict", Phrase.of("verdict." + summary.verdict()).in(language)),
        entry("meaning", summary.verdict().meaning().in(language)),
        entry("scope", scope().in(language)),
        entry(
            "currencies",
            summary.currencies().entrySet().stream()
                .map(each -> row(each.getKey(), each.getValue()))
                .toList()),
        entry(
            "findingCount",
            summary.findingCounts().values().stream().mapToLong(Long::longValue).sum()),
        entry("findings", summary.findings().stream().map(this::row).toList()),
        entry(
            "disregarded",
            summary.disregarded().stream().map(each -> each.phrase(period).in(language)).toList()),
        entry("open", summary.open().stream().map(this::row).toList()),
        entry("charges", chargeRows));
  }

  /** The only value that any of them takes is how many rows a list may have. */
  private Map<String, String> headings() {
    return Phrase.wordings(language).keySet().stream()
        .filter(key -> key.startsWith(HEADINGS))
        .collect(
            toMap(
                key -> key.substring(HEADINGS.length()),
                key -> Phrase.of(key, Summary.MAX_LISTED).in(language)));
  }

  private Phrase scope() {
    return Phrase.of(
        "scope",
        period.from() == null ? Phrase.of("start") : period.local(period.from()),
        period.to() == null ? Phrase.of("toEnd") : Phrase.of("until", period.local(period.to())),
        period.zone(),
        period.local(summary.asOf()),
        summary.orders(),
        summary.events());
  }

  private Map<String, Object> row(Finding finding) {
    return Map.of(
        "finding",
        finding,
        "title",
        finding.kind().title().in(language),
        "detail",
        finding.phrase().in(language));
  }

  private static Map<String, Object> row(String currency, Totals totals) {
    return Map.of(
        "currency",
        currency,
        "count",
        totals.charges(),
        "amounts",
        figures(
            currency,
            totals.charged(),
            totals.shipped(),
            totals.refunded(),
            totals.settled(),
            totals.disputed(),
            totals.open(),
            totals.unmatched(),
            totals.refundedInPeriod(),
            totals.recorded(),
            totals.forReturns()),
        "uncharged",
        figures(currency, totals.waiting(), totals.authorised(), totals.due()));
  }

  private Map<String, Object> row(OrderState order) {
    return Map.of(
        "order",
        order,
        "placedAt",
        period.local(order.placedAt()),
        "steps",
        order.waitingOn().stream()
            .map(step -> Phrase.name("step", step).in(language))
            .collect(joining(", ")),
        "status",
        Phrase.name("status", order.status()).in(language),
        "held",
        Money.text(
            Math.max(0, order.charged() - order.repaid() - order.disputed()), order.currency()));
  }

  private Map<String, Object> row(Charge charge) {
    return Map.of(
        "charge",
        charge,
        "time",
        period.local(charge.time()),
        "outcome",
        Phrase.name("outcome", charge.outcome()).in(language),
        "recordedAs",
        charge.recordedAs() == null
            ? ""
            : Phrase.of("recordedAs", charge.recordedAs()).in(language),
        "amounts",
        figures(
            charge.currency(),
            charge.amount(),
            charge.refunded() + charge.settled(),
            charge.forReturns(),
            charge.disputed()));
  }

  private static List<String> figures(String currency, long... amounts) {
    return Arrays.stream(amounts).mapToObj(amount -> Money.figure(amount, currency)).toList();
  }
}
