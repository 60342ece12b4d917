package dev.roundtrip.api.server;

import dev.roundtrip.api.Doc;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The fault of each provider call that has one. */
@Doc("By call: charge, capture, refund, label, void, answer, lookup or events")
public final class FaultSettings extends TreeMap<String, FaultSettings.Setting> {
  private static final long serialVersionUID = 1L;

  /** How one call misbehaves. */
  public record Setting(
      @Doc("ok, refuse, down, hang or loseAnswer") @Nullable String mode,
      @Doc("Passes before the effect") @Nullable Long latencyMs,
      @Doc("The share of calls affected, from 0 to 1") @Nullable Double rate) {}

  public FaultSettings mode(String call, String mode) {
    put(call, new Setting(mode, null, null));
    return this;
  }

  public FaultSettings latency(String call, long millis) {
    put(call, new Setting(null, millis, null));
    return this;
  }
}
