package dev.roundtrip.runtime.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.Json;
import dev.roundtrip.base.Texts;
import java.util.Optional;

/**
 * Writes a feed's cursor as text, which starts with a digest of the provider's URL. Another
 * provider's cursor has other ids or another clock, and is not followed.
 */
public final class CursorFormat<C> {
  private final String owner;
  private final Class<C> type;

  public CursorFormat(String url, Class<C> type) {
    this.owner = Texts.digest(url);
    this.type = type;
  }

  /** Empty if the text is not this provider's. */
  public Optional<C> read(String stored) {
    return stored.startsWith(owner)
        ? Optional.of(Json.read(stored.substring(owner.length()).getBytes(UTF_8), type))
        : Optional.empty();
  }

  public String write(C cursor) {
    return owner + new String(Json.bytes(cursor), UTF_8);
  }
}
