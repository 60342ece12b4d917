package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Move.Kind.DUE;
import static dev.roundtrip.system.proof.Move.Kind.MISHAP;

import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.system.proof.ModelProvider.Change;
import dev.roundtrip.system.proof.ModelProvider.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * All of one order's labels, by shipment id. Each behaves as the checkout's does.
 *
 * @param scans the last word on each parcel that it has
 */
record ModelCarrier(Map<String, ModelProvider> labels, Map<String, String> scans)
    implements ProviderBooks {
  static final ModelCarrier UNTOUCHED = new ModelCarrier(Map.of(), Map.of());

  static String shipmentOf(int part) {
    return "shp_" + part;
  }

  @Override
  public List<Reply> take(Operation operation, Work work) {
    String id =
        operation == Operation.PREPARE
            ? shipmentOf(work.part().orElse(Part.FIRST_PARCEL).number())
            : work.reference(Context.SHIPMENT_ID);
    if (operation == Operation.REVIEW && scans.containsKey(id)) {
      return List.of(
          new Reply(DUE, "scanned", this, new Outcome.Found(Facts.ofScan(scans.get(id)))));
    }
    ModelProvider label = labels.getOrDefault(id, ModelProvider.UNTOUCHED);
    List<Reply> replies = new ArrayList<>();
    for (Change change : label.take(operation, work.attempt(), Route.SHIPPING, WayToPay.CHARGE)) {
      if (change.after().effect() != Effect.NOT_NEEDED) {
        Outcome outcome = about(id, change.after().answer(operation));
        replies.add(new Reply(change.kind(), change.what(), with(id, change.after()), outcome));
      }
    }
    ModelProvider astray = label.astray(operation, work.attempt());
    if (!astray.equals(label)) {
      replies.add(new Reply(MISHAP, "astray", with(id, astray), NO_ANSWER));
    }
    return replies;
  }

  private static Outcome about(String id, Outcome outcome) {
    if (outcome instanceof Outcome.Open) {
      return new Outcome.Open(Map.of(Context.SHIPMENT_ID, id));
    }
    return outcome instanceof Outcome.Done
        ? new Outcome.Done(Map.of(Context.SHIPMENT_ID, id, Context.TRACKING_CODE, "t_" + id))
        : outcome;
  }

  @Override
  public List<Happening> happenings() {
    List<Happening> all = new ArrayList<>();
    labels.forEach(
        (id, label) -> {
          for (Change change : label.unprompted(Route.SHIPPING, WayToPay.CHARGE)) {
            // Only the warehouse can hand a parcel over.
            if (change.after().effect() != Effect.GONE || label.effect() == Effect.GONE) {
              String what = change.what() + " for " + id;
              all.add(new Happening(change.kind(), what, with(id, change.after()), false));
            }
          }
          if (label.effect() == Effect.UNDONE) {
            ModelCarrier after = with(id, label.with(Effect.STANDS));
            all.add(new Happening(MISHAP, "rejects the void of " + id, after, true));
          }
        });
    return all;
  }

  @Override
  public boolean awaitsStray() {
    return labels.values().stream().anyMatch(label -> label.strayEffect() || label.strayUndo() > 0);
  }

  Effect effectOf(String id) {
    return labels.getOrDefault(id, ModelProvider.UNTOUCHED).effect();
  }

  /** It takes the parcel of a live label, or delivers one that it has. */
  Optional<ModelCarrier> scanned(String id) {
    if (!effectOf(id).stands() || Facts.DELIVERED.equals(scans.get(id))) {
      return Optional.empty();
    }
    Map<String, String> more = new TreeMap<>(scans);
    more.put(id, scans.containsKey(id) ? Facts.DELIVERED : Facts.IN_TRANSIT);
    return Optional.of(new ModelCarrier(with(id, labels.get(id).with(Effect.GONE)).labels, more));
  }

  private ModelCarrier with(String id, ModelProvider label) {
    Map<String, ModelProvider> all = new TreeMap<>(labels);
    all.put(id, label);
    return new ModelCarrier(all, scans);
  }
}
