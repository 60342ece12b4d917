package dev.roundtrip.qa.logs;

import java.time.OffsetDateTime;
import java.util.List;

/**
 * A log's questions, replayed as if identical ones had shared a call.
 *
 * @param duplicates questions that came within the lifetime of an identical one's call
 * @param withinOneSecond duplicates that came within a second of that call
 * @param calls how many would have been enough
 * @param skipped rows whose question is empty or overlong, which are no part of the other counts
 * @param hours those that had questions, in order
 * @param repeated the questions with the most duplicates
 */
public record Analysis(
    long questions,
    long duplicates,
    long withinOneSecond,
    long calls,
    long distinct,
    long skipped,
    long lifetimeSeconds,
    String zone,
    List<Hour> hours,
    List<Repeated> repeated) {
  /** One hour, by its start. */
  public record Hour(OffsetDateTime hour, long questions, long duplicates, long calls) {}

  /** One question, as the log first spells it. */
  public record Repeated(String productId, String question, long questions, long duplicates) {}
}
