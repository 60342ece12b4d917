package dev.roundtrip.console.questions;

import dev.roundtrip.api.questions.Allowance;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import java.util.Optional;

/** Why customers get the fallback answer, for as long as they do. */
public final class FallbackNotice {
  private static final String PATH = "/console/budget/notice";

  private FallbackNotice() {}

  public static void addTo(Site site) {
    site.notice(PATH, Access.REVIEW, FallbackNotice::of);
  }

  /** The cause's name among the words. A budget also stops calls that it cannot price. */
  public static Optional<String> cause(Allowance allowance) {
    return allowance.exhausted()
        ? Optional.of(allowance.unpriced() ? "unpriced" : "spent")
        : Optional.empty();
  }

  public static Optional<Notice> of(Visit visit) {
    Words words = visit.words();
    return visit
        .services()
        .costs()
        .allowance()
        .value()
        .flatMap(FallbackNotice::cause)
        .map(
            cause ->
                words.say(
                    "notice.titled",
                    words.say("alert." + cause),
                    words.say("alert." + cause + ".meaning")))
        .map(text -> Notice.of(Tone.WARN, text).following(PATH));
  }
}
