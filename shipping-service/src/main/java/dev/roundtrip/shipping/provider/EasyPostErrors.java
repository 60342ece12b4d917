package dev.roundtrip.shipping.provider;

import dev.roundtrip.runtime.provider.ProviderResponse;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.schemas.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What EasyPost's error codes, and the carriers' words that it passes on, mean for an order. A
 * refusal fails a paid order, so only what is listed here as final refuses.
 */
final class EasyPostErrors {
  private static final Set<String> FINAL_CODES =
      Set.of(
          "ADDRESS.COUNTRY.INVALID",
          "ADDRESS.PARAMETERS.INVALID",
          "ADDRESS.PARAMETERS.INVALID_CHARACTER",
          "ADDRESS.VERIFICATION.FAILURE",
          "ADDRESS.VERIFICATION.INVALID",
          "ADDRESS.VERIFICATION.NOT_FOUND",
          "ADDRESS.VERIFY.FAILURE",
          "ADDRESS.VERIFY.MISSING_CITY_STATE_ZIP",
          "ADDRESS.VERIFY.MISSING_STREET",
          "PARAMETER.REQUIRED",
          "PARCEL.PARAMETERS.INVALID",
          "PARCEL.PREDEFINED_PACKAGE.INVALID",
          "SHIPMENT.CUSTOMS_INFO.DESCRIPTION_REQUIRED",
          "SHIPMENT.CUSTOMS_INFO.REQUIRED",
          "SHIPMENT.INVALID",
          "SHIPMENT.INVALID_PARAMS",
          "SHIPMENT.MISSING_INFORMATION",
          "SHIPMENT.POSTAGE.ASCII",
          "SHIPMENT.POSTAGE.FAILURE");

  /** Nothing was bought, and the cause lies with the shop's account or with a service of theirs. */
  private static final Set<String> WAITING_CODES =
      Set.of(
          "ADDRESS.VERIFY.CARRIER_INVALID",
          "ADDRESS.VERIFY.INTL_NOT_ENABLED",
          "ADDRESS.VERIFY.ONLY_US",
          "ADDRESS.VERIFY.UNAVAILABLE",
          "ADDRESS.VERIFY.UPSTREAM_UNAVAILABLE",
          "CARRIER_ACCOUNT.INVALID",
          "CARRIER_ACCOUNT.PARAMETERS.INVALID",
          "MODE.CONFLICT",
          "MODE.UNAUTHORIZED",
          "PARAMETER.FORBIDDEN",
          "SHIPMENT.CARRIER_ACCOUNTS.CONFLICT",
          "SHIPMENT.RATE.CARRIER_ACCOUNT_INVALID",
          "SHIPMENT.RATES.UNAVAILABLE");

  private static final Pattern ACCOUNT =
      words("licen[sc]e number|credential|authenticat|unauthori[sz]ed|account");
  private static final Pattern SENDER = words("from_address");
  private static final Pattern BUSY = words("too many requests|rate limit");
  private static final Pattern SILENT =
      words("timed? ?out|temporar|try again|not respond|no (rate )?response");
  private static final Pattern UNSHIPPABLE =
      words(
          "to_address|not served|(invalid|unknown) (destination|recipient)"
              + "|(destination|recipient).*(invalid|not valid|not supported)"
              + "|(weight|length|girth|dimensions?|size).*exceed|too (heavy|large|long)");

  private static final String CARRIER_UNAVAILABLE = "carrier_unavailable";

  private EasyPostErrors() {}

  /** The meaning of an error in creating or buying. Empty for a success or an unlisted error. */
  static Optional<Outcome> of(ProviderResponse answer) {
    if (answer.status() / 100 != 4) {
      return Optional.empty();
    }
    if (WAITING_CODES.contains(answer.code())) {
      return Optional.of(waiting(answer.code()));
    }
    if (!FINAL_CODES.contains(answer.code())) {
      return Optional.empty();
    }
    String words = answer.error().path("message").toString() + answer.error().path("errors");
    return Optional.of(
        SILENT.matcher(words).find()
            ? new Outcome.Unknown(CARRIER_UNAVAILABLE)
            : passingCause(words).map(EasyPostErrors::waiting).orElse(refused(answer.code())));
  }

  /** What carriers said in place of a rate. It is final only if every one rejects this parcel. */
  static Outcome ofRating(List<String> messages) {
    return passingCause(String.join("\n", messages))
        .map(EasyPostErrors::waiting)
        .orElse(
            messages.stream().allMatch(UNSHIPPABLE.asPredicate().and(SILENT.asPredicate().negate()))
                ? refused("no_rates")
                : waiting(CARRIER_UNAVAILABLE));
  }

  private static Optional<String> passingCause(String words) {
    if (SENDER.matcher(words).find()) {
      return Optional.of("shipping.from_invalid");
    }
    if (ACCOUNT.matcher(words).find()) {
      return Optional.of("carrier_account_invalid");
    }
    return BUSY.matcher(words).find() ? Optional.of(CARRIER_UNAVAILABLE) : Optional.empty();
  }

  static Outcome refused(String code) {
    return new Outcome.Refused(Failure.REFUSED, code);
  }

  static Outcome waiting(String code) {
    return new Outcome.Blocked(code, Duration.ZERO);
  }

  private static Pattern words(String any) {
    return Pattern.compile(any, Pattern.CASE_INSENSITIVE);
  }
}
