package dev.roundtrip.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What an id or a text may hold, whether it comes in a request or in a file. Each check returns
 * what is wrong, as words to follow the field's name, or null if nothing is.
 */
public final class Texts {
  public static final int MAX_ID_LENGTH = 128;

  private Texts() {}

  public static @Nullable String flawInId(String id) {
    String flaw = flawIn(id, MAX_ID_LENGTH);
    return flaw == null && (id.equals(".") || id.equals("..") || holds(id, Character.CONTROL))
        ? "must not hold control characters, or be . or .."
        : flaw;
  }

  public static @Nullable String flawIn(String text, int maxLength) {
    if (text.isBlank()) {
      return "must not be empty";
    }
    if (text.codePointCount(0, text.length()) > maxLength) {
      return "must have at most " + maxLength + " characters";
    }
    // Half a surrogate pair has no UTF-8 form, so two different ids would become one key.
    return holds(text, Character.SURROGATE) ? "must be valid Unicode" : null;
  }

  /** A loop, because a stream here costs more than looking up a cached answer. */
  private static boolean holds(String text, int characterType) {
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      if (Character.getType(text.codePointAt(at)) == characterType) {
        return true;
      }
    }
    return false;
  }

  /** 32 hex digits that stand for the text: the first half of its SHA-256. */
  public static String digest(String text) {
    return HexFormat.of().formatHex(Sha256.newDigest().digest(text.getBytes(UTF_8)), 0, 16);
  }
}
