package dev.roundtrip.qa.provider;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the reasoning that some models write between tags out of their text, as it comes. It holds
 * back only what may be the start of a tag, unless the model is known to leave out the opening one.
 */
final class ReasoningFilter {
  private static final Map<String, String> TAGS =
      Map.of(
          "<think>", "</think>",
          "<thinking>", "</thinking>",
          "<thought>", "</thought>",
          "<reasoning>", "</reasoning>",
          "[THINK]", "[/THINK]",
          "◁think▷", "◁/think▷");
  private static final List<String> ALL_TAGS =
      Stream.concat(TAGS.keySet().stream(), TAGS.values().stream()).toList();

  private final ReasoningHabits habits;
  private final String model;
  private final StringBuilder text = new StringBuilder();
  private String held = "";
  private @Nullable String awaitedTag;
  private boolean afterReasoning;

  /** Whether some of what was returned has turned out to be reasoning. */
  private boolean misread;

  private int given;

  ReasoningFilter(ReasoningHabits habits, String model) {
    this.habits = habits;
    this.model = model;
  }

  /** Takes more of the model's text, and returns what a shopper may now read of it. */
  String add(String more) {
    String rest = held + more;
    int at = 0;
    while (at < rest.length()) {
      String tag = tagAt(rest, at);
      if (tag == null) {
        keep(rest.charAt(at++));
      } else if (at + tag.length() > rest.length()) {
        break;
      } else {
        pass(tag);
        at += tag.length();
      }
    }
    held = rest.substring(at);
    return mayBeReasoning() ? "" : release();
  }

  /**
   * Returns what was held back, now that no tag can follow.
   *
   * @param finished whether the model came to its own end, and so cannot have been cut off in
   *     thought
   */
  String end(boolean finished) {
    if (mayBeReasoning() && !finished) {
      text.setLength(0);
      return "";
    }
    if (!afterReasoning) {
      habits.answeredPlainly(model);
    }
    held.chars().forEach(letter -> keep((char) letter));
    held = "";
    return release();
  }

  /** All but the reasoning. */
  String text() {
    return text.toString();
  }

  private boolean mayBeReasoning() {
    return !afterReasoning && habits.omitsOpeningTag(model);
  }

  /** The tag that begins there, or that may once more has come. */
  private @Nullable String tagAt(String rest, int at) {
    for (String tag : awaitedTag == null ? ALL_TAGS : List.of(awaitedTag)) {
      if (rest.regionMatches(at, tag, 0, Math.min(tag.length(), rest.length() - at))) {
        return tag;
      }
    }
    return null;
  }

  private void pass(String tag) {
    if (awaitedTag == null && !TAGS.containsKey(tag)) {
      // The server's template opened the block, so all that came before was reasoning.
      habits.omittedOpeningTag(model);
      misread |= given > 0;
      text.setLength(0);
    } else if (given == 0 && text().isBlank()) {
      text.setLength(0);
    }
    awaitedTag = TAGS.get(tag);
    afterReasoning = true;
  }

  private void keep(char letter) {
    if (awaitedTag == null
        && !(afterReasoning && text.isEmpty() && Character.isWhitespace(letter))) {
      text.append(letter);
    }
  }

  private String release() {
    if (misread || (given == 0 && text().isBlank())) {
      return "";
    }
    String fresh = text.substring(given);
    given = text.length();
    return fresh;
  }
}
