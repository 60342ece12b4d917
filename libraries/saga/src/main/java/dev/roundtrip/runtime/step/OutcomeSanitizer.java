package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.step.Outcome.Authorised;
import dev.roundtrip.runtime.step.Outcome.Blocked;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Found;
import dev.roundtrip.runtime.step.Outcome.Irreversible;
import dev.roundtrip.runtime.step.Outcome.Open;
import dev.roundtrip.runtime.step.Outcome.Pending;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.schemas.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands between a step's answers and the permanent log, from which nothing can be erased. Only ids
 * and short codes pass, and each reference is filed under its step, so that none can replace
 * another's. What does not pass is left out, and the outcome stands: a charge that has happened
 * must be recorded, however it was described.
 */
public final class OutcomeSanitizer {
  public static final int MAX_REFERENCES = 8;
  private static final Logger LOG = LoggerFactory.getLogger(OutcomeSanitizer.class);
  private static final String UNREADABLE = "unreadable";
  private static final Pattern WEB_ADDRESS = Pattern.compile("https?://[\\w.~:/?#&=%+-]{1,500}");

  private final Set<String> ownReferences;

  OutcomeSanitizer(Set<String> ownReferences) {
    this.ownReferences = ownReferences;
  }

  /** Whether the text is an id or a short code: up to 128 letters, digits, and {@code _ . -}. */
  public static boolean passes(String text) {
    return Context.isReference(text);
  }

  /** The name under which a step's reference is in the order's context. */
  private String filed(String step, String name) {
    return ownReferences.contains(name) ? name : step + '.' + name;
  }

  Outcome outcome(Work work, Outcome outcome) {
    if (outcome instanceof Refused refused) {
      return new Refused(
          code(work, refused.reason()), refused.code() == null ? null : code(work, refused.code()));
    } else if (outcome instanceof Unknown unknown) {
      return new Unknown(code(work, unknown.code()));
    } else if (outcome instanceof Blocked blocked) {
      return new Blocked(code(work, blocked.code()), blocked.retryAfter());
    } else if (outcome instanceof Found found) {
      return readable(found.facts()) ? found : new Unknown(UNREADABLE);
    }
    Map<String, String> references = references(work, outcome.references());
    if (outcome instanceof Open) {
      return new Open(references);
    } else if (outcome instanceof Pending) {
      return new Pending(references);
    } else if (outcome instanceof Done) {
      return new Done(references);
    } else if (outcome instanceof Authorised authorised) {
      return new Authorised(references, authorised.lapsesAt());
    } else if (outcome instanceof Undone) {
      return new Undone(references);
    }
    return outcome instanceof Irreversible ? new Irreversible(references) : outcome;
  }

  private static boolean readable(Facts facts) {
    return facts.refunds().stream().allMatch(refund -> passes(refund.id()))
        && facts.disputes().stream().allMatch(dispute -> passes(dispute.id()))
        && (facts.scan() == null || passes(facts.scan()));
  }

  private static String code(Work work, String code) {
    if (passes(code)) {
      return code;
    }
    LOG.warn(
        "Step {} gave order {} a code that is not a short code. It is left out.",
        work.step(),
        work.orderId());
    return UNREADABLE;
  }

  /** The limit is for all of a step's calls together, or a polled step could grow without end. */
  private Map<String, String> references(Work work, Map<String, String> given) {
    Map<String, String> known = work.context().references();
    String own = work.step() + '.';
    long room =
        MAX_REFERENCES - known.keySet().stream().filter(name -> name.startsWith(own)).count();
    Map<String, String> kept = new HashMap<>();
    for (Map.Entry<String, String> reference : given.entrySet()) {
      String name = filed(work.step(), reference.getKey());
      if (passes(reference.getKey())
          && (name.equals(Context.TRACKING_URL)
              ? WEB_ADDRESS.matcher(reference.getValue()).matches()
              : passes(reference.getValue()))
          && (!name.startsWith(own) || known.containsKey(name) || room-- > 0)) {
        kept.put(name, reference.getValue());
      }
    }
    if (kept.size() < given.size()) {
      LOG.warn(
          "Step {} gave order {} references that are not ids, or more than {}. Those are left out.",
          work.step(),
          work.orderId(),
          MAX_REFERENCES);
    }
    return kept;
  }
}
