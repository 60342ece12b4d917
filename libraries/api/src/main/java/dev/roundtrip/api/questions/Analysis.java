package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
import java.time.OffsetDateTime;
import java.util.List;

/** A log's questions, replayed as if identical ones had shared a call. */
public record Analysis(
    long questions,
    @Doc("Questions that came within the lifetime of an identical one's call") long duplicates,
    @Doc("Duplicates that are known to have come within a second of that call")
        long withinOneSecond,
    @Doc("How many would have been enough, by the times as they are written") long calls,
    @Doc("The fewest that the log allows. Below calls only if its times have no seconds")
        long fewestCalls,
    @Doc("The most that the log allows") long mostCalls,
    long distinct,
    @Doc("Rows whose question is empty or overlong, which are no part of the other counts")
        long skipped,
    long lifetimeSeconds,
    String zone,
    @Doc("Those that had questions, in order") List<Hour> hours,
    @Doc("The questions with the most duplicates") List<Repeated> repeated,
    @Doc("Sentences on how the log was read") List<String> notes) {
  /** One hour, by its start. */
  public record Hour(OffsetDateTime hour, long questions, long duplicates, long calls) {}

  /** One question, as the log first spells it. */
  public record Repeated(String productId, String question, long questions, long duplicates) {}
}
