package dev.roundtrip.qa.costs;

import dev.roundtrip.qa.answers.Question;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Counts in memory until Kafka takes the counts. In a long outage it gives up detail to stay small:
 * first the question, then the product. Totals and money stay exact.
 */
public final class UsageMeter {
  /** Stands for the products that were not told apart. No real id is empty. */
  public static final String OTHER_PRODUCTS = "";

  private static final long MAX_BYTES_WITH_QUESTIONS = 24L * 1024 * 1024;
  private static final long MAX_BYTES_WITH_PRODUCTS = 32L * 1024 * 1024;
  private static final int BYTES_PER_LINE = 400;

  /** What is counted together. A call has its own time; answers have their quarter's. */
  public record Line(Instant time, Tariff tariff, String productId, @Nullable Question question) {
    /** Leaves out the tariff, which is slow to hash and seldom differs. */
    @Override
    public int hashCode() {
      return (time.hashCode() * 31 + productId.hashCode()) * 31 + Objects.hashCode(question);
    }
  }

  private final InstantSource clock;
  private Map<Line, UsageCounts> unsent = new HashMap<>();
  private long bytes;

  public UsageMeter(InstantSource clock) {
    this.clock = clock;
  }

  public void count(AskedAbout about, Tariff tariff, UsageCounts tally) {
    count(Instant.ofEpochMilli(clock.millis()), about, tariff, tally);
  }

  public synchronized void count(Instant time, AskedAbout about, Tariff tariff, UsageCounts tally) {
    boolean detailed = bytes < MAX_BYTES_WITH_QUESTIONS;
    Line line =
        new Line(
            detailed && tally.aboutCalls() ? time : Quarters.startOf(time),
            tariff,
            bytes < MAX_BYTES_WITH_PRODUCTS ? about.productId() : OTHER_PRODUCTS,
            detailed ? about.question() : null);
    int before = unsent.size();
    unsent.merge(line, tally, UsageCounts::plus);
    if (unsent.size() > before) {
      bytes += bytesOf(line);
    }
  }

  /** Hands over all that has been counted since the last time. */
  public synchronized Map<Line, UsageCounts> take() {
    Map<Line, UsageCounts> taken = unsent;
    unsent = new HashMap<>();
    bytes = 0;
    return taken;
  }

  private static int bytesOf(Line line) {
    Question question = line.question();
    int wording = question == null ? 0 : question.text().length() + question.key().length();
    return BYTES_PER_LINE + Character.BYTES * (line.productId().length() + wording);
  }
}
