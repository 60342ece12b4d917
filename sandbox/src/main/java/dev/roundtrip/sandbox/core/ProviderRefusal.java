package dev.roundtrip.sandbox.core;

/** A provider will not do what was asked, and has changed nothing. The code is Stripe's. */
public final class ProviderRefusal extends RuntimeException {
  public static final String WRONG_STATE = "payment_intent_unexpected_state";

  private static final long serialVersionUID = 1L;

  private final String code;

  ProviderRefusal(String code, String why) {
    super(why, null, false, false);
    this.code = code;
  }

  public String code() {
    return code;
  }
}
