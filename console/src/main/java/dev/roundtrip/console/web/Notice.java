package dev.roundtrip.console.web;

import dev.roundtrip.console.remote.ServiceException;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import java.util.stream.Stream;

/**
 * Something to tell the visitor.
 *
 * @param detail a service's own words, for whoever has to put it right; or empty
 * @param source the page that says how the matter stands now, from which a browser keeps the notice
 *     current; or empty if it tells of one moment
 */
public record Notice(Tone tone, String text, String detail, String source) {
  public Notice(Tone tone, String text, String detail) {
    this(tone, text, detail, "");
  }

  public Notice following(String page) {
    return new Notice(tone, text, detail, page);
  }

  public static Notice of(Tone tone, String text) {
    return new Notice(tone, text, "");
  }

  /** Why a service's panel is empty. */
  public static Notice down(Words words, ServiceException failure) {
    String key =
        switch (failure.status()) {
          case 401, 403 -> "down.token";
          case 429, 503 -> "down.busy";
          default -> "down";
        };
    return new Notice(
        Tone.BAD, words.say(key, words.about(failure.service(), "service")), failure.detail());
  }

  /**
   * Why a request was not met. Services speak English, so the sentence is chosen by what was asked,
   * the status and the field.
   */
  static Notice refused(Words words, String action, ServiceException failure) {
    String field = failure.field().replaceAll("\\[\\d+]", "");
    String ofAction = "refused." + action + "." + failure.status();
    return Stream.of(
            ofAction + "." + field,
            ofAction,
            "refused." + failure.status(),
            "invalid." + field,
            "invalid." + field.replaceAll("\\..*", ""))
        .filter(words::has)
        .findFirst()
        .map(key -> new Notice(Tone.BAD, words.say(key), failure.detail()))
        .orElseGet(
            () ->
                switch (failure.status()) {
                  case 400, 404, 409, 413 ->
                      new Notice(
                          Tone.BAD,
                          words.say(
                              "code",
                              words.say("refused"),
                              ("HTTP " + failure.status() + " " + field).strip()),
                          failure.detail());
                  default -> down(words, failure);
                });
  }
}
