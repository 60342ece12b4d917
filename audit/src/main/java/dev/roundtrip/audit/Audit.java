package dev.roundtrip.audit;

import dev.roundtrip.audit.books.Charge;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.History;
import dev.roundtrip.audit.log.LiveHistory;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.base.Settings;
import java.util.Optional;

/**
 * A finished audit. Its rows may be in a temporary file, which closing it removes.
 *
 * <pre>{@code
 * try (Audit audit = Audit.run(settings, Scope.of(Period.parse("2026-11", "2026-11", "Asia/Tokyo")))) {
 *   HtmlReport.write(audit, "en", out);
 * }
 * }</pre>
 */
public final class Audit implements AutoCloseable {
  private final Summary summary;
  private final ExternalSort charges;
  private final ExternalSort orders;

  Audit(Summary summary, ExternalSort charges, ExternalSort orders) {
    this.summary = summary;
    this.charges = charges;
    this.orders = orders;
  }

  /**
   * Audits what the shop's Kafka holds now. It blocks until it is done.
   *
   * @throws UnreadableLogException if Kafka does not answer, or holds no shop
   */
  public static Audit run(Settings settings, Scope scope) {
    try (Cluster cluster = new Cluster(settings)) {
      return run(cluster, scope, ScanProgress.NONE);
    }
  }

  /** Passes over the records that are {@link Disregards disregarded} there. */
  public static Audit run(Cluster cluster, Scope scope, ScanProgress progress) {
    return new Replay(new LiveHistory(cluster), scope, progress, new Disregards(cluster)::find)
        .run();
  }

  public static Audit run(History history, Scope scope, ScanProgress progress) {
    return new Replay(history, scope, progress, fingerprint -> Optional.empty()).run();
  }

  public Summary summary() {
    return summary;
  }

  /** The period's charges, oldest first. */
  public Iterable<Charge> charges() {
    return charges.as(Charge.class);
  }

  /** The orders placed in the period, oldest first. */
  public Iterable<OrderState> orders() {
    return orders.as(OrderState.class);
  }

  @Override
  public void close() {
    charges.close();
    orders.close();
  }
}
