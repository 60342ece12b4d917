package dev.roundtrip.sandbox;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Operation;
import dev.roundtrip.api.Range;
import dev.roundtrip.sandbox.core.Gate;
import dev.roundtrip.sandbox.core.Shipment;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The operations that control the sandbox, besides those on its faults. */
public final class SandboxApi {
  public static final Operation<Void, Identity> IDENTIFY =
      Operation.get("identifySandbox", "/sandbox", "Says that this is a sandbox", Identity.class);
  public static final Operation<Void, LedgerView> LEDGER =
      Operation.get("readLedger", "/sandbox/ledger", "What really took effect", LedgerView.class);
  public static final Operation<Void, Gate.Limit> LIMIT =
      Operation.get(
          "readRateLimit", "/sandbox/limit", "The providers' rate limit", Gate.Limit.class);
  public static final Operation<NewLimit, Gate.Limit> SET_LIMIT =
      Operation.put(
          "setRateLimit",
          "/sandbox/limit",
          "Set or lift the providers' rate limit",
          NewLimit.class,
          Gate.Limit.class);
  public static final Operation<ClockAdvance, ClockTime> ADVANCE_CLOCK =
      Operation.post(
          "advanceClock",
          "/sandbox/clock",
          "Move the providers' clock on",
          ClockAdvance.class,
          ClockTime.class);
  public static final Operation<NewScan, Ledger.Label> SCAN =
      Operation.post(
          "scanLabel",
          "/sandbox/labels/{id}/scan",
          "Let the carrier take a parcel, or move it on",
          NewScan.class,
          Ledger.Label.class);
  public static final Operation<VoidVerdict, Ledger.Label> DECIDE_VOID =
      Operation.post(
          "decideVoid",
          "/sandbox/labels/{id}/void",
          "Let the carrier decide a void that was submitted",
          VoidVerdict.class,
          Ledger.Label.class);

  public static final Operation<Void, CallsByKind> CALLS =
      Operation.get(
          "countCalls",
          "/sandbox/calls",
          "How many calls the providers have taken",
          CallsByKind.class);
  public static final Operation<WebhookEndpoint, WebhookAddress> SET_WEBHOOK =
      Operation.put(
          "setSandboxWebhook",
          "/sandbox/webhook",
          "Say where a provider's events are sent",
          WebhookEndpoint.class,
          WebhookAddress.class);

  /** Since the sandbox started. */
  @Doc("By kind: create, charge, capture, refund, lookup, events, scans, label, void and answer")
  public static final class CallsByKind extends TreeMap<String, Long> {
    private static final long serialVersionUID = 1L;
  }

  /** What the carrier sees. */
  public record NewScan(@Doc("By default in_transit") Shipment.@Nullable Tracking status) {}

  /** What the carrier makes of a void. */
  public record VoidVerdict(Shipment.Verdict status) {}

  /** Whose events are meant. */
  public enum Sender {
    STRIPE,
    EASYPOST;

    @JsonValue
    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Without an address and a secret, no events are sent. */
  public record WebhookEndpoint(
      @Nullable String url,
      @Doc("As in payment.webhook-secret or shipping.webhook-secret") @Nullable String secret,
      @Doc("By default stripe") @Nullable Sender provider) {}

  /** Where the events go, if anywhere. */
  public record WebhookAddress(@Nullable String url) {}

  /** Always true. */
  public record Identity(boolean sandbox) {}

  /** What {@link Ledger#writeTo} streams. */
  public record LedgerView(
      List<Ledger.Refund> refunds,
      List<Ledger.Label> labels,
      List<Ledger.Dispute> disputes,
      List<Ledger.Authorisation> authorisations,
      List<Ledger.Charge> charges,
      long modelCalls) {}

  /** Without a rate there is no limit. */
  public record NewLimit(
      @Range(min = 0, max = Integer.MAX_VALUE) @Nullable Long requestsPerSecond) {}

  /** How far to move the clock. */
  public record ClockAdvance(@Doc("A duration, such as 25h") String advance) {}

  /** The providers' time. */
  public record ClockTime(Instant now) {}

  private SandboxApi() {}
}
