package dev.roundtrip.order.rules;

import dev.roundtrip.schemas.Part;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cancellation of lines, a refund, a return or a new address.
 *
 * @param content a hash of the request, to know its repeat
 * @param since when it reached its stage
 * @param waits the parcels that it depends on, while it is {@link Stage#WAITING}
 * @param warehouses those that have yet to release or restock its goods
 * @param outcome why it failed, or for a return that has been received a hash of the receipt
 * @param label a return's
 */
public record Change(
    Part part,
    String content,
    Goods goods,
    long amount,
    Stage stage,
    Instant since,
    List<Wait> waits,
    List<String> warehouses,
    @Nullable String outcome,
    @Nullable LabelState label) {

  /** How far the order service has taken it. Once it is made, the rest is the steps' work. */
  public enum Stage {
    ANNOUNCED,
    WAITING,
    MADE,
    FAILED,
    CANCELLED
  }

  /**
   * A parcel that a change depends on.
   *
   * @param goods what a cancellation takes out of it, or what a new address packs again
   * @param check the sequence of the check that was asked for, or 0
   */
  public record Wait(int parcel, Goods goods, int check) {}

  static Change begun(
      Part part, String content, Goods goods, long amount, Stage stage, Instant now) {
    return new Change(part, content, goods, amount, stage, now, List.of(), List.of(), null, null);
  }

  boolean is(Part.Kind kind) {
    return part.kind() == kind;
  }

  boolean waiting() {
    return stage == Stage.WAITING;
  }

  /** Whether its units and its money are taken from what the order has left. */
  boolean counts() {
    return stage != Stage.FAILED && stage != Stage.CANCELLED;
  }

  Change waitingFor(List<Wait> parcels) {
    return new Change(
        part, content, goods, amount, stage, since, parcels, warehouses, outcome, label);
  }

  Change made(long paying, List<String> answering, @Nullable String receipt, Instant now) {
    return new Change(
        part, content, goods, paying, Stage.MADE, now, List.of(), answering, receipt, label);
  }

  Change ended(Stage how, @Nullable String why, Instant now) {
    return new Change(part, content, goods, amount, how, now, List.of(), List.of(), why, label);
  }

  Change answeredBy(String warehouse) {
    List<String> rest = warehouses.stream().filter(other -> !other.equals(warehouse)).toList();
    return new Change(part, content, goods, amount, stage, since, waits, rest, outcome, label);
  }

  Change with(LabelState other) {
    return new Change(
        part, content, goods, amount, stage, since, waits, warehouses, outcome, other);
  }
}
