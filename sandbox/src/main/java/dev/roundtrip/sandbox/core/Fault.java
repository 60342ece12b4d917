package dev.roundtrip.sandbox.core;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.runtime.http.Fields;
import java.time.Duration;
import java.util.Arrays;

/**
 * How one operation misbehaves.
 *
 * @param latencyMs passes before the effect, which happens even if the caller has gone
 * @param rate the share of calls affected
 */
public record Fault(Mode mode, long latencyMs, double rate) {
  public static final Fault NONE = new Fault(Mode.OK, 0, 1);

  private static final long MAX_LATENCY_MS = Duration.ofDays(1).toMillis();

  /** What becomes of an affected call. */
  public enum Mode {
    OK("ok"),
    /** A final no. */
    REFUSE("refuse"),
    /** No effect, and a 503. */
    DOWN("down"),
    /** No effect and no answer. */
    HANG("hang"),
    /** The effect, and no answer. */
    LOSE_ANSWER("loseAnswer");

    @JsonValue final String spelling;

    Mode(String spelling) {
      this.spelling = spelling;
    }
  }

  /** Reads one operation's entry in the body of {@code PUT /sandbox/faults}. */
  static Fault read(Fields faults, FaultTarget operation) {
    Fields fault = faults.object(operation.spelling(), "mode", "latencyMs", "rate");
    return new Fault(
        fault.has("mode") ? mode(fault) : NONE.mode,
        fault.has("latencyMs") ? fault.wholeNumber("latencyMs", 0, MAX_LATENCY_MS) : NONE.latencyMs,
        fault.has("rate") ? rate(fault) : NONE.rate);
  }

  private static Mode mode(Fields fault) {
    return Arrays.stream(Mode.values())
        .filter(mode -> mode.spelling.equals(fault.value("mode").textValue()))
        .findFirst()
        .orElseThrow(() -> fault.invalid("mode", "must be ok, refuse, down, hang or loseAnswer"));
  }

  private static double rate(Fields fault) {
    JsonNode rate = fault.value("rate");
    if (!rate.isNumber() || rate.doubleValue() < 0 || rate.doubleValue() > 1) {
      throw fault.invalid("rate", "must be a number from 0 to 1");
    }
    return rate.doubleValue();
  }
}
