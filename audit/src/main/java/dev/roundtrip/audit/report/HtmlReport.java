package dev.roundtrip.audit.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import dev.roundtrip.audit.Audit;
import dev.roundtrip.audit.Summary;
import dev.roundtrip.audit.books.Charge;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.Totals;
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

  private HtmlReport() {}

  /** Closes the stream. */
  public static void write(Audit audit, OutputStream out) {
    Summary summary = audit.summary();
    Period period = summary.period();
    Iterable<Map<String, Object>> charges =
        () ->
            StreamSupport.stream(audit.charges().spliterator(), false)
                .map(charge -> row(charge, period))
                .iterator();
    Map<String, Object> page =
        Map.of(
            "summary", summary,
            "meaning", summary.verdict().meaning(),
            "asOf", period.local(summary.asOf()),
            "currencies",
                summary.currencies().entrySet().stream()
                    .map(each -> row(each.getKey(), each.getValue()))
                    .toList(),
            "findingCount",
                summary.findingCounts().values().stream().mapToLong(Long::longValue).sum(),
            "maxListed", Summary.MAX_LISTED,
            "open", summary.open().stream().map(order -> row(order, period)).toList(),
            "charges", charges);
    try (Writer html = new BufferedWriter(new OutputStreamWriter(out, UTF_8))) {
      PAGE.execute(html, page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

  private static Map<String, Object> row(OrderState order, Period period) {
    return Map.of(
        "order",
        order,
        "placedAt",
        period.local(order.placedAt()),
        "steps",
        String.join(", ", order.waitingOn()),
        "held",
        Money.text(
            Math.max(0, order.charged() - order.repaid() - order.disputed()), order.currency()));
  }

  private static Map<String, Object> row(Charge charge, Period period) {
    return Map.of(
        "charge",
        charge,
        "time",
        period.local(charge.time()),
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
