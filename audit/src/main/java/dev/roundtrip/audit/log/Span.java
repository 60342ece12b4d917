package dev.roundtrip.audit.log;

import org.apache.kafka.common.TopicPartition;

/** One partition's offsets from {@code start} up to, but without, {@code end}. */
public record Span(TopicPartition partition, long start, long end) {
  public Span from(long offset) {
    return new Span(partition, Math.max(start, offset), end);
  }

  public Span until(long offset) {
    return new Span(partition, start, Math.min(end, offset));
  }

  /** Counts transaction markers too, so there may be fewer records. */
  public long size() {
    return Math.max(0, end - start);
  }
}
